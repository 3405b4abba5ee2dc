// A long list that is fetched a page at a time, newest first.

/** @import { Page } from "../../types.js" */
import { explain } from "../api.js";
import { button, el, keyedList, setText, showIf } from "../dom.js";
import { say } from "../strings.js";

const REFRESH_MS = 2000;
/** A list that is left open all day stops growing here. */
const FOLLOWED_ROWS = 300;

/**
 * @template T
 * @param {object} list
 * @param {string} list.className
 * @param {string} list.none what to say when it is empty
 * @param {(before: number) => Promise<Page<T>>} list.fetchPage from the newest, if before is zero
 * @param {(item: T) => number} list.numberOf which falls along the list
 * @param {(item: T) => unknown} [list.keyOf] a row is made anew when this changes
 * @param {(item: T) => HTMLElement} list.createRow
 */
export function createPaged({ className, none, fetchPage, numberOf, keyOf = numberOf, createRow }) {
  const rows = el("ol", `records ${className}`);
  const show = keyedList(rows, keyOf, (/** @type {T} */ item) => ({ node: createRow(item), update() {} }));
  const note = el("p", { class: "records-note", role: "status" });
  const older = button({ class: "button", name: "older", hidden: "hidden" }, () => load(numberOfLast()), say.showOlder);
  const node = el("div", "paged", rows, note, older);
  /** @type {T[]} */
  let items = [];
  let [latest, loadedAt, stale] = [0, 0, false];
  const numberOfLast = () => items.slice(-1).map(numberOf)[0] ?? 0;

  /** Only the answer to the latest fetch counts. @param {number} before */
  async function load(before, afresh = false) {
    const turn = ++latest;
    loadedAt = Infinity;
    try {
      const page = await fetchPage(before);
      if (turn !== latest) return;
      const end = Math.min(...page.items.map(numberOf));
      // The newest page joins the list only if the two overlap, or there would be a gap between them.
      const joins = !before && !afresh && page.more && items.some((item) => numberOf(item) === end);
      const all = before
        ? [...items, ...page.items]
        : [...page.items, ...(joins ? items.filter((item) => numberOf(item) < end) : [])];
      items = joins ? all.slice(0, Math.max(items.length, FOLLOWED_ROWS)) : all;
      if (afresh) show([]);
      show(items);
      showIf(older, joins ? !older.hidden || items.length < all.length : page.more);
      setText(note, items.length ? "" : none);
    } catch (error) {
      if (turn !== latest) return;
      setText(note, say.listFailed(explain(error)));
      stale = true;
    }
    loadedAt = performance.now();
  }

  return {
    node,
    /** Starts again, as for a new search. */
    reload: () => load(0, true),
    clear() {
      latest++;
      show((items = []));
    },
    /** Adds what is new, but not under the pointer or the focus. @param {boolean} changed whether there may be something */
    follow(changed) {
      stale ||= changed;
      if (!stale || performance.now() - loadedAt < REFRESH_MS || rows.matches(":hover, :focus-within")) return;
      stale = false;
      load(0);
    },
  };
}
