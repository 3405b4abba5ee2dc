// Sorting cards into swimlanes and columns, with each subagent under its parent.

/** @import { Card, Column } from "../types.js" */
import { projectFolder } from "./format.js";
import { labelsOf, profileUnits, projectName } from "./profiles.js";
import { say } from "./strings.js";
import { oneLine } from "./text.js";

/** @typedef {{card: Card, depth: number}} Placed */
/** @typedef {{key: string, title: string, cards: Card[]}} Lane */

/** Every card is in one lane, whatever its unit or project. Without swimlanes, that lane has no title. @param {Card[]} cards @param {string} by @returns {Lane[]} */
export function lanesOf(cards, by) {
  if (by !== "unit" && by !== "project") return [{ key: "", title: "", cards }];
  /** @type {Map<string, Card[]>} */
  const groups = new Map();
  for (const card of cards) {
    const name = by === "unit" ? labelsOf(card).unit : projectFolder(card.project);
    if (!groups.get(name)?.push(card)) groups.set(name, [card]);
  }
  const names = new Set([...(by === "unit" ? profileUnits() : []), ...[...groups.keys()].filter(Boolean).sort(), ""]);
  return [...names].flatMap((name) => {
    const here = groups.get(name);
    const title = by === "unit" ? oneLine(name) || say.noUnit : projectName(name) || say.noProject;
    return here ? [{ key: `${by} ${name}`, title, cards: here }] : [];
  });
}

/** One column's cards: oldest first, but in Done the latest to end. @param {Card[]} cards @param {Column} column */
export function columnOf(cards, column) {
  const here = cards.filter((card) => card.col === column);
  return families(here.sort((a, b) => (column === "done" ? b.last_activity - a.last_activity : a.order - b.order)));
}

/** Orders cards so that each subagent follows its parent, if that is among them. @param {Card[]} cards */
function families(cards) {
  /** @type {Map<string, Card[]>} */
  const children = new Map(cards.map((card) => [card.sid, []]));
  for (const card of cards) children.get(card.parent_sid)?.push(card);
  /** @type {Map<string, Placed>} */
  const placed = new Map();
  // Agents name their own parents, so some may form a ring that has no root, or a chain too long to recurse through.
  for (const root of [...cards.filter((card) => !children.has(card.parent_sid)), ...cards]) {
    const todo = [{ card: root, depth: 0 }];
    for (let next = todo.pop(); next; next = todo.pop()) {
      if (placed.has(next.card.sid)) continue;
      placed.set(next.card.sid, next);
      for (const card of children.get(next.card.sid)?.toReversed() ?? []) todo.push({ card, depth: next.depth + 1 });
    }
  }
  return [...placed.values()];
}
