// Line icons on a 16-unit grid. They are decoration: a word always goes with one.

import { setAttr } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2z";

const PATHS = {
  queued: RING,
  ready: RING,
  verify: `${RING}M5.5 6.8h5M5.5 9.2h5`,
  capped: `${RING}M6.5 6v4M9.5 6v4`,
  working: `${RING}M8 5a3 3 0 0 1 0 6zM9.3 6v4`,
  needs: `${RING}M8 5v3.4M8 10.9v.1`,
  review: `${RING}M8 6.3a1.7 1.7 0 1 0 0 3.4 1.7 1.7 0 0 0 0-3.4z`,
  done: `${RING}M5.5 8.2l1.8 1.8 3.2-3.7`,
  denied: `${RING}M6 6l4 4M10 6l-4 4`,
  clock: `${RING}M8 5v3l2 1.3`,
  withdrawn: `${RING}M5.5 8h5`,
  help: `${RING}M6.4 6.5a1.6 1.6 0 1 1 2.4 1.4c-.5.3-.8.5-.8 1M8 11v.1`,
  warning: "M8 2.3l6.2 11H1.8zM8 6.6v3M8 11.4v.1",
  terminal: "M3 4.5L6.5 8 3 11.5M8.5 12H13",
  file: "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5",
  tool: "M8 2l5.3 3v6L8 14l-5.3-3V5zM2.7 5L8 8l5.3-3M8 8v6",
  child: "M4 3v4.5a2 2 0 0 0 2 2h6.5M10 7l2.5 2.5L10 12",
  inbox: "M2 9l1.8-5.5h8.4L14 9v3.5H2zM2 9h3.5l.8 1.5h3.4l.8-1.5H14",
  key: "M5.5 8a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM7.3 8.7L13 3M11 5l1.8 1.8",
  person: "M8 2.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM3 13.5c0-2.2 2-3.7 5-3.7s5 1.5 5 3.7",
  machine: "M3 3.5h10v7H3zM1.5 13h13",
  folder: "M2 3.5h4L7.5 5H14v7.5H2z",
  branch:
    "M5 5.5v5M5 2.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3zM5 10.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3zM11.5 4a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3zM11.5 7c0 2.5-6.5 1-6.5 3.5",
  halt: "M5.5 2h5L14 5.5v5L10.5 14h-5L2 10.5v-5zM5.5 8h5",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  resume: "M5 3.2l7.5 4.8L5 12.8z",
  stop: "M4 4h8v8H4z",
  archive: "M2 3h12v3H2zM3 6v7h10V6M6.5 8.8h3",
  rows: "M2.5 4h11M2.5 8h11M2.5 12h11",
  check: "M3.5 8.5l3 3 6-7",
  menu: "M3 8h.5M7.75 8h.5M12.5 8h.5",
  expand: "M9.5 3H13v3.5M13 3L9.3 6.7M6.5 13H3V9.5M3 13l3.7-3.7",
  close: "M4 4l8 8M12 4l-8 8",
  first: "M11.5 4l-4 4 4 4M4.5 4v8",
  previous: "M10 4L6 8l4 4",
  next: "M6 4l4 4-4 4",
  last: "M4.5 4l4 4-4 4M11.5 4v8",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.append(document.createElementNS(SVG, "path"));
  setIcon(svg, name);
  return svg;
}

/** @param {SVGElement} svg @param {IconName} name */
export function setIcon(svg, name) {
  setAttr(svg, "class", `icon icon-${name}`);
  if (svg.firstElementChild) setAttr(svg.firstElementChild, "d", PATHS[name]);
}
