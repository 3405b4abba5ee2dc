// The menu of things that are seldom needed.

/** @import { View } from "../../page.js" */
import { notifies, setNotifications, setSound } from "../alerts.js";
import { api } from "../api.js";
import { button, el, setText, showIf } from "../dom.js";
import { dotted } from "../format.js";
import { icon } from "../icons.js";
import { pref, setPref, watchPref } from "../prefs.js";
import { chooseFile, exportBoard } from "../recording.js";
import { signOut } from "../session.js";
import { state } from "../store.js";
import { language, languages, say } from "../strings.js";
import { confirmFirst, report } from "./dialogs.js";
import { describeUplink, signedInAs } from "./membership.js";

/** @returns {View} */
export function createMenu() {
  const about = el("p", "menu-about");
  const menu = el("div", { id: "menu", class: "menu", popover: "auto" });
  const item = (/** @type {string} */ name, /** @type {string} */ text, /** @type {() => void} */ run) =>
    button({ class: "menu-item", name }, () => (menu.hidePopover(), run()), text);

  const notifications = toggle("notifications", notifies, setNotifications);
  const sound = toggle("sound", () => Boolean(pref("sound")), setSound);
  const openFile = item("open-file", say.openFile, chooseFile);
  const purge = item("purge", say.purge, () => confirmFirst(say.purgeAsk, async () => say.purged((await api.purge()).count)));
  const reset = item("reset", say.reset, () => confirmFirst(say.resetAsk, () => api.reset().then(() => say.wasReset)));
  purge.classList.add("needs-steer");
  reset.classList.add("needs-administer");
  const [person, uplink] = [el("p", "menu-person"), el("p", "menu-person")];
  const withBroker = el(
    "div",
    "live-only",
    notifications.node,
    sound.node,
    el("hr"),
    item("export", say.export, () => report(exportBoard())),
    purge,
    reset,
    el("hr"),
    uplink,
    person,
    item("sign-out", say.signOut, signOut),
  );
  menu.addEventListener("beforetoggle", () => (notifications.show(), sound.show()));
  menu.append(
    choice("theme", say.themes, pref("theme"), applyTheme),
    choice("language", languages, language, () => location.reload()),
    withBroker,
    openFile,
    about,
  );
  applyTheme();
  watchPref("theme", applyTheme);

  const opener = el(
    "button",
    { class: "quiet", popovertarget: "menu", "aria-label": say.menu, title: say.menu },
    icon("menu"),
  );
  return {
    node: el("div", {}, opener, menu),
    render() {
      const { status } = state;
      setText(person, signedInAs());
      setText(uplink, state.link === "live" && state.uplink?.up ? describeUplink(state.uplink) : "");
      for (const line of [person, uplink]) showIf(line, line.textContent);
      showIf(openFile, state.file);
      setText(about, status?.version ? dotted(`${say.product} ${status.version}`, say.preset(status.preset)) : "");
    },
  };
}

/** @param {"notifications" | "sound"} name @param {() => boolean} isOn @param {(on: boolean) => unknown} turn */
function toggle(name, isOn, turn) {
  const box = el("input", { type: "checkbox", name });
  const show = () => (box.checked = isOn());
  box.addEventListener("change", async () => (await turn(box.checked), show()));
  return { node: el("label", "menu-item", say[name], box), show };
}

function applyTheme() {
  document.documentElement.dataset.theme = pref("theme");
}

/** @param {"theme" | "language"} name @param {Record<string, string>} options @param {string} current @param {() => void} apply */
function choice(name, options, current, apply) {
  const entries = Object.entries(options).map(([value, text]) => new Option(text, value, false, value === current));
  const select = el("select", { name }, ...entries);
  select.addEventListener("change", () => {
    setPref(name, select.value);
    apply();
  });
  return el("label", "menu-item", say[name], select);
}
