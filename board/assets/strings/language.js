// Which language the page speaks, and what the languages share.

import { pref } from "../prefs.js";

/** Each language under its own name. */
export const languages = { en: "English", es: "Español" };

const wanted = [pref("language"), ...navigator.languages].map((tag) => tag.split("-")[0] ?? "");

export const language = wanted.find((tag) => Object.hasOwn(languages, tag)) ?? "en";

/** @typedef {(n: number) => string} Counted */
/** @typedef {(text: string) => string} Quoting */

const number = new Intl.NumberFormat(language).format;

/** @param {string} one @param {string} many @returns {Counted} */
export const counted = (one, many) => (n) => (n === 1 ? one : many).replace("#", number(n));

/** @param {string} sentence @returns {Quoting} */
export const quoting = (sentence) => (text) => sentence.replace("#", () => text);

/** @param {string} sentence with #1 and #2 @returns {(first: string, second: string) => string} */
export const pairing = (sentence) => (first, second) =>
  sentence.replace(/#[12]/g, (at) => (at === "#1" ? first : second));

export const units = {
  product: "agentboard",
  seconds: (/** @type {number} */ s) => `${s}s`,
  minutes: (/** @type {number} */ m) => `${m}m`,
  hours: (/** @type {number} */ h, /** @type {number} */ m) => (m ? `${h}h ${m}m` : `${h}h`),
};
