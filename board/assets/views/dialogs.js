// Modal dialogs. The browser keeps the focus inside one and gives it back afterwards.

/** @import { Shortcut } from "../keys.js" */
import { button, el } from "../dom.js";
import { wordFor } from "../format.js";
import { pref, setPref } from "../prefs.js";
import { say } from "../strings.js";

/** @param {string} title @param {(close: () => void) => Node[]} content */
function showDialog(title, content) {
  const dialog = el("dialog", { "aria-labelledby": "dialog-title" }, el("h2", { id: "dialog-title" }, title));
  dialog.append(...content(() => dialog.close()));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

/** Cancel comes first, and so has the focus. @param {typeof say.resetAsk} question @param {() => void} act */
export function confirmFirst({ title, detail, confirm }, act) {
  showDialog(title, (close) => [
    el("p", {}, detail),
    el(
      "footer",
      {},
      button({ class: "button", name: "cancel" }, close, say.cancel),
      button({ class: "button danger", name: "confirm" }, () => (close(), act()), confirm),
    ),
  ]);
}

/** @param {Shortcut[]} shortcuts */
export function showShortcuts(shortcuts) {
  const enabled = el("input", { type: "checkbox" });
  enabled.checked = pref("shortcuts") !== "off";
  enabled.addEventListener("change", () => setPref("shortcuts", enabled.checked ? "" : "off"));
  const rows = shortcuts.map(({ key, does }) => el("li", {}, does, el("kbd", {}, wordFor(say.keyNames, key))));
  showDialog(say.shortcuts, (close) => [
    el("ul", "shortcuts", ...rows),
    el(
      "footer",
      {},
      el("label", {}, enabled, say.useShortcuts),
      button({ class: "button", autofocus: "autofocus" }, close, say.close),
    ),
  ]);
}
