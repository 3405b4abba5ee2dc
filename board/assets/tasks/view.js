// The Tasks view: a toolbar with the workers, the columns, and the open task's panel.

/** @import { Changes, Destination } from "../../page.js" */
/** @import { Crew } from "../../tasks.js" */
/** @import { Shortcut } from "../keys.js" */
import { button, el, setAttr, setText, showIf, whenChanged, withCode } from "../dom.js";
import { dotted, folderName, when } from "../format.js";
import { icon } from "../icons.js";
import { redraw, state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { showDialog } from "../views/dialogs.js";
import { leaveOnEscape, searchField } from "../views/search-field.js";
import { forgetComments } from "./actions.js";
import { backlog, filterTasks, inSight, refreshTasks, taskById } from "./backlog.js";
import { createTaskColumns } from "./columns.js";
import { forgetDrafts, showForm } from "./form.js";
import { createTaskPanel } from "./panel.js";
import { roleName, seconds, short, whenDifferent } from "./words.js";

/** A worker's going silent, and the cost of a run under way, are no events. */
const RENEW_SECONDS = 5;

/** @returns {Destination & {shortcuts: Shortcut[]}} */
export function createTasks() {
  const words = say.tasks;
  const add = () => state.link === "live" && showForm(null);
  const search = searchField(words.search, (q) => filterTasks({ q }));
  search.addEventListener("focus", () => ((backlog.open = null), redraw())); // The panel would hide what is found.
  const projects = createProjectChoice();
  const [crewCount, runCount] = [el("span"), el("span", "runs-count")];
  const crew = button({ class: "text-button", name: "workers" }, showCrew, icon("terminal"), el("span", {}, crewCount, runCount));
  const key = el("kbd", { "aria-hidden": "true" }, "n");
  const adder = button({ class: "button primary needs-steer", name: "new", "aria-keyshortcuts": "n" }, add, words.add, key);
  const toolbar = el("div", { class: "toolbar", role: "search" }, search, el("div", "filters", projects.node), crew, adder);
  const why = el("span");
  const failure = el("p", { class: "listing-failure", role: "alert" }, why, button("button", refreshTasks, say.retry));
  const none = el("div", "empty", icon("check"), el("h3", {}, words.none), el("p", {}, ...withCode(words.noneDetail)));
  const noMatch = el("div", "empty", el("h3", {}, words.noMatch));
  const [columns, panel] = [createTaskColumns(), createTaskPanel()];
  const relink = whenChanged((/** @type {string} */ link) => {
    if (link !== "signed-out") return;
    search.value = "";
    columns.show(null);
    forgetDrafts();
    forgetComments();
  });
  let ticks = 0;

  /** @param {Changes} changes */
  function render({ tick }) {
    relink(state.link);
    panel.render();
    if (!inSight()) return;
    if (tick && ++ticks % RENEW_SECONDS === 0) refreshTasks();
    const { list, error } = backlog;
    const { workers, claims } = backlog.crew;
    columns.show(list);
    projects.show(list?.projects ?? []);
    setText(crewCount, workers.length ? words.workers(workers.length) : words.noWorker);
    setText(runCount, claims.length ? ` · ${words.running(claims.length)}` : "");
    setAttr(adder, "aria-disabled", state.link !== "live");
    setText(why, error && say.listFailed(error));
    showIf(failure, error && state.link === "live");
    showIf(crew, list);
    showIf(columns.node, list?.tasks.length);
    showIf(none, list?.projects.length === 0);
    showIf(noMatch, list?.projects.length && !list.tasks.length);
  }

  return {
    name: "tasks",
    title: words.title,
    liveOnly: true,
    needs: "oversee",
    search,
    parts: [{ node: el("div", "tasks", toolbar, failure, columns.node, none, noMatch, panel.node), render }],
    badge: () => ({ count: backlog.standing, means: words.standing }),
    opened: refreshTasks,
    shortcuts: [{ key: "n", does: words.keys.add, run: add, deliberate: true, needs: "steer", when: inSight }, ...panel.shortcuts],
  };
}

function createProjectChoice() {
  const node = el("select", { class: "choice", name: "task-project", "aria-label": say.project });
  node.addEventListener("change", () => filterTasks({ project: node.value }));
  node.addEventListener("keydown", leaveOnEscape);
  const fill = whenDifferent(node, (/** @type {string[]} */ paths) => {
    const names = paths.map(folderName);
    const label = (/** @type {string} */ path) => (new Set(names).size < names.length ? oneLine(path) : folderName(path));
    return [new Option(say.allProjects, ""), ...paths.map((path) => new Option(label(path), path))];
  });
  return {
    node,
    /** @param {string[]} paths */
    show(paths) {
      if (document.activeElement !== node) fill(paths);
      node.value = backlog.filter.project;
      node.classList.toggle("chosen", node.value !== "");
      showIf(node, paths.length > 1);
    },
  };
}

function showCrew() {
  const list = el("ul", "crew");
  const fill = whenDifferent(list, (/** @type {string[][]} */ rows) =>
    rows.map(([name = "", ...lines]) => el("li", {}, el("b", "mono", name), ...lines.map((line) => el("p", {}, line)))),
  );
  const render = () => fill(backlog.crew.workers.map(describeWorker));
  render();
  showDialog(
    say.tasks.crew,
    (close) => [
      list,
      el("p", {}, ...withCode(say.tasks.crewDetail)),
      el("footer", {}, button({ class: "button", name: "cancel" }, close, say.close)),
    ],
    render,
  );
}

/** @param {Crew["workers"][number]} worker */
function describeWorker({ worker_id: id, host, pid, project, heartbeat_at: heard }) {
  const runs = backlog.crew.claims
    .filter((run) => run.worker_id === id)
    .map((run) => `${roleName(run.role)}: ${oneLine(taskById(run.card_id)?.title ?? short(run.card_id))}`);
  const place = dotted(project ? folderName(project) : say.allProjects, oneLine(host), pid && `pid ${pid}`, say.tasks.heard(when(seconds(heard))));
  return [oneLine(id), place, ...(runs.length ? runs : [say.tasks.idle])];
}
