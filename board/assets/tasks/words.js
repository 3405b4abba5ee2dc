// Tasks, in the words that several parts of the view share.

/** @import { Task, TaskStatus } from "../../tasks.js" */
/** @import { IconName } from "../icons.js" */
import { el } from "../dom.js";
import { costOf, when, wordFor } from "../format.js";
import { language, say } from "../strings.js";
import { oneLine, reveal } from "../text.js";
import { backlog } from "./backlog.js";

/** The columns, from left to right. @type {Record<TaskStatus, IconName>} */
export const STATUS_ICONS = {
  inbox: "queued",
  ready: "ready",
  doing: "working",
  review: "review",
  verify: "verify",
  landing: "branch",
  blocked: "needs",
  done: "done",
  cancelled: "denied",
};

/** The reasons for waiting that only a person can end. */
const PERSONAL = ["blocked", "landing", "request", "held"];

export const short = (/** @type {string | null} */ id) => oneLine(id ?? "").slice(0, 8);
export const seconds = (/** @type {string} */ time) => Date.parse(time) / 1000;
export const needsPerson = (/** @type {Task} */ task) => PERSONAL.includes(task.waiting_for ?? "");
export const atRest = (/** @type {Task} */ { status }) => ["blocked", "done", "cancelled"].includes(status);
export const roleName = (/** @type {string} */ role) => wordFor(say.tasks.roles, role);
export const spent = (/** @type {number} */ cost) => costOf({ tokens: cost, cost_eur: cost, estimated: false });

/** @param {number} bytes */
export function sizeOf(bytes) {
  const [unit, amount] = bytes < 1e3 ? ["byte", bytes] : bytes < 1e6 ? ["kilobyte", bytes / 1e3] : ["megabyte", bytes / 1e6];
  const unitDisplay = unit === "byte" ? "long" : "short";
  return new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay, maximumFractionDigits: 1 }).format(amount);
}

/** Why a task waits, or else who is at work on it. @param {Task} task */
export function stateOf({ waiting, waiting_for: cause = "", blocked_reason: reason, owner_role: role, schedule }) {
  if (cause === "blocked") return oneLine((reason ?? "").replace(/ \[category=\w+ attempts=\d+\]$/, ""), 2000); // Runs has those.
  if (cause === "retry") return say.tasks.retriesAt(when(seconds(schedule.not_before ?? "")));
  if (cause === "dependencies") {
    const unmet = schedule.unmet ?? [];
    const only = unmet.length === 1 && backlog.list?.tasks.find(({ id }) => id === unmet[0]);
    return only ? say.tasks.waitsFor(oneLine(only.title, 80)) : say.tasks.waitsForSeveral(unmet.length);
  }
  if (waiting) return Object.hasOwn(say.tasks.causes, cause) ? wordFor(say.tasks.causes, cause) : oneLine(waiting);
  return role ? wordFor(say.tasks.doing, role) : "";
}

export function simulatedChip() {
  return el("span", { class: "chip chip-accent", title: say.tasks.simulatedDetail }, say.tasks.simulated);
}

/** What is special about a task, as chips. @param {Task} task */
export function chipsOf({ priority, schedule, status, landed_commit: landed, worktree_branch: branch }) {
  const claim = backlog.crew.claims.find(({ id }) => id === schedule.run);
  return [
    priority !== "MEDIUM" && el("span", priority === "CRITICAL" ? "chip chip-bad" : "chip", say.tasks.priorities[priority]),
    status === "done" && branch && !landed && el("span", "chip", say.tasks.notLanded),
    (schedule.simulated || claim?.backend_type === "scripted") && simulatedChip(),
  ].filter((chip) => chip instanceof Element);
}

/** A text in full, with its line breaks, and with nothing invisible in it. @param {string} text */
export function prose(text, className = "") {
  const node = el("p", `prose ${className}`);
  for (const piece of reveal(text.replaceAll("\r\n", "\n"))) {
    node.append(piece.hidden ? el("span", "invisible", piece.text) : piece.text);
  }
  return node;
}

/**
 * Returns a function that fills parent anew only when what it is given reads differently. Each fetch brings new
 * objects, and a selection or an open fold should outlast that.
 * @template T
 * @param {Element} parent @param {(value: T) => (Node | string)[]} draw
 */
export function whenDifferent(parent, draw) {
  let last = "";
  return (/** @type {T} */ value) => {
    const text = JSON.stringify(value);
    if (text !== last) parent.replaceChildren(...draw(value));
    last = text;
  };
}
