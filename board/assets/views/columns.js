// The cards, in their columns and swimlanes. They are drawn a few times a second, and keep still for a pointer that is
// aiming at one. The inbox never waits for them.

/** @import { View } from "../../page.js" */
/** @import { Card, Column } from "../../types.js" */
/** @import { Canvas } from "./column.js" */
import { el, keyedList, setAttr, setLabel, setText, showIf, whenChanged, withCode } from "../dom.js";
import { shownCards } from "../filter.js";
import { whole } from "../format.js";
import { icon } from "../icons.js";
import { lanesOf } from "../lanes.js";
import { chosenColumns, userConfig } from "../profiles.js";
import { COLUMNS, createAlarm, redraw, state } from "../store.js";
import { say } from "../strings.js";
import { createCard } from "./card.js";
import { moveAmongCards } from "./card-keys.js";
import { createLane } from "./lane.js";

const PAUSE_MS = 200;
const CALL_FIRST_MS = 40;
const AIMING_MS = 500;
const LONGEST_STILL_MS = 3000;
const NEW_CARDS_PER_FRAME = 10;

/** Without limits these stay empty, so they fold. Once open they stay so, or the others would keep jumping sideways. */
const FOLDING = ["queued", "capped"];

/** @returns {View} */
export function createColumns() {
  const head = createHead();
  const lanes = el("div", "lanes");
  const grid = el("div", "columns", head.node, lanes);
  const empty = el(
    "div",
    "empty",
    icon("working"),
    el("h3", {}, say.noAgents),
    el("p", {}, say.noAgentsDetail),
    el("p", {}, ...withCode(say.noAgentsDemo)),
  );
  const noMatch = el("div", "empty", el("h3", {}, say.noMatch), el("p", {}, say.noMatchDetail));

  /** @type {Map<string, ReturnType<typeof createCard>>} */
  const views = new Map();
  const reached = createAlarm();
  let [stale, urgent, pressed] = [false, false, false];
  let [paintedAt, aimedAt, budget] = [-Infinity, -Infinity, 0];

  /** @type {Canvas} */
  const canvas = {
    columns: () => COLUMNS.filter((name) => !chosenColumns().length || chosenColumns().includes(name)),
    repaint: () => ((urgent = true), redraw()),
    draw({ card, depth }) {
      if (!views.has(card.sid) && budget-- > 0) views.set(card.sid, createCard(card.sid));
      const view = views.get(card.sid);
      view?.update(card, depth);
      return view ? [view.node] : [];
    },
  };
  const showLanes = keyedList(
    lanes,
    (lane) => lane.key,
    () => createLane(canvas),
  );
  /** What the operator has just chosen is drawn at once. @type {(...choices: unknown[]) => void} */
  const noteChoices = whenChanged(() => (urgent = true));

  grid.addEventListener("pointermove", () => (aimedAt = performance.now()));
  grid.addEventListener("pointerdown", () => (pressed = true));
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => ((pressed = false), redraw()));
  moveAmongCards(grid);

  function paint() {
    const cards = shownCards();
    const grouped = lanesOf(cards, state.filter.lanes);
    const focused = grid.contains(document.activeElement) ? document.activeElement : null;
    [stale, urgent, paintedAt, budget] = [false, false, performance.now(), NEW_CARDS_PER_FRAME];
    showLanes(grouped);
    grid.style.setProperty("--tracks", head.show(cards, canvas.columns()));
    setAttr(grid, "data-lanes", Boolean(grouped[0]?.title));
    showIf(grid, cards.length);
    showIf(noMatch, !cards.length && state.agents.size);
    showIf(empty, !state.agents.size && state.status);
    for (const sid of views.keys()) if (!state.agents.has(sid)) views.delete(sid);
    // A node loses the focus when it moves, and may have moved out of sight.
    const keeper = focused?.isConnected ? focused : focused && grid.closest("[tabindex]");
    if (keeper instanceof HTMLElement && keeper !== document.activeElement) keeper.focus({ preventScroll: true });
    if (budget < 0) canvas.repaint();
  }

  return {
    node: el("section", { class: "agents", "aria-label": say.agents }, grid, empty, noMatch),
    render(changes) {
      stale ||= changes.agents.size > 0 || changes.tick;
      noteChoices(state.filter, state.configs.items, state.panel?.sid, state.link);
      // A request that is on its way to the screen goes first.
      const callShownAt = state.open ? (state.open.shownAt ?? Infinity) : 0;
      const stillUntil = pressed ? Infinity : Math.max(aimedAt + AIMING_MS, callShownAt + CALL_FIRST_MS);
      const due = Math.min(Math.max(paintedAt + PAUSE_MS, stillUntil), paintedAt + LONGEST_STILL_MS);
      if (urgent || (stale && reached(due))) paint();
    },
  };
}

/** The columns' titles, above all lanes. */
function createHead() {
  const headings = COLUMNS.map((name) => {
    const total = el("span", "count");
    const title = say.column[name];
    return { name, total, node: el("div", { class: "heading", title }, icon(name), el("h2", {}, title), total) };
  });
  const limit = el("span", "count clip");
  headings[COLUMNS.indexOf("working")]?.node.append(limit);
  const used = new Set();
  return {
    node: el("div", "column-titles", ...headings.map(({ node }) => node)),
    /** Returns the columns' widths. @param {Card[]} cards @param {Column[]} columns */
    show(cards, columns) {
      const wip = userConfig()?.wip_limit;
      const most = typeof wip === "number" ? wip : wip?.agents;
      setLabel(limit, most ? `· ${say.wipLimit(most)}` : "", say.wipLimitDetail);
      const widths = headings.map(({ name, node, total }) => {
        const count = cards.filter((card) => card.col === name).length;
        if (count) used.add(name);
        const folded = FOLDING.includes(name) && !used.has(name);
        setText(total, whole(count));
        node.classList.toggle("vacant", count === 0);
        showIf(node, columns.includes(name));
        node.classList.toggle("folded", folded);
        return node.hidden ? "" : folded ? "34px" : `minmax(var(--narrowest), ${name === "working" ? 1.15 : 1}fr)`;
      });
      return widths.join(" ");
    },
  };
}
