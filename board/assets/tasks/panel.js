// One task in full, over the columns: what it waits for, what can be done to it, and a tab for each side of it.

/** @import { Detail, OpenTask, Section, Task } from "../../tasks.js" */
/** @import { Shortcut } from "../keys.js" */
import { button, el, setAttr, setText, showIf, whenChanged } from "../dom.js";
import { icon, setIcon } from "../icons.js";
import { select } from "../inbox.js";
import { redraw, state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { ACTIONS } from "./actions.js";
import { backlog, closeTask, loadOpen, taskHasFocus } from "./backlog.js";
import { createDiff } from "./diff.js";
import { createSaved } from "./files.js";
import { createOverview } from "./overview.js";
import { createHistory, createRuns } from "./runs.js";
import { chipsOf, needsPerson, stateOf, STATUS_ICONS } from "./words.js";

/** @type {{name: keyof typeof say.tasks.sections, create: () => Section, count?: (detail: Detail) => number}[]} */
const SECTIONS = [
  { name: "overview", create: createOverview },
  { name: "diff", create: createDiff },
  { name: "runs", create: createRuns, count: ({ runs }) => runs.length },
  { name: "saved", create: createSaved, count: ({ files }) => files.filter(({ kind }) => kind === "saved").length },
  { name: "history", create: createHistory },
];

export function createTaskPanel() {
  const title = el("h2", { id: "task-title" });
  const close = button({ class: "quiet", name: "close", "aria-label": say.close, title: say.close }, closeTask, icon("close"));
  const [symbol, column, chips, why] = [icon("queued"), el("span"), el("span", "chips"), el("p", "task-why")];
  const answer = button({ class: "chip chip-warn", name: "answer" }, showRequest, say.showRequest);
  const controls = ACTIONS.map(createControl);
  const error = el("p", { class: "problem", role: "alert" });
  const body = el("div", { class: "panel-body", tabindex: "0", role: "group", "aria-labelledby": "task-title" });
  const tabs = SECTIONS.map(({ name, count }) => {
    const total = el("span", "count");
    return { name, count, total, node: button({ name }, () => turnTo(name), say.tasks.sections[name], total) };
  });
  const head = el(
    "div",
    "task-head",
    el("div", "panel-status", el("span", "decision-verdict", symbol, column), chips, why, answer),
    el("div", "task-controls needs-steer", ...controls.map((control) => control.node)),
    el("nav", { class: "tabs", "aria-label": say.tasks.task }, ...tabs.map((tab) => tab.node)),
  );
  const node = el("aside", { class: "panel task-panel", "aria-labelledby": "task-title" }, el("header", {}, title, close), head, body);
  /** @type {Section | undefined} */
  let section;

  /** @param {string} name */
  function turnTo(name) {
    if (backlog.open) backlog.open.section = name;
    loadOpen();
    redraw();
  }

  /** @param {number} by */
  function step(by) {
    const at = SECTIONS.findIndex(({ name }) => name === backlog.open?.section);
    turnTo(SECTIONS.at((at + by) % SECTIONS.length)?.name ?? "");
  }

  const enter = whenChanged((/** @type {OpenTask | null} */ open, /** @type {string | undefined} */ name) => {
    section = SECTIONS.find((each) => each.name === name)?.create();
    body.replaceChildren(error, section?.node ?? "");
    body.scrollTop = 0;
    if (open) body.focus();
  });
  const describe = whenChanged((/** @type {Task} */ task) => {
    setIcon(symbol, STATUS_ICONS[task.status]);
    setText(column, say.tasks.statuses[task.status]);
    setText(why, stateOf(task));
    chips.replaceChildren(...chipsOf(task));
    setAttr(head, "data-state", needsPerson(task) ? "waiting" : null);
  });

  return {
    node,
    /** @type {Shortcut[]} */
    shortcuts: [
      { key: "]", does: say.tasks.keys.next, run: () => step(1), needs: "oversee", when: taskHasFocus },
      { key: "[", does: say.tasks.keys.previous, run: () => step(-1), needs: "oversee", when: taskHasFocus },
      ...controls.map((control) => control.shortcut),
    ],
    render() {
      const { open } = backlog;
      showIf(node, open);
      enter(open, open?.section);
      setText(title, open?.detail ? oneLine(open.detail.task.title, 1000) : say.tasks.task);
      setText(error, open?.error ? say.listFailed(open.error) : "");
      showIf(head, open?.detail);
      if (!open?.detail) return;
      describe(open.detail.task);
      showIf(answer, requestOfRun());
      for (const control of controls) control.update(open.detail.task);
      for (const tab of tabs) {
        setAttr(tab.node, "aria-current", tab.name === open.section);
        setText(tab.total, String(tab.count?.(open.detail) || ""));
      }
      section?.show(open.detail, open);
    },
  };
}

/** All the sessions of a run differ from its id only in their last digit. */
function requestOfRun() {
  const run = backlog.open?.detail?.task.schedule.run?.slice(0, -1);
  return run ? [...state.pending.values()].find(({ sid }) => sid.startsWith(run)) : undefined;
}

function showRequest() {
  const request = requestOfRun();
  if (request) select(request.req_id);
}

/** A button that does not apply keeps its place, so that no other slides under the pointer. @param {(typeof ACTIONS)[number]} action */
function createControl({ name, key, applies, start }) {
  const word = el("span");
  const run = () => {
    const task = backlog.open?.detail?.task;
    if (task && state.link === "live" && applies(task)) start(task);
  };
  const hint = el("kbd", { "aria-hidden": "true" }, key);
  const node = button({ class: "button", name, "aria-keyshortcuts": key }, ({ detail }) => detail <= 1 && run(), word, hint);
  return {
    node,
    /** @type {Shortcut} */
    shortcut: { key, does: say.tasks.keys[name], run, deliberate: true, needs: "steer", when: taskHasFocus },
    /** @param {Task} task */
    update(task) {
      setText(word, name === "pause" && task.paused ? say.resume : say.tasks.actions[name]);
      setAttr(node, "aria-disabled", state.link !== "live" || !applies(task));
      node.classList.toggle("primary", name === "land" && applies(task));
    },
  };
}
