// What the page knows of the tasks. The stream only names those that have changed, so what is on screen is fetched
// again: the top of each column, and the open task. The rest of a long backlog stays in the broker, which searches it.

/** @import { News } from "../../types.js" */
/** @import { Backlog, Task, TaskList } from "../../tasks.js" */
import { api, explain } from "../api.js";
import { may, whyNot } from "../rights.js";
import { redraw, set, state, toast } from "../store.js";

export const COLUMN_LENGTH = 30;
const LEAST_REST_MS = 150;
/** A run's id is its agent's session id, and has a fixed ending. See backlog.RunOf. */
const RUN_SESSION = /^[\da-f-]{24}a6e47b0a2d0\d/;

/** @returns {Backlog} */
const blank = () => ({
  list: null,
  crew: { workers: [], claims: [] },
  error: "",
  standing: 0,
  filter: { q: "", project: "" },
  lengths: {},
  open: null,
});

export const backlog = blank();

/** The tasks that were asked for by id, as dependencies are. @type {Map<string, Task>} */
const relatives = new Map();
/** Those of them that are up to date, or on their way. @type {Set<string>} */
const asked = new Set();
/** Where the focus was before the panel took it. @type {Element | null} */
let opener = null;
let [listTurn, openTurn] = [0, 0];

export const inSight = () => state.view === "tasks" && !document.hidden;

/** The session of an agent that works on a task, or else "". @param {string} sid */
export const taskSession = (sid) => RUN_SESSION.exec(sid)?.[0] ?? "";

/** @param {TaskList} list */
const standingIn = ({ counts }) => (counts.blocked ?? 0) + (counts.landing ?? 0);

export async function loadList() {
  const turn = ++listTurn;
  const { q, project } = backlog.filter;
  const limit = Math.max(COLUMN_LENGTH, ...Object.values(backlog.lengths));
  const shown = inSight();
  try {
    const [list, crew, all] = await Promise.all([
      shown ? api.tasks({ q, project, limit }) : backlog.list,
      shown ? api.crew(project) : backlog.crew,
      shown && !q && !project ? null : api.tasks({ limit: 0 }),
    ]);
    const counted = all ?? list;
    if (turn === listTurn) Object.assign(backlog, { list, crew, standing: counted ? standingIn(counted) : 0, error: "" });
  } catch (error) {
    if (turn === listTurn) backlog.error = explain(error);
  }
  redraw();
}

export async function loadOpen() {
  const { open } = backlog;
  if (!open) return;
  const turn = ++openTurn;
  try {
    const detail = await api.task(open.id);
    const events = open.section === "history" ? await api.taskEvents(detail.task.id) : open.events;
    if (turn === openTurn) Object.assign(open, { id: detail.task.id, detail, events, error: "" });
  } catch (error) {
    if (turn === openTurn) open.error = explain(error);
  }
  redraw();
}

/**
 * Returns load, made to run once at a time and to rest twice as long as it took, however often it is asked to.
 * @param {() => Promise<void>} load
 */
export function paced(load) {
  let [busy, due] = [false, false];
  return async () => {
    due = true;
    if (busy) return;
    for (busy = true; due; ) {
      due = false;
      const start = performance.now();
      if (state.link === "live" && may("oversee")) await load();
      await new Promise((resume) => setTimeout(resume, Math.max(LEAST_REST_MS, 2 * (performance.now() - start))));
    }
    busy = false;
  };
}

const [followList, followOpen] = [paced(loadList), paced(loadOpen)];

export function refreshTasks() {
  followList();
  if (inSight()) followOpen();
}

/** @param {News} news @param {boolean} snapshot */
export function noticeTasks({ tasks, agents, requests }, snapshot) {
  if (snapshot) asked.clear();
  for (const id of tasks ?? []) asked.delete(id);
  // A run's agent that asks, or is held, is a reason for its task to wait.
  const runChanged = inSight() && [...(agents ?? []), ...(requests ?? [])].some(({ sid }) => taskSession(sid));
  if (snapshot || tasks?.length || runChanged) refreshTasks();
}

export function forgetTasks() {
  listTurn++;
  Object.assign(backlog, blank());
  relatives.clear();
  asked.clear();
}

/** Returns a task if it is known, and otherwise has it fetched. @param {string} id */
export function taskById(id) {
  const listed = backlog.list?.tasks.find((task) => task.id === id);
  if (!listed && !asked.has(id) && state.link === "live") {
    asked.add(id);
    api.task(id).then(
      ({ task }) => (relatives.set(id, task), redraw()),
      () => {}, // It is then shown by its id.
    );
  }
  return listed ?? relatives.get(id);
}

/** @param {Partial<Backlog["filter"]>} fields */
export function filterTasks(fields) {
  Object.assign(backlog, { filter: { ...backlog.filter, ...fields }, lengths: {} });
  listTurn++;
  followList();
}

/** @param {string} id a task's, or the sid of one of its agents */
export function openTask(id) {
  if (!may("oversee")) return toast(whyNot("oversee"), true);
  if (!taskHasFocus()) opener = document.activeElement;
  backlog.open = { id: taskSession(id) || id, section: "overview", detail: null, events: [], error: "" };
  set({ view: "tasks", pane: "view", expanded: false, panel: null });
  loadOpen();
  followList();
}

/** Opens the task that a link or a notification names. @param {string} id */
export function followTask(id) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  openTask(id);
}

export function closeTask() {
  const view = document.querySelector("[data-view=tasks]");
  const hadFocus = taskHasFocus();
  backlog.open = null;
  redraw();
  if (!hadFocus) return;
  requestAnimationFrame(() => {
    const to = view?.contains(opener) ? opener : view;
    if (to instanceof HTMLElement) to.focus();
  });
}

export function taskIsShown() {
  return Boolean(backlog.open) && state.view === "tasks" && !state.panel && !state.expanded;
}

/** As in an agent's panel, the focus falls to the body when its button goes. */
export function taskHasFocus() {
  const focused = document.activeElement;
  const inPanel = focused === document.body ? state.pane === "view" : focused?.closest("[data-view=tasks]");
  return taskIsShown() && Boolean(inPanel);
}
