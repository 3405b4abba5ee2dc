// The list of waiting requests, oldest first.

/** @import { Row } from "../../page.js" */
/** @import { Request } from "../../types.js" */
import { el, keyedList, setAttr, setLabel, setText, showIf, whenChanged } from "../dom.js";
import { asker, gist, isFileTool, outcomeOf, timeLeft } from "../format.js";
import { icon, setIcon } from "../icons.js";
import { move, select } from "../inbox.js";
import { togglePick } from "../picks.js";
import { awaited } from "../rights.js";
import { redraw, state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { createMachineLabel } from "./fact.js";

/** @param {string} id */
const rowID = (id) => `request-${id}`;

export function createQueue() {
  const node = el("ul", {
    class: "queue",
    role: "listbox",
    "aria-multiselectable": "true",
    tabindex: "0",
    "aria-label": say.queue,
  });
  const show = keyedList(node, (request) => request.req_id, createRow);
  /** @type {Request[]} */
  let listed = [];
  let pointedAt = false;

  node.addEventListener("pointerenter", () => (pointedAt = true));
  node.addEventListener("pointerleave", () => {
    pointedAt = false;
    redraw();
  });
  node.addEventListener("keydown", (event) => {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    move(event.key === "ArrowDown" ? 1 : -1);
  });

  const pointTo = whenChanged((/** @type {string | undefined} */ id) => {
    setAttr(node, "aria-activedescendant", id ? rowID(id) : null);
    if (id && !pointedAt) document.getElementById(rowID(id))?.scrollIntoView({ block: "nearest" });
  });

  return {
    node,
    focus: () => node.focus(),
    render() {
      const open = state.open?.request;
      /** @type {Map<string, Request>} */
      const rows = new Map();
      // A settled row keeps its space while it is open, and until the pointer leaves the list.
      for (const { req_id } of listed) {
        const held = req_id === open?.req_id ? open : pointedAt && state.settled.get(req_id);
        const request = state.pending.get(req_id) ?? held;
        if (request) rows.set(req_id, request);
      }
      for (const [id, request] of state.pending) rows.set(id, request);
      listed = [...rows.values()];
      show(listed);
      pointTo(open?.req_id);
    },
  };
}

/** @param {Request} first @returns {Row<Request>} */
function createRow({ req_id, tool, destructive, machine }) {
  const kind = /^(Bash|Monitor)$/.test(tool) ? "terminal" : isFileTool(tool) ? "file" : "tool";
  const symbol = icon(kind);
  const what = el("span", "clip mono");
  const [who, where] = [el("span", "clip"), createMachineLabel()];
  const turn = el("span", "row-awaited");
  const left = el("span", "row-left");
  const danger = el("span", "row-danger", say.destructive);
  const title = el("span", "row-what", el("b", "clip", oneLine(tool)), what);
  const box = el("span", { class: "row-box live-only needs-decide", title: say.keys.pick }, icon("check"));
  const [origin, marks] = [el("span", "row-who", where.node, who), el("span", "row-marks", turn, danger)];
  const node = el("li", { id: rowID(req_id), class: "row", role: "option" }, box, symbol, title, left, origin, marks);
  showIf(danger, destructive);
  where.set(machine);
  node.addEventListener("click", ({ target, ctrlKey, metaKey }) => {
    if (ctrlKey || metaKey || (target instanceof Node && box.contains(target))) togglePick(req_id);
    else select(req_id);
  });

  const describe = whenChanged((/** @type {Request} */ request, /** @type {string} */ askedBy) => {
    const outcome = request.status === "pending" ? null : outcomeOf(request);
    setText(what, gist(request));
    setText(who, askedBy);
    setIcon(symbol, outcome?.icon ?? (destructive ? "warning" : kind));
    setAttr(node, "aria-disabled", outcome ? true : null);
    if (outcome) setText(left, outcome.text);
  });

  return {
    node,
    update(request) {
      describe(request, asker(request));
      const whom = awaited(request);
      setLabel(turn, whom?.short ?? "", whom?.mark ?? "");
      showIf(turn, whom);
      setAttr(node, "aria-selected", state.open?.request.req_id === req_id);
      setAttr(node, "aria-checked", state.picked.size ? state.picked.has(req_id) : null);
      const time = request.status === "pending" ? timeLeft(request) : null;
      if (time) setText(left, time.text);
      left.classList.toggle("short", Boolean(time?.short));
    },
  };
}
