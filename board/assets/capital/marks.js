// Drawing a chart. Every place is a percentage, so a chart fits any width with no script and its text keeps its size.

/** @import { Chart, Datum, Ink } from "../../capital.js" */
import { el } from "../dom.js";
import { axisFor, written } from "./measures.js";

/** As many dates as fit under a chart on a phone. */
const DATES = 4;
const WIDEST_COLUMN = 9;
const ROUNDING = 1e-9;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {number} n */
const pc = (n) => `${n.toFixed(3)}%`;

/** The second and third series of a chart have a texture as well as a colour. @type {Ink[]} */
const TEXTURED = ["local", "denied", "person", "unclassed"];

/** The textures, which the page must hold once. */
export function textures() {
  const patterns = TEXTURED.map((ink) =>
    svg(
      "pattern",
      { id: `ink-${ink}`, width: 5, height: 5, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
      svg("rect", { "data-ink": ink, class: "ink", width: 5, height: 5 }),
      ink === "unclassed"
        ? svg("circle", { class: "texture", cx: 2.5, cy: 2.5, r: 1.2 })
        : svg("rect", { class: "texture", width: 1.6, height: 5 }),
    ),
  );
  return svg("svg", { class: "unseen", "aria-hidden": "true" }, svg("defs", {}, ...patterns));
}

/** @param {Ink} ink @param {Record<string, string | number>} box */
function block(ink, box) {
  const fill = TEXTURED.includes(ink) ? `url(#ink-${ink})` : "var(--ink)";
  return svg("rect", { ...box, fill, "data-ink": ink });
}

/** @param {Ink} ink */
export const swatch = (ink) =>
  svg("svg", { class: "swatch", "aria-hidden": "true" }, block(ink, { width: 11, height: 11, rx: 2 }));

/** Where each series of a datum starts and ends. @param {Chart} chart @param {Datum} datum */
function spans({ series, overlaid, whole }, { totals }) {
  let end = 0;
  const parts = series.flatMap(({ ink, field }) => {
    const from = overlaid ? 0 : end;
    end = from + (totals[field] ?? 0);
    return end > from ? [{ ink, from, to: end }] : [];
  });
  const all = (whole && totals[whole]) || 0;
  return all > end * (1 + ROUNDING) ? parts.concat({ ink: "unclassed", from: end, to: all }) : parts;
}

/** @param {Chart} chart @param {Datum[]} data */
function axisOf(chart, data) {
  return axisFor(chart.measure, Math.max(0, ...data.flatMap((datum) => spans(chart, datum).map(({ to }) => to))));
}

/** Columns or a line, over time. Each datum is a node of the class "slot". @param {Chart} chart @param {Datum[]} data */
export function drawOverTime(chart, data) {
  const { place, ticks } = axisOf(chart, data);
  const pitch = 100 / data.length;
  const width = Math.min(pitch * 0.72, WIDEST_COLUMN);
  const middle = (/** @type {number} */ i) => (i + 0.5) * pitch;

  /** @param {Datum} datum @param {number} i */
  const column = (datum, i) =>
    spans(chart, datum).map(({ ink, from, to }) =>
      block(ink, {
        x: pc(middle(i) - width / 2),
        y: pc(100 - place(to)),
        width: pc(width),
        height: pc(place(to - from)),
      }),
    );
  /** A day with no value leaves a gap in the line. @param {Datum} datum @param {number} i */
  const point = ({ totals }, i) =>
    chart.series.flatMap(({ ink, field }) => {
      const [value, next] = [totals[field], data[i + 1]?.totals[field] ?? null];
      if (value === null) return [];
      const [x, y] = [pc(middle(i)), pc(100 - place(value))];
      const dot = svg("circle", { class: "ink", "data-ink": ink, cx: x, cy: y, r: data.length > 45 ? 1.8 : 2.6 });
      if (next === null) return [dot];
      const end = { x2: pc(middle(i + 1)), y2: pc(100 - place(next)) };
      return [svg("line", { class: "trend", "data-ink": ink, x1: x, y1: y, ...end }), dot];
    });

  const grid = ticks.flatMap(({ at, label }) => [
    svg("line", { class: at ? "gridline" : "gridline base", x2: "100%", y1: pc(100 - at), y2: pc(100 - at) }),
    svg("text", { x: -8, y: pc(100 - at), dy: 4, "text-anchor": "end" }, label),
  ]);
  const every = Math.ceil(data.length / DATES);
  const dates = data.flatMap(({ tick }, i) =>
    i % every === Math.floor((every - 1) / 2)
      ? [
          svg("svg", { x: pc(middle(i)), y: "100%" }, svg("line", { class: "gridline base", y2: 4 })),
          svg("text", { x: pc(middle(i)), y: "100%", dy: 17, "text-anchor": "middle" }, tick),
        ]
      : [],
  );
  const slots = data.map((_, i) => svg("rect", { class: "slot", x: pc(i * pitch), width: pc(pitch), height: "100%" }));
  const marks = svg("g", { class: "marks" }, ...data.flatMap(chart.shape === "line" ? point : column));
  return el("div", "over-time", svg("svg", {}, ...slots, svg("g", { class: "marks" }, ...grid, ...dates), marks));
}

/** A bar for each name, each in a node of the class "slot". @param {Chart} chart @param {Datum[]} data */
export function drawBars(chart, data) {
  const { place, ticks } = axisOf(chart, data);
  const rows = data.map((datum) => {
    const grid = ticks.map(({ at }) =>
      svg("line", { class: at ? "gridline" : "gridline base", x1: pc(at), x2: pc(at), y2: "100%" }),
    );
    const blocks = spans(chart, datum).map(({ ink, from, to }) =>
      block(ink, { x: pc(place(from)), width: pc(place(to - from)), y: "24%", height: "52%" }),
    );
    const values = (chart.beside ?? []).map((field) => written(chart.measure, datum.totals[field]));
    return el(
      "div",
      "slot",
      el("span", "clip", datum.label),
      svg("svg", {}, ...grid, ...blocks),
      el("span", "bar-value", values.join(" / ")),
    );
  });
  const spaced = ticks.filter((_, i) => ticks.length < 5 || i % 2 === 0);
  const labels = spaced.map(({ at, label }) => svg("text", { x: pc(at), y: 15, "text-anchor": "middle" }, label));
  return el("div", "bars", ...rows, svg("svg", { class: "bars-axis" }, ...labels));
}
