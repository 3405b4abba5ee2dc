// The period's figures at a glance, and what each of them means.

/** @import { Capital, Measure, Totals } from "../../capital.js" */
import { el, setAttr, setText, showIf, withCode } from "../dom.js";
import { say } from "../strings.js";
import { measures, written } from "./measures.js";

const { money, count, share, time } = measures;
const words = say.capital;

/**
 * @typedef {object} Tile
 * @property {keyof typeof words.tiles} field
 * @property {Measure} measure
 * @property {(totals: Totals) => string} detail the figures that it comes from
 * @property {Capital["missing"][number]} [needs]
 */

/** @type {Tile[]} */
const TILES = [
  {
    field: "cost_eur",
    measure: money,
    detail: (t) => (t.estimated_eur ? words.estimated(money.write(t.estimated_eur)) : say.apiEquivalent),
  },
  { field: "cost_per_task_eur", measure: money, detail: (t) => words.tasks(t.tasks), needs: "tasks" },
  {
    field: "local_share",
    measure: share,
    detail: (t) => words.tokenSplit(count.tick(t.local_tokens), count.tick(t.foundational_tokens)),
    needs: "tokens",
  },
  { field: "calls", measure: count, detail: (t) => words.refused(t.auto_denied), needs: "calls" },
  { field: "prompt_share", measure: share, detail: (t) => words.prompts(t.prompts), needs: "calls" },
  {
    field: "waited_seconds",
    measure: time,
    detail: (t) => (t.mean_wait_seconds === null ? words.noWaits : words.meanWait(time.write(t.mean_wait_seconds))),
    needs: "waits",
  },
  {
    field: "allow_share",
    measure: share,
    detail: (t) => words.answers(count.write(t.human_allowed), count.write(t.human_denied)),
  },
  { field: "coverage", measure: share, detail: (t) => words.withPayload(t.with_payload) },
];

export function createTiles() {
  const tiles = TILES.map(createTile);
  return {
    node: el("dl", "tiles", ...tiles.map((tile) => tile.node)),
    /** @param {Capital} capital */
    show: (capital) => tiles.forEach((tile) => tile.show(capital)),
  };
}

/** @param {Tile} tile */
function createTile({ field, measure, detail, needs }) {
  const [value, from, before] = [el("dd", "tile-value"), el("dd", "tile-detail"), el("dd", "tile-before")];
  const partial = el("span", { class: "chip", title: words.partial }, words.partialMark);
  const name = el("dt", { title: words.tiles[field].replaceAll("`", "") }, words.fields[field], partial);
  /** @param {Totals} totals */
  const estimated = (totals) => measure === money && totals.estimated_eur > 0 && totals[field] !== null;
  /** @param {Totals} totals */
  const figure = (totals) => (estimated(totals) ? "≈" : "") + written(measure, totals[field]);
  return {
    node: el("div", { class: "tile", "data-figure": field }, name, value, from, before),
    /** @param {Capital} capital */
    show({ totals, previous, missing }) {
      const lacking = missing.some((each) => each === needs);
      const unknown = totals[field] === null || (lacking && !totals[field]);
      showIf(partial, lacking && !unknown);
      setText(value, unknown ? "—" : figure(totals));
      setAttr(value, "class", estimated(totals) ? "tile-value estimate" : "tile-value");
      setText(from, unknown ? (lacking ? words.notRecorded : words.nothingYet) : detail(totals));
      setText(before, previous && isActive(previous) && !(lacking && unknown) ? words.before(figure(previous)) : "");
    },
  };
}

/** Whether a period holds anything at all. @param {Totals} totals */
export const isActive = (totals) => Object.values(totals).some(Boolean);

export function createDefinitions() {
  const terms = TILES.map(({ field }) => [words.fields[field], words.tiles[field]]).concat(words.terms);
  const items = terms.map(([term = "", meaning = ""]) =>
    el("div", {}, el("dt", {}, term), el("dd", {}, ...withCode(meaning))),
  );
  const heading = el("header", {}, el("h3", {}, words.definitions), el("p", {}, words.source));
  return el("section", "chart definitions", heading, el("dl", {}, ...items));
}
