// A view that is one fetched list, with what to say when it is empty or could not be fetched.

/** @import { Listing, Row } from "../../page.js" */
/** @import { IconName } from "../icons.js" */
import { button, el, keyedList, setText, showIf, withCode } from "../dom.js";
import { icon } from "../icons.js";
import { say } from "../strings.js";

/**
 * @template T
 * @param {{title: string, detail: string, symbol: IconName, none: string, noneDetail: string}} words
 * @param {(item: T) => string} keyOf @param {(item: T) => Row<T>} createRow @param {() => void} refresh
 */
export function createListing({ title, detail, symbol, none, noneDetail }, keyOf, createRow, refresh) {
  const list = el("ul", "entries");
  const show = keyedList(list, keyOf, createRow);
  const empty = el("div", "empty", icon(symbol), el("h3", {}, none), el("p", {}, ...withCode(noneDetail)));
  const why = el("span");
  const failure = el("p", { class: "listing-failure", role: "alert" }, why, button("button", refresh, say.retry));
  const heading = el("header", {}, el("h2", {}, title), el("p", {}, detail));
  const node = el("section", { class: "listing", "aria-label": title }, heading, failure, list, empty);
  return {
    node,
    /** @param {Listing<T>} listing */
    show({ items, error }) {
      const focused = node.contains(document.activeElement);
      show(items ?? []);
      showIf(list, items?.length);
      showIf(empty, items?.length === 0 && !error);
      setText(why, error && say.listFailed(error));
      showIf(failure, error);
      // The focus must not be lost with a row, nor pass to the next row's button.
      if (focused && !node.contains(document.activeElement)) node.parentElement?.focus();
    },
  };
}
