// Banners for what is wrong now, and toasts for what has just happened. Neither moves the inbox's buttons.

/** @import { Toast, View } from "../../page.js" */
import { button, el, keyedList, setAttr, showIf, whenChanged, withCode } from "../dom.js";
import { icon } from "../icons.js";
import { profiles } from "../profiles.js";
import { chooseFile } from "../recording.js";
import { dismiss, state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { toggleHalt } from "./controls.js";
import { describeUplink } from "./membership.js";

/** @returns {View} */
export function createBanners() {
  const node = el("div", { class: "banners", role: "alert" });
  const show = keyedList(node, String, (/** @type {string} */ text) => {
    const lost = text === say.lost;
    const words = el("span", {}, ...(lost ? withCode(text) : [oneLine(text, 2000)]));
    return { node: el("p", lost ? "banner banner-lost" : "banner", icon("warning"), words), update() {} };
  });
  return { node, render: () => show(troubles().filter(Boolean)) };
}

function troubles() {
  const { file, link, status, filter, configs, uplink } = state;
  const unknown = filter.profile && configs.items && !profiles().some(([name]) => name === filter.profile);
  return [
    file?.error ? say.fileFailed(file.name, file.error) : link === "lost" ? say.lost : "",
    link === "live" && uplink && !uplink.up ? describeUplink(uplink) : "",
    unknown ? say.unknownProfile(filter.profile) : "",
    ...(status?.problems ?? []),
  ];
}

/** The band across the whole window, for when nothing on the board can act: it is halted, or only a file. @returns {View} */
export function createBand() {
  const lift = button({ class: "button needs-steer", name: "unhalt" }, toggleHalt, say.unhalt);
  const halted = el(
    "p",
    "band band-halted",
    icon("halt"),
    el("span", {}, el("b", {}, say.haltedTitle), " ", say.haltedDetail),
    lift,
  );
  const words = el("span");
  const recorded = el(
    "p",
    "band band-file",
    icon("file"),
    words,
    button({ class: "button", name: "choose" }, chooseFile, say.openFile),
  );
  const describe = whenChanged((/** @type {string} */ name, /** @type {boolean | undefined} */ demo) =>
    words.replaceChildren(...(demo ? withCode(say.recordedDemo) : [say.recordedFile(oneLine(name))])),
  );
  return {
    node: el("div", { role: "alert" }, halted, recorded),
    render() {
      showIf(halted, state.status?.halted);
      setAttr(lift, "aria-disabled", state.link !== "live");
      showIf(recorded, state.file);
      describe(state.file?.name ?? "", state.status?.demo);
    },
  };
}

/** @returns {View} */
export function createToasts() {
  const node = el("div", { class: "toasts", role: "log" });
  const show = keyedList(node, (toast) => toast, createToast);
  return { node, render: () => show(state.toasts) };
}

/** @param {Toast} toast */
function createToast(toast) {
  const close = button({ class: "quiet", "aria-label": say.dismiss }, () => dismiss(toast), icon("close"));
  return {
    node: el("p", toast.urgent ? "toast toast-urgent" : "toast", el("span", {}, toast.text), close),
    update() {},
  };
}
