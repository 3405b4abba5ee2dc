// The two views of the past: the history of decisions, and the archive of agents. The broker searches both.

/** @import { Changes, Destination } from "../../page.js" */
/** @import { Card } from "../../types.js" */
import { api } from "../api.js";
import { button, el, whenChanged } from "../dom.js";
import { agentName, compact, dotted, fullDate, when } from "../format.js";
import { icon } from "../icons.js";
import { openAgent } from "../panel.js";
import { labelsOf, projectName } from "../profiles.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { showCost } from "./card.js";
import { createLog } from "./log.js";
import { createPaged } from "./paged.js";
import { searchField } from "./search-field.js";

const TYPING_MS = 150;

/** @returns {Destination} */
export function createHistory() {
  const all = el("input", { type: "checkbox", name: "all" });
  const log = createLog("history", say.noHistory, () => ({ q: view.search.value.trim(), all: Number(all.checked) }));
  /** @type {ReturnType<typeof searchable>} */
  const view = searchable("history", say.history, say.searchHistory, log, el("label", "check", all, say.everyCall));
  all.addEventListener("change", log.reload);
  return view;
}

/** @returns {Destination & {search: HTMLInputElement}} */
export function createArchive() {
  const list = createPaged({
    className: "archive",
    none: say.noMatch,
    fetchPage: (before) => api.agents({ q: view.search.value.trim(), before }),
    numberOf: (/** @type {Card} */ card) => card.id,
    keyOf: (card) => dotted(card.id, card.col, card.job, card.tokens),
    createRow,
  });
  /** @type {ReturnType<typeof searchable>} */
  const view = searchable("archive", say.archive, say.searchArchive, list, el("p", "check", say.archiveDetail));
  return { ...view, liveOnly: true };
}

/** @param {string} name @param {string} title @param {string} label @param {ReturnType<typeof createPaged>} list @param {Node} beside */
function searchable(name, title, label, list, beside) {
  let timer = 0;
  const search = searchField(label, () => {
    clearTimeout(timer);
    timer = setTimeout(list.reload, TYPING_MS);
  });
  const bar = el("div", { class: "toolbar", role: "search" }, search, beside);
  const node = el("section", { class: "past", "aria-label": title }, bar, list.node);
  const relink = whenChanged((/** @type {string} */ link) => {
    if (link === "signed-out") list.clear();
    else if (link === "live" && state.view === name) list.reload();
  });
  /** @param {Changes} changes */
  function render(changes) {
    relink(state.link);
    if (state.view === name && state.link === "live") list.follow(changes.agents.size > 0);
  }
  return { name, title, search, parts: [{ node, render }], opened: list.reload };
}

/** @param {Card} card */
function createRow(card) {
  const { specialist, unit } = labelsOf(card);
  const cost = el("span", "cost");
  showCost(cost, card);
  const labels = [projectName(card.project), oneLine(card.branch), specialist, oneLine(unit), oneLine(card.model)];
  return el(
    "li",
    { class: "record", "data-tone": card.verdict === "fail" ? "bad" : "quiet" },
    el("time", { title: fullDate(card.created_at) }, when(card.created_at)),
    el("span", "decision-verdict", icon(card.col), card.verdict === "fail" ? say.verdict.fail : say.column[card.col]),
    button("clip record-what", () => openAgent(card.sid), agentName(card)),
    el("span", "clip record-why", dotted(...labels)),
    el("span", "record-who", card.tokens ? `${say.tokens(compact(card.tokens))} · ` : "", cost),
  );
}
