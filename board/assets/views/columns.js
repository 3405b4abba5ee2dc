// The six columns. A frame touches only the cards that changed, and sorts only when one came, went or moved.

/** @import { Card, Column, View } from "../../types.js" */
import { arrange, el, setText, showIf, withCode } from "../dom.js";
import { icon } from "../icons.js";
import { redraw, state } from "../store.js";
import { say } from "../strings.js";
import { createCard } from "./card.js";

/** @type {Column[]} */
const COLUMNS = ["queued", "capped", "working", "needs", "review", "done"];

/** Cards pass through these all the time, so they keep their width when empty and nothing jumps sideways. */
const STANDING = ["working", "needs", "done"];

/** A snapshot of a thousand cards is drawn over several frames, so that the inbox never waits for it. */
const CARDS_PER_FRAME = 120;

/** @returns {View} */
export function createColumns() {
  const columns = COLUMNS.map(createColumn);
  const lane = el("div", "columns", ...columns.map((column) => column.node));
  const empty = el(
    "div",
    "empty",
    icon("working"),
    el("h3", {}, say.noAgents),
    el("p", {}, say.noAgentsDetail),
    el("p", {}, ...withCode(say.noAgentsDemo)),
  );

  /** @type {Map<string, {card: Card, view: ReturnType<typeof createCard>}>} */
  const drawn = new Map();
  /** @type {Set<string>} */
  const stale = new Set();

  /** Brings one card up to date, and reports whether that affects any other. @param {string} sid */
  function draw(sid) {
    const card = state.agents.get(sid);
    if (!card) return drawn.delete(sid);
    const old = drawn.get(sid);
    const view = old?.view ?? createCard(sid);
    drawn.set(sid, { card, view });
    view.update(card);
    return /** @type {const} */ (["col", "order", "parent_sid", "job"]).some(
      (field) => old?.card[field] !== card[field],
    );
  }

  function place() {
    const cards = Array.from(drawn.values(), ({ card }) => card).sort((a, b) => a.order - b.order);
    for (const { name, show } of columns) {
      const here = cards.filter((card) => card.col === name);
      const nodes = families(name === "done" ? here.reverse() : here).flatMap(({ card, nested }) => {
        const view = drawn.get(card.sid)?.view;
        view?.relate(card.parent_sid, state.agents.get(card.parent_sid), nested);
        return view ? [view.node] : [];
      });
      show(nodes);
    }
  }

  return {
    node: el("section", { class: "agents", "aria-label": say.agents }, lane, empty),
    render(changes) {
      for (const sid of changes.agents) stale.add(sid);
      let moved = false;
      let budget = CARDS_PER_FRAME;
      for (const sid of stale) {
        if (state.agents.has(sid) && budget-- <= 0) continue;
        stale.delete(sid);
        moved = draw(sid) || moved;
      }
      if (stale.size) redraw();
      if (moved) place();
      if (changes.tick && state.link === "live") for (const { card, view } of drawn.values()) view.tick(card);
      showIf(lane, drawn.size);
      showIf(empty, !drawn.size && state.status);
    },
  };
}

/** Orders one column's cards so that each subagent follows its parent, if that is in the column too. @param {Card[]} cards */
function families(cards) {
  /** @type {Map<string, Card[]>} */
  const children = new Map(cards.map((card) => [card.sid, []]));
  for (const card of cards) children.get(card.parent_sid)?.push(card);
  /** @type {Map<string, {card: Card, nested: boolean}>} */
  const placed = new Map();
  const add = (/** @type {Card} */ card, /** @type {boolean} */ nested) => {
    if (placed.has(card.sid)) return;
    placed.set(card.sid, { card, nested });
    for (const child of children.get(card.sid) ?? []) add(child, true);
  };
  for (const card of cards) if (!children.has(card.parent_sid)) add(card, false);
  // Agents name their own parents, so some may form a ring that has no root.
  for (const card of cards) add(card, false);
  return [...placed.values()];
}

/** @param {Column} name */
function createColumn(name) {
  const count = el("span", "count", "0");
  const list = el("ul", { class: "cards", "aria-labelledby": `column-${name}` });
  const heading = el("div", "heading", icon(name), el("h2", { id: `column-${name}` }, say.column[name]), count);
  const node = el("div", { class: "column vacant", "data-column": name }, heading, list);
  return {
    name,
    node,
    /** @param {Element[]} cards */
    show(cards) {
      arrange(list, cards);
      setText(count, String(cards.length));
      node.classList.toggle("vacant", cards.length === 0);
      node.classList.toggle("folded", cards.length === 0 && !STANDING.includes(name));
    },
  };
}
