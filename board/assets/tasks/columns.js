// The tasks' cards, in a column for each status. They keep still for a pointer that is aiming at one.

/** @import { Row } from "../../page.js" */
/** @import { Task, TaskList, TaskStatus } from "../../tasks.js" */
import { button, el, keyedList, setAttr, setLabel, setText, showIf } from "../dom.js";
import { whole } from "../format.js";
import { icon } from "../icons.js";
import { projectName } from "../profiles.js";
import { createAlarm } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { moveAmongCards } from "../views/card-keys.js";
import { backlog, COLUMN_LENGTH, loadList, openTask } from "./backlog.js";
import { atRest, chipsOf, needsPerson, seconds, short, spent, stateOf, STATUS_ICONS } from "./words.js";

const AIMING_MS = 500;
const LONGEST_STILL_MS = 3000;
const MORE = 100;
const RANKS = { CRITICAL: 0, HIGH: 1, MEDIUM: 2, LOW: 3 };
/** Many backlogs never use these, so they take no room until they hold a card. */
const OPTIONAL = ["verify", "cancelled"];

export function createTaskColumns() {
  const columns = /** @type {TaskStatus[]} */ (Object.keys(STATUS_ICONS)).map(createColumn);
  const node = el("div", "task-columns", ...columns.map((column) => column.node));
  const reached = createAlarm();
  /** @type {TaskList | null} */
  let painted = null;
  let [aimedAt, paintedAt] = [-Infinity, -Infinity];
  node.addEventListener("pointermove", () => (aimedAt = performance.now()));
  moveAmongCards(node);

  return {
    node,
    /** @param {TaskList | null} list */
    show(list) {
      for (const title of node.querySelectorAll(".card-open")) {
        setAttr(title, "aria-expanded", title.getAttribute("data-task") === backlog.open?.id);
      }
      if (list === painted || !reached(Math.min(aimedAt + AIMING_MS, paintedAt + LONGEST_STILL_MS))) return;
      const focused = node.contains(document.activeElement) ? document.activeElement : null;
      [painted, paintedAt] = [list, performance.now()];
      for (const column of columns) column.show(list ?? { tasks: [], counts: {}, projects: [] });
      if (!focused || focused === document.activeElement) return;
      // The focus follows its task to another column.
      const moved = node.querySelector(`[data-task="${CSS.escape(focused.getAttribute("data-task") ?? "")}"]`);
      const keeper = moved ?? node.closest("[tabindex]");
      if (keeper instanceof HTMLElement) keeper.focus({ preventScroll: true });
    },
  };
}

/** In the order in which they will be claimed, or else the newest first. @param {Task} a @param {Task} b */
function inTurn(a, b) {
  const age = seconds(a.created_at) - seconds(b.created_at);
  return atRest(a) ? -age : RANKS[a.priority] - RANKS[b.priority] || age;
}

/** @param {TaskStatus} status */
function createColumn(status) {
  const title = say.tasks.statuses[status];
  const [total, list] = [el("span", "count"), el("ul")];
  const heading = el("div", "heading", icon(STATUS_ICONS[status]), el("h2", {}, title), total);
  const length = () => backlog.lengths[status] ?? COLUMN_LENGTH;
  const more = button({ class: "text-button", name: "more" }, () => {
    backlog.lengths[status] = length() + MORE;
    loadList();
  });
  const node = el("section", { class: "task-column", "data-column": `task-${status}`, "aria-label": title }, heading, list, more);
  const showCards = keyedList(list, (/** @type {Task} */ task) => task.id, createCard);
  let used = !OPTIONAL.includes(status);
  return {
    node,
    /** @param {TaskList} all */
    show({ tasks, counts }) {
      const cards = tasks.filter((task) => task.status === status).sort(inTurn);
      const count = counts[status] ?? 0;
      used ||= count > 0;
      showCards(cards.slice(0, length()));
      setText(total, whole(count));
      setText(more, say.tasks.more(count - list.childElementCount));
      showIf(more, count > list.childElementCount);
      showIf(node, used);
      node.classList.toggle("vacant", !count);
    },
  };
}

/** @param {Task} first @returns {Row<Task>} */
function createCard({ id }) {
  const title = button({ class: "card-open", "data-task": id }, () => openTask(id));
  const [project, cost, why, chips] = [el("span", "clip"), el("span", "cost card-elapsed"), el("p", "task-why"), el("div", "card-foot")];
  const node = el("li", "card", el("p", "card-top", project, cost), el("h3", {}, title), why, chips);
  node.addEventListener("click", ({ target }) => {
    if (target === title) return;
    title.focus({ preventScroll: true }); // It is where the panel gives the focus back.
    openTask(id);
  });
  return {
    node,
    update(task) {
      const mixed = !backlog.filter.project && (backlog.list?.projects.length ?? 0) > 1;
      setLabel(project, mixed ? projectName(task.project) : short(id), oneLine(task.project));
      setLabel(title, oneLine(task.title));
      setText(cost, spent(task.cost_eur));
      setLabel(why, stateOf(task));
      setAttr(node, "data-state", needsPerson(task) ? "waiting" : task.owner_role && !task.waiting ? "working" : null);
      chips.replaceChildren(...chipsOf(task));
      showIf(chips, chips.firstChild);
    },
  };
}
