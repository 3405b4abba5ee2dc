// Which cards are shown. The choice lives in the page's address, so it can be bookmarked. It never hides a request.

/** @import { Filter } from "../page.js" */
/** @import { Card } from "../types.js" */
import { currentAction, folderName, projectFolder } from "./format.js";
import { labelsOf } from "./profiles.js";
import { NO_FILTER, set, state } from "./store.js";

/** @type {Record<string, (card: Card) => unknown>} */
const SHOWS = {
  attention: ({ col, hold }) => ["capped", "needs", "review"].includes(col) || hold === "paused",
  sessions: (card) => !card.parent_sid,
  failed: (card) => card.verdict === "fail",
};

export function readFilter() {
  const address = new URLSearchParams(location.search);
  const given = Object.keys(NO_FILTER).map((name) => [name, address.get(name) ?? ""]);
  set({ filter: { ...NO_FILTER, ...Object.fromEntries(given) } });
}

/** @param {Partial<Filter>} fields */
export function setFilter(fields) {
  set({ filter: { ...state.filter, ...fields } });
  setInAddress(fields);
}

/** An empty value takes its parameter out. @param {Record<string, string>} fields */
export function setInAddress(fields) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(fields)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}

/** So that "diseno" finds "Diseño". @param {string} text */
export function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @type {WeakMap<object, string>} */
const texts = new WeakMap();

/** All that a search looks through. @param {Card} card */
export function textOf(card) {
  const labels = labelsOf(card);
  const { sid, job, project, branch, kind, model, machine } = card;
  const parts = [sid, job, folderName(project), branch, kind, model, machine, labels.specialist, labels.unit];
  const text = texts.get(labels) ?? folded([...parts, currentAction(card)].join("\n"));
  texts.set(labels, text);
  return text;
}

/** The cards that pass the filter. A card that names no profile belongs to all of them. */
export function shownCards() {
  const { q, project, unit, profile, show } = state.filter;
  const words = folded(q).split(/\s+/).filter(Boolean);
  const test = Object.hasOwn(SHOWS, show) ? SHOWS[show] : null;
  return [...state.agents.values()].filter(
    (card) =>
      (!project || projectFolder(card.project) === project || folderName(card.project) === project) &&
      (!unit || labelsOf(card).unit === unit) &&
      (!profile || !card.profile || card.profile === profile) &&
      (!test || test(card)) &&
      words.every((word) => textOf(card).includes(word)),
  );
}
