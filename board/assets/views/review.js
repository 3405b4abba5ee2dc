// A dialog for a decision that outlasts one call. Its button works only once all of the text has been on screen, and
// for longer than a finger needs to stop. The button never starts with the focus, so a stray Enter confirms nothing.

import { button, el, setAttr, setText, showIf } from "../dom.js";
import { GUARD_MS } from "../inbox.js";
import { redraw, state } from "../store.js";
import { say } from "../strings.js";
import { showDialog } from "./dialogs.js";

/**
 * @typedef {object} Review
 * @property {string} title
 * @property {string} className
 * @property {Node[]} text what must be seen; it scrolls
 * @property {Node[]} [choices] what stays in sight below it
 * @property {Node[]} [label] of the button; with none, the dialog is only for reading
 * @property {() => string} obstacle why it cannot be confirmed now, if there is a reason
 * @property {() => void} act
 */

/** @param {Review} review */
export function showReview({ title, className, text, choices = [], label, obstacle, act }) {
  const end = el("div", "request-end");
  const body = el("div", { class: "review-body", tabindex: "0", role: "group", "aria-label": title }, ...text, end);
  const message = el("p", { class: "review-message", role: "status" });
  const confirmButton = button(
    { class: "button primary", name: "confirm" },
    ({ detail: clicks }) => clicks <= 1 && confirm(),
    ...(label ?? []),
  );
  let guarded = true;
  /** Null until the text has been laid out. @type {boolean | null} */
  let endSeen = null;

  const hindrance = () => (state.link === "live" ? obstacle() : say.offline);
  const partsRemain = () => body.querySelector(".block-onward:not([hidden])") !== null;
  const ready = () => !guarded && endSeen && !hindrance();

  function confirm() {
    if (!label || !dialog.open || !ready()) return;
    dialog.close();
    act();
  }

  function render() {
    setAttr(confirmButton, "aria-disabled", !ready());
    setText(message, label ? hindrance() || (endSeen === false ? say.readToEnd : "") : "");
  }

  const dialog = showDialog(
    title,
    (close) => {
      const cancel = button({ class: "button", name: "cancel" }, close, label ? say.cancel : say.close);
      return [body, ...choices, el("footer", {}, message, cancel, confirmButton)];
    },
    render,
  );
  dialog.className = `review ${className}`;
  showIf(confirmButton, label);
  render();

  const observer = new IntersectionObserver(
    () => {
      if (endSeen === null) setTimeout(() => ((guarded = false), redraw()), GUARD_MS);
      // A report may be older than a turn of the page, so the end's place is measured now.
      endSeen ||= end.getBoundingClientRect().top <= body.getBoundingClientRect().bottom + 5 && !partsRemain();
      redraw();
    },
    { root: body, rootMargin: "4px" },
  );
  observer.observe(end);
  // A click may have turned to the last part of a long file. Observing anew reports where the end is now.
  body.addEventListener("click", () => (observer.disconnect(), observer.observe(end)));
  dialog.addEventListener("close", () => observer.disconnect());
  return { dialog, confirm };
}
