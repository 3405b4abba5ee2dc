// The menu of things that are seldom needed.

/** @import { View } from "../../types.js" */
import { api } from "../api.js";
import { button, el, setText } from "../dom.js";
import { dotted } from "../format.js";
import { icon } from "../icons.js";
import { pref, setPref, watchPref } from "../prefs.js";
import { signOut } from "../session.js";
import { state } from "../store.js";
import { language, languages, say } from "../strings.js";
import { confirmFirst } from "./dialogs.js";

/** @returns {View} */
export function createMenu() {
  const about = el("p", "menu-about");
  const menu = el("div", { id: "menu", class: "menu", popover: "auto" });
  const item = (/** @type {string} */ name, /** @type {string} */ text, /** @type {() => void} */ run) =>
    button({ class: "menu-item", name }, () => (menu.hidePopover(), run()), text);

  menu.append(
    choice("theme", say.themes, pref("theme"), applyTheme),
    choice("language", languages, language, () => location.reload()),
    el("hr"),
    item("purge", say.purge, () => confirmFirst(say.purgeAsk, async () => say.purged((await api.purge()).count))),
    item("reset", say.reset, () => confirmFirst(say.resetAsk, () => api.reset().then(() => say.wasReset))),
    el("hr"),
    item("sign-out", say.signOut, signOut),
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
      setText(about, status ? dotted(`${say.product} ${status.version}`, say.preset(status.preset)) : "");
    },
  };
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
