// Adding and editing a task. No edit is lost, whether it is the operator's or came in meanwhile.
//
// Only the fields that were changed are sent, on condition that the task is still as it was just read. A field that
// someone else has changed too is shown with both values first. A form that is closed unsaved keeps what was typed.

/** @import { Field, Task } from "../../tasks.js" */
import { api, explain, Refusal } from "../api.js";
import { button, el, setAttr, setText, showIf } from "../dom.js";
import { projectFolder } from "../format.js";
import { state, toast } from "../store.js";
import { say } from "../strings.js";
import { showDialog } from "../views/dialogs.js";
import { backlog, loadOpen, openTask } from "./backlog.js";
import { plainField, referencesField, submitOnControlEnter, tasksField, textsField } from "./fields.js";
import { prose } from "./words.js";

/** How often a save is tried on a task that changes between the reading and the writing. */
const TRIES = 4;

/** By the task's id, or "" for a new one. @type {Map<string, ReturnType<typeof createForm>>} */
const drafts = new Map();

export const forgetDrafts = () => drafts.clear();

addEventListener("beforeunload", (event) => [...drafts.values()].some((form) => form.isChanged()) && event.preventDefault());

/** @param {Task | null} task */
export function showForm(task) {
  const id = task?.id ?? "";
  const kept = drafts.get(id);
  const form = kept?.isChanged() ? kept : createForm(task);
  drafts.set(id, form);
  const dialog = showDialog(task ? say.tasks.editTitle : say.tasks.add, () => [form.node], form.render);
  dialog.className = "task-editor";
  dialog.addEventListener("close", () => drafts.get(id)?.isChanged() && !form.node.isConnected && toast(say.tasks.draftKept));
}

/** A task's fields, as an edit gives them. @param {Task | null} task */
function valuesOf(task) {
  return {
    title: task?.title ?? "",
    goal: task?.goal ?? "",
    acceptance_criteria: task?.acceptance_criteria ?? [],
    checks: task?.checks.map(({ command }) => command) ?? [],
    depends_on: task?.depends_on ?? [],
    context_refs: task?.context_refs ?? [],
    priority: task?.priority ?? "MEDIUM",
    agent_profile: task?.agent_profile ?? "",
    target_branch: task?.target_branch ?? "",
  };
}

/** @typedef {ReturnType<typeof valuesOf>} Values */

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {string} name @param {Record<string, string>} [more] */
const input = (name, more) => el("input", { class: "field", name, autocomplete: "off", "aria-labelledby": `label-${name}`, ...more });

/** @param {keyof typeof say.tasks.fields} name @param {Node[]} content */
function labelled(name, ...content) {
  const hint = /** @type {Record<string, string>} */ (say.tasks.hints)[name] ?? "";
  const label = el("p", "form-label", el("b", { id: `label-${name}` }, say.tasks.fields[name]), hint);
  return el("div", { class: "form-part", "data-field": name }, label, ...content);
}

/**
 * A field, with the value that the operator started from.
 * @template {keyof Values} Name
 * @param {Name} name @param {Field<Values[Name]>} field @param {Values} start
 */
function tracked(name, field, start) {
  const clash = el("div", { class: "clash", hidden: "hidden" });
  /** @type {Values[Name]} */
  let base = start[name];
  let untouched = base;

  /** A field may not hold a value exactly, as with line endings, so what it makes of it counts as no change. @param {Values[Name]} value */
  function adopt(value) {
    field.write(value);
    [base, untouched] = [value, field.read()];
    showIf(clash, false);
  }

  adopt(base);
  return {
    name,
    node: labelled(name, field.node, clash),
    read: field.read,
    isChanged: () => !same(field.read(), untouched),
    /** Takes in the task as it is now, and reports whether that clashes with what was typed. @param {Values} latest */
    meet({ [name]: theirs }) {
      if (same(theirs, base)) return false;
      if (same(field.read(), untouched) || same(field.read(), theirs)) return (adopt(theirs), false);
      // Having been shown, theirs is what the operator starts from: the next save replaces it.
      [base, untouched] = [theirs, theirs];
      const lines = [theirs].flat().map((item) => (typeof item === "string" ? item : item.path));
      const take = button({ class: "button", name: "theirs" }, () => adopt(theirs), say.tasks.takeTheirs);
      clash.replaceChildren(el("b", {}, say.tasks.changedTo), take, prose(lines.join("\n") || "—"));
      showIf(clash, true);
      return true;
    },
  };
}

function projectField() {
  const known = new Set([...(backlog.list?.projects ?? []), ...Array.from(state.agents.values(), (card) => projectFolder(card.project))]);
  known.delete("");
  const field = input("project", { class: "field mono", list: "known-projects", required: "required" });
  // A guess among several would put work in the wrong repository.
  const candidates = backlog.list?.projects.length ? backlog.list.projects : [...known];
  field.value = backlog.filter.project || (candidates.length === 1 && candidates[0]) || "";
  return { field, node: labelled("project", field, el("datalist", { id: "known-projects" }, ...Array.from(known, (path) => new Option(path)))) };
}

/** @param {Task | null} task */
function createForm(task) {
  const [words, start, project] = [say.tasks, valuesOf(task), projectField()];
  const goal = el("textarea", { class: "field", name: "goal", rows: "4", "aria-labelledby": "label-goal" });
  const priority = el("select", { class: "field", name: "priority", "aria-labelledby": "label-priority" });
  priority.append(...Object.entries(words.priorities).map(([value, label]) => new Option(label, value)));
  const needs = tasksField("depends_on", () => task?.project ?? project.field.value.trim(), task?.id ?? "");
  const fields = [
    tracked("title", plainField(input("title", { required: "required", autofocus: "autofocus" })), start),
    tracked("goal", plainField(goal), start),
    tracked("acceptance_criteria", textsField("acceptance_criteria"), start),
    tracked("checks", textsField("checks", "mono"), start),
    tracked("depends_on", needs, start),
    tracked("context_refs", referencesField("context_refs"), start),
    tracked("priority", /** @type {Field<Task["priority"]>} */ (plainField(priority)), start),
    tracked("agent_profile", plainField(input("agent_profile")), start),
    tracked("target_branch", plainField(input("target_branch")), start),
  ];
  const paused = el("input", { type: "checkbox", name: "paused" });
  const problem = el("p", { class: "problem", role: "alert" });
  const confirm = el("button", { class: "button primary", name: "confirm", title: words.submitKeys }, task ? words.save : words.create);
  const node = el(
    "form",
    "task-form",
    el("div", "form-parts", ...fields.map((field) => field.node), task ? "" : project.node),
    problem,
    el("footer", {}, task ? "" : el("label", {}, paused, words.startPaused), button({ class: "button", name: "cancel" }, finish, words.discard), confirm),
  );
  const changes = () => Object.fromEntries(fields.filter((field) => field.isChanged()).map((field) => [field.name, field.read()]));

  function finish() {
    drafts.delete(task?.id ?? "");
    node.closest("dialog")?.close();
  }

  async function add() {
    const added = await api.addTask({ title: "", ...changes(), project: project.field.value.trim(), paused: paused.checked });
    finish();
    openTask(added.id);
  }

  /** @param {string} id @returns {Promise<void>} */
  async function save(id, tries = TRIES) {
    const { task: latest } = await api.task(id);
    const [clashing] = fields.filter((field) => field.meet(valuesOf(latest)));
    if (clashing) {
      clashing.node.scrollIntoView({ block: "nearest" });
      return setText(problem, words.clash);
    }
    try {
      await api.editTask(id, { ...changes(), updated_at: latest.updated_at });
    } catch (error) {
      if (error instanceof Refusal && error.status === 409 && tries > 1) return save(id, tries - 1);
      throw error;
    }
    finish();
    toast(words.saved);
    loadOpen();
  }

  submitOnControlEnter(node, async () => {
    setText(problem, "");
    await (task ? save(task.id) : add()).catch((error) => setText(problem, say.actionFailed(explain(error))));
  });

  return {
    node,
    isChanged: () => fields.some((field) => field.isChanged()),
    render() {
      needs.render();
      setAttr(confirm, "aria-disabled", state.link !== "live");
    },
  };
}
