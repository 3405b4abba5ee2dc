// Which charts there are, and the frame around each: its definition, its legend and its table.

/** @import { Capital, Chart, Datum, NamedTotals } from "../../capital.js" */
import { button, el, setAttr, setText, showIf } from "../dom.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { swatch } from "./marks.js";
import { DAY_MS, dayName, dayRange, measures, written } from "./measures.js";
import { columnsOf, createPlot } from "./plot.js";
import { createTable } from "./table.js";

const { money, count, share, time } = measures;
const words = say.capital;
const MOST_BARS = 7;

/** @param {Capital} capital @returns {Datum[]} */
function days({ series, step_days: step, from, to }) {
  const years = Date.parse(to) - Date.parse(from) > 366 * DAY_MS;
  return series.map((totals) => {
    const first = Date.parse(totals.day);
    const last = Math.min(first + (step - 1) * DAY_MS, Date.parse(to));
    return { label: dayRange(first, last), tick: dayName(first, years), totals };
  });
}

/** @param {NamedTotals[]} rows @param {string} nameless @returns {Datum[]} */
function named(rows, nameless) {
  return rows.map((totals) => {
    const label = totals.name === "(others)" ? words.others : oneLine(totals.name, 120) || nameless;
    return { label, tick: label, totals };
  });
}

/** @satisfies {Partial<Chart>} */
const COST = {
  measure: money,
  series: [
    { field: "foundational_eur", ink: "main" },
    { field: "local_eur", ink: "local" },
  ],
  whole: "cost_eur",
  also: [
    { field: "cost_eur", measure: money },
    { field: "estimated_eur", measure: money },
  ],
  beside: ["cost_eur"],
};

/** @satisfies {Partial<Chart>} */
const BY_UNIT = { shape: "bars", by: words.unit, data: ({ units }) => named(units, say.noUnit), measure: count };

/** @satisfies {Partial<Chart>} */
const DAILY = { shape: "columns", by: words.day, data: days };

/** @type {Chart[]} */
export const CHARTS = [
  { name: "cost", ...DAILY, ...COST },
  { name: "models", ...COST, shape: "bars", by: words.model, data: ({ models }) => named(models, words.noModel) },
  {
    name: "deployments",
    ...COST,
    shape: "bars",
    by: words.deployment,
    data: ({ chains }) =>
      named(
        chains.toSorted((a, b) => b.cost_eur - a.cost_eur),
        "",
      ),
    fleetOnly: true,
  },
  {
    name: "perTask",
    ...DAILY,
    shape: "line",
    measure: money,
    series: [{ field: "cost_per_task_eur", ink: "main" }],
    also: [{ field: "tasks", measure: count }],
    needs: "tasks",
  },
  {
    name: "tokens",
    ...DAILY,
    measure: count,
    series: [
      { field: "foundational_tokens", ink: "main" },
      { field: "local_tokens", ink: "local" },
    ],
    also: [{ field: "local_share", measure: share }],
    needs: "tokens",
  },
  {
    name: "prompts",
    ...DAILY,
    measure: count,
    series: [
      { field: "calls", ink: "quiet" },
      { field: "prompts", ink: "person" },
    ],
    overlaid: true,
    also: [{ field: "prompt_share", measure: share }],
    needs: "calls",
  },
  {
    name: "waiting",
    ...DAILY,
    measure: time,
    series: [{ field: "waited_seconds", ink: "wait" }],
    also: [
      { field: "waits", measure: count },
      { field: "mean_wait_seconds", measure: time },
    ],
    needs: "waits",
  },
  {
    name: "human",
    ...BY_UNIT,
    series: [
      { field: "human_allowed", ink: "allowed" },
      { field: "human_denied", ink: "denied" },
    ],
    also: [{ field: "allow_share", measure: share }],
    beside: ["human_allowed", "human_denied"],
  },
  {
    name: "automatic",
    ...BY_UNIT,
    series: [
      { field: "auto_allowed", ink: "allowed" },
      { field: "auto_denied", ink: "denied" },
    ],
    also: [],
    beside: ["auto_allowed", "auto_denied"],
    needs: "calls",
  },
  {
    name: "coverage",
    ...DAILY,
    shape: "line",
    measure: share,
    series: [{ field: "coverage", ink: "main" }],
    also: [{ field: "with_payload", measure: count }],
  },
];

/** @param {Chart} chart */
export function createChart(chart) {
  const { title, means, none } = words.charts[chart.name];
  const [plot, table] = [createPlot(title), createTable(title)];
  const [legend, note, empty] = [el("ul", "chart-key"), el("p", "chart-note"), el("p", "chart-empty", none)];
  const toggle = button({ class: "text-button", name: "table", "aria-label": words.tableOf(title) }, flip, words.table);
  const heading = el("header", {}, el("h3", {}, title), toggle, el("p", {}, means));
  const parts = [heading, legend, plot.node, table.node, empty, note];
  const node = el("section", { class: "chart", "data-chart": chart.name }, ...parts);
  let [asTable, hasData, leftOut, partial, shown] = [false, false, 0, false, ""];

  function flip() {
    asTable = !asTable;
    arrange();
  }

  function arrange() {
    setAttr(toggle, "aria-pressed", asTable);
    showIf(toggle, hasData);
    showIf(plot.node, hasData && !asTable);
    showIf(legend, hasData && !asTable && legend.childElementCount > 1);
    showIf(table.node, hasData && asTable);
    showIf(empty, !hasData);
    setText(note, [leftOut > 0 && !asTable && words.more(leftOut), partial && words.partial].filter(Boolean).join(" "));
  }

  return {
    node,
    /** @param {Capital} capital */
    show(capital) {
      showIf(node, !chart.fleetOnly || capital.scope === "fleet");
      const { series } = chart;
      const unclassed = chart.whole && capital.missing.includes("tokens");
      // On a line zero is a value. A bar with no length still belongs to a model that costs nothing.
      const counts = (/** @type {Datum} */ { totals }) =>
        series.some(({ field }) => (chart.shape === "line" ? totals[field] !== null : totals[field])) ||
        (chart.whole && (totals[chart.whole] || totals.local_tokens || totals.foundational_tokens));
      const data = chart.shape === "bars" ? chart.data(capital).filter(counts) : chart.data(capital);
      const drawn = chart.shape === "bars" ? data.slice(0, MOST_BARS) : data;
      [hasData, leftOut] = [data.some(counts), data.length - drawn.length];
      partial = capital.missing.some((figure) => figure === chart.needs);
      const text = JSON.stringify([data, unclassed]);
      if (text !== shown) {
        shown = text;
        const columns = columnsOf(chart);
        legend.replaceChildren(...series.map(({ ink, field }) => el("li", {}, swatch(ink), words.fields[field])));
        if (unclassed) legend.append(el("li", {}, swatch("unclassed"), words.noClass));
        plot.show(chart, drawn);
        table.show(
          [chart.by, ...columns.map(({ field }) => words.fields[field])],
          (chart.shape === "bars" ? data : data.toReversed()).map(({ label, totals }) => [
            label,
            ...columns.map(({ field, measure }) => written(measure, totals[field])),
          ]),
        );
      }
      arrange();
    },
  };
}
