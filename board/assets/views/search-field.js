import { el } from "../dom.js";

/** @param {string} label @param {(text: string) => void} changed */
export function searchField(label, changed) {
  const attributes = { type: "search", placeholder: label, "aria-label": label, maxlength: "200", autocomplete: "off" };
  const node = el("input", { class: "field search", "aria-keyshortcuts": "/", ...attributes });
  node.addEventListener("input", () => changed(node.value));
  node.addEventListener("keydown", leaveOnEscape);
  return node;
}

/** Shortcuts sleep in a field, so Esc gives the focus to the view or panel around it. @param {KeyboardEvent} event */
export function leaveOnEscape(event) {
  if (event.key !== "Escape" || !(event.target instanceof Element)) return;
  event.preventDefault();
  const around = event.target.closest("[tabindex]");
  if (around instanceof HTMLElement) around.focus();
}
