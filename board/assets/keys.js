// The keyboard shortcuts. They sleep while someone types, and while a dialog or the menu is open.

import { pref } from "./prefs.js";

/**
 * @typedef {object} Shortcut
 * @property {string} key
 * @property {string} does what the help says of it
 * @property {() => void} run
 * @property {boolean} [repeats] whether holding the key runs it again
 * @property {boolean} [deliberate] whether it is ignored in the middle of stray typing
 */

/** Someone who believes that their terminal has the focus types words, and many words hold an "a". */
const STRAY_TYPING_MS = 1000;

/** @param {Shortcut[]} shortcuts */
export function listenForKeys(shortcuts) {
  let strayAt = -Infinity;
  addEventListener("keydown", (event) => {
    const { key, repeat, target } = event;
    // A held Enter would press the focused button again for each request that comes up.
    if (repeat && key === "Enter") event.preventDefault();
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (document.querySelector("dialog[open], :popover-open")) return;
    if (target instanceof Element && target.closest(key === "Enter" ? "input, select, button, a" : "input, select"))
      return;

    const character = key.length === 1;
    if (character && pref("shortcuts") === "off") return;
    const shortcut = shortcuts.find((each) => each.key === key);
    const stray = shortcut ? shortcut.deliberate && event.timeStamp - strayAt < STRAY_TYPING_MS : character;
    if (stray) strayAt = event.timeStamp;
    if (!shortcut || stray) return;
    event.preventDefault();
    if (!repeat || shortcut.repeats) shortcut.run();
  });
}
