// A chart that the pointer and the arrow keys can read. To a screen reader it is a slider over its data.

/** @import { Chart, Datum } from "../../capital.js" */
import { el, setAttr, showIf } from "../dom.js";
import { say } from "../strings.js";
import { drawBars, drawOverTime, swatch } from "./marks.js";
import { written } from "./measures.js";

/** @type {Record<string, number>} */
const MOVES = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };

/** Every figure that a chart gives for each datum. @param {Chart} chart */
export const columnsOf = ({ series, measure, also }) => [
  ...series.map((one) => ({ ...one, measure })),
  ...also.map((one) => ({ ...one, ink: null })),
];

/** @param {string} title */
export function createPlot(title) {
  const drawing = el("div", { "aria-hidden": "true" });
  const tip = el("div", { class: "tip", "aria-hidden": "true", hidden: "hidden" });
  const attributes = { class: "plot", tabindex: "0", role: "slider", "aria-label": title, "aria-valuemin": "1" };
  const node = el("div", attributes, drawing, tip);
  /** @type {{chart: Chart, data: Datum[], slots: Element[]} | null} */
  let drawn = null;
  let at = 0;

  /** @param {number} index @param {boolean} shown */
  function point(index, shown) {
    if (!drawn) return;
    const { chart, data, slots } = drawn;
    at = Math.max(0, Math.min(index, data.length - 1));
    const [datum, slot] = [data[at], slots[at]];
    if (!datum || !slot) return;
    const lines = columnsOf(chart).map((column) => ({
      name: say.capital.fields[column.field],
      value: written(column.measure, datum.totals[column.field]),
      key: column.ink ? swatch(column.ink) : el("span"),
    }));
    setAttr(node, "aria-valuenow", String(at + 1));
    setAttr(node, "aria-valuetext", [datum.label, ...lines.map(({ name, value }) => `${name}: ${value}`)].join("; "));
    for (const each of slots) each.classList.toggle("pointed", shown && each === slot);
    tip.replaceChildren(
      el("b", {}, datum.label),
      ...lines.flatMap(({ key, name, value }) => [key, el("span", {}, name), el("span", "tip-value", value)]),
    );
    showIf(tip, shown);
    if (shown) placeTip(slot, chart.shape === "bars");
  }

  /** Beside its column or under its bar, and inside the chart's width. @param {Element} slot @param {boolean} under */
  function placeTip(slot, under) {
    const [frame, box] = [node.getBoundingClientRect(), slot.getBoundingClientRect()];
    const room = frame.width - tip.offsetWidth;
    const after = box.right - frame.left + 8;
    const left = under ? room : after <= room ? after : box.left - frame.left - 8 - tip.offsetWidth;
    tip.style.translate = `${Math.max(0, left)}px ${under ? box.bottom - frame.top + 2 : 0}px`;
  }

  /** @param {PointerEvent} event */
  function follow({ target }) {
    const index = drawn?.slots.findIndex((slot) => target instanceof Node && slot.contains(target)) ?? -1;
    if (index >= 0 && (index !== at || tip.hidden)) point(index, true);
  }
  node.addEventListener("pointermove", follow);
  node.addEventListener("pointerdown", follow);
  node.addEventListener("pointerleave", () => point(at, document.activeElement === node));
  node.addEventListener("focus", () => point(at, true));
  node.addEventListener("blur", () => point(at, false));
  node.addEventListener("keydown", (event) => {
    const move = MOVES[event.key];
    if (event.key === "Escape") point(at, false);
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    point(at + move, true);
  });

  return {
    node,
    /** The cursor starts at the latest day or the first bar, and stays where it is as figures change. @param {Chart} chart @param {Datum[]} data */
    show(chart, data) {
      const bars = chart.shape === "bars";
      if (drawn?.data.length !== data.length) at = bars ? 0 : data.length - 1;
      drawing.replaceChildren((bars ? drawBars : drawOverTime)(chart, data));
      drawn = { chart, data, slots: [...drawing.querySelectorAll(".slot")] };
      setAttr(node, "aria-valuemax", String(data.length));
      point(at, !tip.hidden);
    },
  };
}
