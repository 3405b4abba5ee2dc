// A long list that is fetched a page at a time, newest first.

/** @import { Page } from "../../types.js" */
import { explain } from "../api.js";
import { button, el, keyedList, setText, showIf } from "../dom.js";
import { say } from "../strings.js";

const REFRESH_MS = 2000;

/**
 * @template T
 * @param {object} list
 * @param {string} list.className
 * @param {string} list.none what to say when it is empty
 * @param {(before: number) => Promise<Page<T>>} list.fetchPage from the newest, if before is zero
 * @param {(item: T) => number} list.numberOf which falls along the list
 * @param {(item: T) => HTMLElement} list.createRow
 */
export function createPaged({ className, none, fetchPage, numberOf, createRow }) {
  const rows = el("ol", `records ${className}`);
  const show = keyedList(rows, numberOf, (/** @type {T} */ item) => ({ node: createRow(item), update() {} }));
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
      const known = new Set(items.map(numberOf));
      const added = page.items.filter((item) => !known.has(numberOf(item)));
      // The newest page joins the list only if the two overlap, or there would be a gap between them.
      const joins = !before && !afresh && added.length < page.items.length;
      if (afresh) show([]);
      items = before ? [...items, ...added] : joins ? [...added, ...items] : page.items;
      show(items);
      if (!joins) showIf(older, page.more);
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
    /** Adds what is new, but not under the pointer. @param {boolean} changed whether there may be something */
    follow(changed) {
      stale ||= changed;
      if (!stale || performance.now() - loadedAt < REFRESH_MS || rows.matches(":hover")) return;
      stale = false;
      load(0);
    },
  };
}
