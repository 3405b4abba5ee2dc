// Showing what an agent wrote so that nothing in it is invisible or reorders its neighbours.

/**
 * A run of one character that has no glyph or passes for a space. Tab, newline and space are left alone, as is the
 * selector that gives an emoji its colour. The first lookahead lets plain ASCII through quickly.
 */
const HIDDEN =
  /(?=[^\t\n -~])(?!(?<=\p{Extended_Pictographic})\uFE0F)([\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])\1{0,9999}/gu;

/** @type {Record<string, string>} */
const NAMES = { "\0": "NUL", "\b": "BS", "\r": "CR", "\x1b": "ESC", "\x7f": "DEL" };

/** @param {string} run @param {string} character */
function nameOf(run, character) {
  const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
  const times = run.length / character.length;
  return (NAMES[character] ?? `U+${code}`) + (times > 1 ? `×${times}` : "");
}

/** @param {string} text */
export function hasHidden(text) {
  return text.search(HIDDEN) >= 0;
}

/** Splits text into what can be shown as it is and the names of what cannot. @param {string} text */
export function* reveal(text) {
  let at = 0;
  for (const { 0: run, 1: character = "", index } of text.matchAll(HIDDEN)) {
    if (index > at) yield { text: text.slice(at, index), hidden: false };
    yield { text: nameOf(run, character), hidden: true };
    at = index + run.length;
  }
  if (at < text.length) yield { text: text.slice(at), hidden: false };
}

/** Moves a cut back if it would split a surrogate pair. @param {string} text @param {number} at */
export function safeCut(text, at) {
  return (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;
}

/** Makes a label of any text. Labels may be clipped; evidence never comes through here. @param {string} text */
export function oneLine(text, limit = 300) {
  const clipped = text.length > limit ? text.slice(0, safeCut(text, limit)) + "…" : text;
  return clipped.replace(HIDDEN, (run, character) => `⟨${nameOf(run, character)}⟩`).replaceAll("\n", " ↵ ");
}
