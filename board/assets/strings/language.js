// Which language the page speaks, and what the languages share.

import { pref } from "../prefs.js";

/** Each language under its own name. */
export const languages = { en: "English", es: "Español" };

const wanted = [pref("language"), ...navigator.languages].map((tag) => tag.split("-")[0] ?? "");

export const language = wanted.find((tag) => Object.hasOwn(languages, tag)) ?? "en";

/** @typedef {(n: number) => string} Counted */
/** @typedef {(text: string) => string} Quoting */

/** @param {string} one @param {string} many @returns {Counted} */
export const counted = (one, many) => (n) => (n === 1 ? one : many).replace("#", n.toLocaleString(language));

/** @param {string} sentence @returns {Quoting} */
export const quoting = (sentence) => (text) => sentence.replace("#", () => text);

export const units = {
  product: "agentboard",
  seconds: (/** @type {number} */ s) => `${s}s`,
  minutes: (/** @type {number} */ m) => `${m}m`,
  hours: (/** @type {number} */ h, /** @type {number} */ m) => `${h}h ${m}m`,
};
