// What a task asks for, what it depends on, and what has been said of its work.

/** @import { Row } from "../../page.js" */
/** @import { Revision, Section, Task } from "../../tasks.js" */
import { button, el, keyedList, setAttr, setText, showIf, whenChanged } from "../dom.js";
import { dotted, fullDate, whole, wordFor } from "../format.js";
import { icon, setIcon } from "../icons.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { evidenceBlock } from "../views/evidence.js";
import { fixedFact } from "../views/fact.js";
import { openTask, taskById } from "./backlog.js";
import { prose, roleName, seconds, short, spent, STATUS_ICONS, whenDifferent } from "./words.js";

/** Each may cost a fetch. */
const RELATIVES_AT_ONCE = 20;

/** @returns {Section} */
export function createOverview() {
  const words = say.tasks;
  const parts = [
    part(words.delivered, (task) => task.summary, (text) => [prose(text)]),
    part(words.fields.goal, (task) => (task.goal === task.title ? "" : task.goal), (text) => [prose(text)]),
    part(words.fields.acceptance_criteria, (task) => task.acceptance_criteria, (all) => [points(all.map((text) => [prose(text)]))]),
    part(words.fields.checks, (task) => task.checks, (all) => [points(all.map(checkNodes))]),
    part(words.fields.context_refs, (task) => task.context_refs, (all) => [points(all.map(referenceNodes))]),
    part(words.rework, (task) => task.revision_requests, (all) => all.toReversed().map(revisionNode)),
  ];
  const answers = part(words.answers, (task) => Object.entries(task.outputs), (all) => all.map(answerNode));
  const [needs, dependants] = [relatives(words.fields.depends_on), relatives(words.dependants)];
  const facts = el("dl", "facts");
  const showFacts = whenDifferent(facts, (/** @type {string[][]} */ lines) =>
    lines.map(([label = "", text = "", className]) => fixedFact(label, text, className)),
  );
  const describe = whenChanged((/** @type {Task} */ task) => {
    for (const each of [...parts, answers]) each.update(task);
    showFacts(factsOf(task));
  });
  return {
    node: el("div", "panel-details", ...parts.map((each) => each.node), needs.node, dependants.node, answers.node, facts),
    show(detail) {
      describe(detail.task);
      needs.update(detail.task.depends_on);
      dependants.update(detail.dependants);
    },
  };
}

/**
 * A section that is hidden while it has nothing to say.
 * @template {{length: number}} T
 * @param {string} title @param {(task: Task) => T} pick @param {(value: T) => Node[]} draw @returns {Row<Task>}
 */
function part(title, pick, draw) {
  const content = el("div");
  const fill = whenDifferent(content, draw);
  const node = el("section", {}, el("h3", {}, title), content);
  return { node, update: (task) => (fill(pick(task)), showIf(node, pick(task).length)) };
}

/** @param {Node[][]} items */
function points(items) {
  return el("ul", "points", ...items.map((nodes) => el("li", {}, ...nodes)));
}

/** @param {Task["checks"][number]} check */
function checkNodes({ command, proposed }) {
  return [prose(command, "mono"), ...(proposed ? [el("p", "panel-note", say.tasks.proposed)] : [])];
}

/** @param {Task["context_refs"][number]} reference */
function referenceNodes({ path, kind, note = "" }) {
  return [prose(path, "mono"), el("p", "panel-note", dotted(kind === "required" && say.tasks.required, oneLine(note, 2000)))];
}

/** @param {Revision} revision */
function revisionNode({ iteration, from_role: from, at, summary, hints, failing_criteria: failing }) {
  const head = el("p", "panel-note", dotted(`#${iteration}`, roleName(from), fullDate(seconds(at))));
  const remarks = [...failing.map((text) => say.tasks.fails(text)), ...hints.filter(Boolean)];
  return el("div", "revision", head, prose(summary), points(remarks.map((text) => [prose(text)])));
}

/** @param {[string, unknown]} output */
function answerNode([name, value]) {
  const block = evidenceBlock({ kind: "text", label: "JSON", text: JSON.stringify(value, null, 2) });
  return el("details", "file", el("summary", {}, wordFor(say.tasks.outputs, name)), block);
}

/** @param {Task} task */
function factsOf(task) {
  const { facts, fields } = say.tasks;
  return [
    [say.project, task.project, "mono"],
    [say.facts.branch, [task.worktree_branch, task.target_branch].filter(Boolean).join(" → "), "mono"],
    [facts.worktree, task.worktree_path ?? "", "mono"],
    [facts.commit, short(task.commit), "mono"],
    [facts.landed, short(task.landed_commit), "mono"],
    [fields.agent_profile, task.agent_profile ?? ""],
    [facts.cost, spent(task.cost_eur)],
    [facts.created, fullDate(seconds(task.created_at))],
    [say.facts.id, task.id, "mono"],
  ];
}

/** @param {string} title @returns {Row<string[]>} */
function relatives(title) {
  const [list, total] = [el("ul", "family"), el("span", "count")];
  let length = RELATIVES_AT_ONCE;
  /** @type {string[]} */
  let all = [];
  const more = button("text-button", () => ((length += RELATIVES_AT_ONCE), update(all)));
  const node = el("section", {}, el("h3", {}, title, total), list, more);
  const show = keyedList(list, (/** @type {string} */ id) => id, relativeRow);
  /** @param {string[]} ids */
  function update(ids) {
    show((all = ids).slice(0, length));
    setText(total, whole(ids.length));
    setText(more, say.tasks.more(ids.length - length));
    showIf(more, ids.length > length);
    showIf(node, ids.length);
  }
  return { node, update };
}

/** @param {string} id @returns {Row<string>} */
function relativeRow(id) {
  const [symbol, name, status] = [icon("queued"), el("span", "clip"), el("span", "count")];
  const open = button({}, () => openTask(id), symbol, name, status);
  return {
    node: el("li", {}, open),
    update() {
      const task = taskById(id);
      setIcon(symbol, STATUS_ICONS[task?.status ?? "inbox"]);
      setText(name, task ? oneLine(task.title) : short(id));
      setText(status, task ? say.tasks.statuses[task.status] : "");
      setAttr(open, "title", id);
    },
  };
}
