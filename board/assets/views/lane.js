// One swimlane: a row of columns. A column draws its first cards, and more as it is scrolled, so that a frame costs the
// same with a thousand agents as with fifty.

/** @import { Column, Row } from "../../types.js" */
/** @import { Lane, Placed } from "../lanes.js" */
import { arrange, button, el, setAttr, setText, showIf } from "../dom.js";
import { costOf, dotted, whole } from "../format.js";
import { icon } from "../icons.js";
import { columnOf } from "../lanes.js";
import { COLUMNS } from "../store.js";
import { say } from "../strings.js";

const CARDS_AT_ONCE = 24;

/**
 * @typedef {object} Canvas
 * @property {(placed: Placed) => Element[]} draw returns the card's node, or none if it must wait for another frame
 * @property {() => Column[]} columns those that are shown
 * @property {() => void} repaint
 */

/** @param {Canvas} canvas @returns {Row<Lane>} */
export function createLane(canvas) {
  const cells = COLUMNS.map((name) => createCell(name, canvas));
  const body = el("div", "lane-cells", ...cells.map((cell) => cell.node));
  const [title, summary] = [el("span", "clip"), el("span", "count")];
  let open = true;
  const toggle = button("lane-toggle", () => ((open = !open), canvas.repaint()), icon("next"), title, summary);
  const heading = el("h2", "lane-title", toggle);
  return {
    node: el("section", "lane", heading, body),
    update({ title: name, cards }) {
      const spent = { tokens: 0, cost_eur: 0, estimated: cards.some((card) => card.estimated) };
      for (const card of cards) {
        spent.tokens += card.tokens;
        spent.cost_eur += card.cost_eur;
      }
      const waiting = cards.reduce((sum, card) => sum + card.pending, 0);
      showIf(heading, name);
      setText(title, name);
      setText(summary, dotted(say.agentCount(cards.length), costOf(spent), waiting && say.waiting(waiting)));
      setAttr(toggle, "aria-expanded", open);
      showIf(body, open);
      for (const cell of cells) {
        const shown = open && canvas.columns().includes(cell.name);
        showIf(cell.node, shown);
        cell.show(shown ? columnOf(cards, cell.name) : []);
      }
    },
  };
}

/** @param {Column} name */
export function createHeading(name) {
  const count = el("span", "count");
  const node = el(
    "div",
    { class: "heading", title: say.column[name] },
    icon(name),
    el("h2", "clip", say.column[name]),
    count,
  );
  return {
    node,
    /** @param {number} cards */
    show(cards) {
      setText(count, whole(cards));
      node.classList.toggle("vacant", cards === 0);
    },
  };
}

/** @param {Column} name @param {Canvas} canvas */
function createCell(name, canvas) {
  let limit = CARDS_AT_ONCE;
  let drawing = false;
  const extend = () => {
    if (!drawing) limit += CARDS_AT_ONCE;
    canvas.repaint();
  };
  const heading = createHeading(name);
  const list = el("ul", { class: "cards", "aria-label": say.column[name] });
  const more = button("more-cards", extend);
  const node = el("div", { class: "column", "data-column": name }, heading.node, list, more);
  // A narrow window stacks the columns, where one that grew by itself would bury those below it.
  node.addEventListener("scroll", () => {
    if (!more.hidden && node.scrollHeight - node.scrollTop < node.clientHeight * 2) extend();
  });
  return {
    name,
    node,
    /** @param {Placed[]} cards */
    show(cards) {
      const first = cards.slice(0, limit);
      const nodes = first.flatMap(canvas.draw);
      drawing = nodes.length < first.length;
      arrange(list, nodes);
      heading.show(cards.length);
      setText(more, say.moreCards(cards.length - first.length));
      showIf(more, cards.length > limit);
    },
  };
}
