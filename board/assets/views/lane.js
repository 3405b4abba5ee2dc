// One swimlane: a row of columns, under a title that folds it away.

/** @import { Row } from "../../page.js" */
/** @import { Lane } from "../lanes.js" */
/** @import { Canvas } from "./column.js" */
import { button, el, setAttr, setText, showIf } from "../dom.js";
import { costOf, dotted } from "../format.js";
import { icon } from "../icons.js";
import { columnOf } from "../lanes.js";
import { COLUMNS } from "../store.js";
import { say } from "../strings.js";
import { createColumn } from "./column.js";

/** @param {Canvas} canvas @returns {Row<Lane>} */
export function createLane(canvas) {
  const cells = COLUMNS.map((name) => createColumn(name, canvas));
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
