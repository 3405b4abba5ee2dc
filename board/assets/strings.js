// Every word that the page says. A language is one object of the same shape as the English, which tsc checks.
// Text between `backticks` is shown as code.

import { en } from "./strings/en.js";
import { es } from "./strings/es.js";
import { language } from "./strings/language.js";

export { language, languages } from "./strings/language.js";
export const say = language === "es" ? es : en;
