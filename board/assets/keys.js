// The keyboard shortcuts. They sleep while someone types, and while the menu or a dialog is open, which may have its own.

/** @import { Right } from "../types.js" */
import { GUARD_MS } from "./inbox.js";
import { pref } from "./prefs.js";
import { whyNot } from "./rights.js";
import { state, toast } from "./store.js";

/**
 * @typedef {object} Shortcut
 * @property {string} key
 * @property {string} does what the help says of it
 * @property {() => void} run
 * @property {boolean} [repeats] whether holding the key runs it again
 * @property {boolean} [deliberate] whether it is ignored in the middle of stray typing
 * @property {boolean} [mayBeStray] whether it runs and yet counts as stray typing
 * @property {() => boolean} [when] while this is false, the key is no shortcut
 * @property {() => boolean} [offered] while this is false, the help leaves it out too
 * @property {Right} [needs] without it, the key only says so
 */

/** Someone who believes that their terminal has the focus types words, and many words hold an "a". */
const STRAY_TYPING_MS = 1000;

const FIELDS = "input:not([type=checkbox]), select, textarea";

let strayAt = -Infinity;
let focusedAt = -Infinity;

/** @param {Shortcut[]} shortcuts */
export function listenForKeys(shortcuts) {
  // A request may have waited unseen behind other windows, and this one may have come up by mistake.
  addEventListener("focus", (event) => (focusedAt = event.timeStamp));
  addEventListener("keydown", (event) => {
    const { key, repeat, target } = event;
    // A held Enter would press the focused button again for each request that comes up.
    if (repeat && key === "Enter") event.preventDefault();
    if (document.querySelector("dialog[open], :popover-open")) return;
    if (target instanceof Element && target.closest(key === "Enter" ? `${FIELDS}, button, a, summary` : FIELDS)) return;
    runShortcut(event, shortcuts);
  });
}

/** @param {KeyboardEvent} event @param {Omit<Shortcut, "does">[]} shortcuts */
export function runShortcut(event, shortcuts) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const character = event.key.length === 1;
  if (character && pref("shortcuts") === "off") return;
  const shortcut = shortcuts.find((each) => each.key === event.key && (each.when?.() ?? true) && (each.offered?.() ?? true));
  const hasty = event.timeStamp - strayAt < STRAY_TYPING_MS || event.timeStamp - focusedAt < GUARD_MS;
  const stray = shortcut ? shortcut.deliberate && hasty : character;
  if (stray || shortcut?.mayBeStray) strayAt = event.timeStamp;
  if (!shortcut || stray) return;
  event.preventDefault();
  if (event.repeat && !shortcut.repeats) return;
  const refusal = whyNot(shortcut.needs);
  if (!refusal) shortcut.run();
  else if (!state.toasts.some(({ text }) => text === refusal)) toast(refusal);
}
