// Tells the broker whether a person is at the board. Subagents wait for the board only while one is, so an open but
// forgotten tab must not count: the lease is renewed by input, never by a timer.

import { api } from "./api.js";
import { state } from "./store.js";

const RENEW_MS = 30_000;

let renewedAt = -Infinity;

/** @param {boolean} watching */
export function reportPresence(watching) {
  if (state.link !== "live") return;
  renewedAt = watching ? Date.now() : -Infinity;
  api.presence(watching).catch(() => {}); // A lease that is not renewed runs out, which is the safe side.
}

export function watchPresence() {
  document.addEventListener("visibilitychange", () => reportPresence(!document.hidden));
  const renew = (/** @type {Event} */ event) => {
    if (event.isTrusted && !document.hidden && Date.now() - renewedAt > RENEW_MS) reportPresence(true);
  };
  for (const type of ["keydown", "pointerdown", "pointermove", "wheel"]) {
    addEventListener(type, renew, { capture: true, passive: true });
  }
}

/** A lease belongs to a connection, so after a new one the next input must renew it at once. */
export function forgetLease() {
  renewedAt = -Infinity;
}
