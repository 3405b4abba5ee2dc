// Sharing the broker among tabs. A browser gives one server six connections, and every /board opens another tab: if
// each kept its stream, the sixth would leave none for an answer. So hidden tabs let go of theirs, but for one, the
// keeper, which tells the others what to show in their titles.

import { say } from "./strings.js";

const titles = new BroadcastChannel("agentboard.title");
const icon = /** @type {HTMLLinkElement} */ (document.querySelector("link[rel=icon]"));

/** Locks exist only in secure contexts. Without them every tab looks after itself. */
let keeper = !navigator.locks;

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
    if (!needsStream()) setTitle(data.pending, data.lost);
  };
}

/**
 * Shows the number of waiting requests in the tab's title and icon. Hidden tabs get no frames, so this is not a view.
 * @param {number} pending @param {boolean} lost
 */
export function showInTabs(pending, lost) {
  if (setTitle(pending, lost) && keeper) titles.postMessage({ pending, lost });
}

/** Reports whether the title changed. @param {number} pending @param {boolean} lost */
function setTitle(pending, lost) {
  const count = lost ? 0 : pending;
  const title = lost ? `${say.link.lost} · ${say.product}` : count ? `(${count}) ${say.product}` : say.product;
  if (document.title === title) return false;
  document.title = title;
  icon.href = count ? `/assets/count/${count > 9 ? "more" : count}.svg` : "/assets/icon.svg";
  return true;
}
