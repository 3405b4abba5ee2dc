// Modal dialogs. The browser keeps the focus inside one and gives it back afterwards.

/** @import { Shortcut } from "../keys.js" */
import { explain } from "../api.js";
import { button, el } from "../dom.js";
import { wordFor } from "../format.js";
import { pref, setPref } from "../prefs.js";
import { may } from "../rights.js";
import { redraw, state, toast } from "../store.js";
import { say } from "../strings.js";

/** @type {{dialog: HTMLDialogElement, render: () => void} | null} */
let shown = null;

/**
 * @param {string} title
 * @param {(close: () => void) => Node[]} content
 * @param {() => void} [render] runs with every frame while the dialog is open
 */
export function showDialog(title, content, render = () => {}) {
  const dialog = el("dialog", { "aria-labelledby": "dialog-title" }, el("h2", { id: "dialog-title" }, title));
  dialog.append(...content(() => dialog.close()));
  dialog.addEventListener("close", () => (dialog.remove(), redraw()));
  document.body.append(dialog);
  dialog.showModal();
  shown = { dialog, render };
  return dialog;
}

export function renderDialog() {
  if (!shown?.dialog.open) return;
  if (state.link === "signed-out") shown.dialog.close();
  else shown.render();
}

/** Tells the operator how an action ended. @param {Promise<string>} action resolves to what to say */
export function report(action) {
  return action.then(toast, (error) => toast(say.actionFailed(explain(error)), true));
}

/**
 * Cancel comes first, and so has the focus.
 * @param {typeof say.resetAsk} question
 * @param {() => Promise<string>} act resolves to what to tell the operator
 * @param {Node[]} subject what the question is about
 */
export function confirmFirst({ title, detail, confirm }, act, ...subject) {
  showDialog(title, (close) => [
    ...subject,
    el("p", {}, detail),
    el(
      "footer",
      {},
      button({ class: "button", name: "cancel" }, close, say.cancel),
      button(
        { class: "button danger", name: "confirm" },
        // The first half of a double click may be what opened the dialog.
        ({ detail: clicks }) => clicks <= 1 && (close(), report(act())),
        confirm,
      ),
    ),
  ]);
}

/** @param {Shortcut[]} shortcuts */
export function showShortcuts(shortcuts) {
  const enabled = el("input", { type: "checkbox" });
  enabled.checked = pref("shortcuts") !== "off";
  enabled.addEventListener("change", () => setPref("shortcuts", enabled.checked ? "" : "off"));
  const usable = shortcuts.filter(({ needs, offered }) => may(needs) && (offered?.() ?? true));
  const rows = [...usable, { key: "Arrows", does: say.keys.cards }].map(({ key, does }) =>
    el("li", {}, does, el("kbd", {}, wordFor(say.keyNames, key))),
  );
  const dialog = showDialog(say.shortcuts, (close) => [
    el("ul", "shortcuts", ...rows),
    el(
      "footer",
      {},
      el("label", {}, enabled, say.useShortcuts),
      button({ class: "button", autofocus: "autofocus" }, close, say.close),
    ),
  ]);
  dialog.className = "wide";
}
