// Cutting evidence into numbered lines, and those into pages. All of a text can be reached, yet the browser never lays
// out more than a page of it, whether it is ten million short lines or one long one.

import { safeCut } from "./text.js";

const PAGE_LINES = 400;
const PAGE_CHARS = 20_000;
const HUNK = /@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/y;

/**
 * A place in a text. It describes the line that was read last, and is all that is needed to read on.
 * @typedef {object} Cursor
 * @property {number} start
 * @property {number} end not counting the newline
 * @property {number} next where the following line, or the rest of this one, starts
 * @property {boolean} continued whether the line began on an earlier page
 * @property {"plain" | "added" | "removed" | "header"} kind
 * @property {number} before the line's number in the old file of a diff
 * @property {number} after the line's number in the text, or in the new file of a diff
 * @property {number} left how many lines of the two files the hunk still holds
 */

/** @param {string} text @param {boolean} diff */
export function paginate(text, diff) {
  /** @type {Cursor} */
  const cursor = { start: 0, end: -1, next: 0, continued: false, kind: "plain", before: 0, after: 0, left: 0 };
  /** @type {Cursor[]} */
  const starts = [];
  const totals = { plain: 0, added: 0, removed: 0, header: 0 };
  do {
    starts.push({ ...cursor });
    readPage(text, diff, cursor, () => {
      if (!cursor.continued) totals[cursor.kind]++;
    });
  } while (cursor.next < text.length);

  return {
    count: starts.length,
    totals,
    /** @param {number} page */
    lines(page) {
      /** @type {Cursor[]} */
      const lines = [];
      const at = { ...(starts[page] ?? cursor) };
      readPage(text, diff, at, () => lines.push({ ...at }));
      return lines;
    },
  };
}

/** @param {string} text @param {boolean} diff @param {Cursor} cursor @param {() => void} visit */
function readPage(text, diff, cursor, visit) {
  const first = cursor.next;
  const page = text.slice(0, safeCut(text, first + PAGE_CHARS));
  for (let lines = 0; lines < PAGE_LINES && cursor.next < page.length; lines++) {
    const newline = page.indexOf("\n", cursor.next);
    // A line is split only if it does not fit on a page of its own.
    if (newline < 0 && lines > 0 && page.length < text.length) return;
    cursor.continued = cursor.next === cursor.end;
    cursor.start = cursor.next;
    cursor.end = newline < 0 ? page.length : newline;
    cursor.next = newline < 0 ? page.length : newline + 1;
    if (!cursor.continued) {
      if (diff) numberDiffLine(text, cursor);
      else cursor.after++;
    }
    visit();
  }
}

/** A hunk's length tells a header from a line of content that merely starts like one. @param {string} text @param {Cursor} cursor */
function numberDiffLine(text, cursor) {
  const sign = text[cursor.start];
  HUNK.lastIndex = cursor.start;
  const hunk = sign === "@" ? HUNK.exec(text) : null;
  if (hunk) {
    cursor.before = Number(hunk[1]) - 1;
    cursor.after = Number(hunk[3]) - 1;
    cursor.left = Number(hunk[2] ?? 1) + Number(hunk[4] ?? 1);
  }
  if (hunk || cursor.left <= 0 || sign === "\\") {
    cursor.kind = "header";
    return;
  }
  cursor.kind = sign === "+" ? "added" : sign === "-" ? "removed" : "plain";
  if (sign !== "+") cursor.before++;
  if (sign !== "-") cursor.after++;
  cursor.left -= cursor.kind === "plain" ? 2 : 1;
}
