// Sharing the broker among tabs. A browser gives one server six connections, and every /board opens another tab: if
// each kept its stream, the sixth would leave none for an answer. So hidden tabs let go of theirs, but for one, the
// keeper, which tells the others what to show in their titles.

import { say } from "./strings.js";

const FOCUS_LOCK = "agentboard.focus";

const titles = new BroadcastChannel("agentboard.title");
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));

/** Locks exist only in secure contexts. Without them every tab looks after itself. */
let keeper = !navigator.locks;

export function isKeeper() {
  return keeper;
}

export function needsStream() {
  return keeper || !document.hidden;
}

/** @param {() => void} changed is called when the answer of needsStream may have changed */
export function shareStream(changed) {
  document.addEventListener("visibilitychange", changed);
  navigator.locks?.request("agentboard.keeper", () => {
    keeper = true;
    changed();
    return new Promise(() => {}); // Held until the tab closes.
  });
  titles.onmessage = ({ data }) => {
    if (!needsStream()) setTitle(data);
  };
}

/** @typedef {{pending: number, lost: boolean, halted: boolean}} Summary */

/** Shows how things stand in the tab's title and icon. Hidden tabs get no frames, so this is not a view. @param {Summary} summary */
export function showInTabs(summary) {
  if (setTitle(summary) && keeper) titles.postMessage(summary);
}

/** Reports whether the title changed. @param {Summary} summary */
function setTitle({ pending, lost, halted }) {
  const trouble = lost ? say.link.lost : halted ? say.halted : "";
  const title = trouble ? `${trouble} · ${say.product}` : pending ? `(${pending}) ${say.product}` : say.product;
  if (document.title === title) return false;
  document.title = title;
  const name = lost ? "lost" : halted ? "halted" : pending > 9 ? "more" : pending;
  icon.href = name ? `assets/count/${name}.svg` : "assets/icon.svg";
  return true;
}

/** Makes this tab hold a lock while it has the focus. The browser frees it even if the tab crashes. */
export function shareFocus() {
  let release = () => {};
  const hold = () => {
    release();
    if (!document.hasFocus()) return;
    const blurred = new Promise((resolve) => (release = () => resolve(null)));
    navigator.locks?.request(FOCUS_LOCK, { mode: "shared" }, () => blurred);
  };
  for (const type of ["focus", "blur"]) addEventListener(type, hold);
  hold();
}

export async function anyTabHasFocus() {
  const { held = [] } = (await navigator.locks?.query()) ?? {};
  return document.hasFocus() || held.some(({ name }) => name === FOCUS_LOCK);
}
