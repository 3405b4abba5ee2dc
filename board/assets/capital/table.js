// A table that scrolls by itself, and that a keyboard can reach.

import { el } from "../dom.js";

/** @param {string} title */
export function createTable(title) {
  const table = el("table", { "aria-label": title });
  let shown = "";
  return {
    node: el("div", { class: "figures", tabindex: "0", role: "group", "aria-label": title }, table),
    /** The first cell of a row is its heading. @param {string[]} headings @param {(Node | string)[][]} rows */
    show(headings, rows) {
      const head = el("tr", {}, ...headings.map((heading) => el("th", { scope: "col" }, heading)));
      const body = rows.map((cells) =>
        el("tr", {}, ...cells.map((cell, i) => (i ? el("td", {}, cell) : el("th", { scope: "row" }, cell)))),
      );
      const parts = [el("thead", {}, head), el("tbody", {}, ...body)];
      // What is already right is left alone, which keeps a text selection.
      const text = parts.map((part) => part.textContent).join();
      if (text !== shown) table.replaceChildren(...parts);
      shown = text;
    },
  };
}
