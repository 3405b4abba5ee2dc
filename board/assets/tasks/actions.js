// What the operator can do to a task. Each dialog is about the task that it was opened for, and stays open if refused.

/** @import { Action, Task } from "../../tasks.js" */
import { api, explain, Refusal } from "../api.js";
import { button, el, setAttr, setText } from "../dom.js";
import { runShortcut } from "../keys.js";
import { toast } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { report, showDialog } from "../views/dialogs.js";
import { showReview } from "../views/review.js";
import { backlog, loadOpen } from "./backlog.js";
import { diffNodes, diffOf } from "./diff.js";
import { submitOnControlEnter } from "./fields.js";
import { textOf, versionOf } from "./files.js";
import { showForm } from "./form.js";
import { atRest, short } from "./words.js";

const isClosed = (/** @type {Task} */ { status }) => status === "done" || status === "cancelled";
const awaitsLanding = (/** @type {Task} */ task) => task.status === "landing" && !task.schedule.approved && !task.schedule.run;

/** @type {{name: keyof typeof say.tasks.actions, key: string, applies: (task: Task) => boolean, start: (task: Task) => void}[]} */
export const ACTIONS = [
  { name: "land", key: "l", applies: awaitsLanding, start: askToLand },
  { name: "changes", key: "c", applies: (task) => !isClosed(task) && task.status !== "inbox", start: (task) => ask(task, "request-changes") },
  { name: "edit", key: "e", applies: () => true, start: showForm },
  { name: "pause", key: "p", applies: (task) => task.paused || !atRest(task), start: pauseOrResume },
  { name: "block", key: "b", applies: (task) => !atRest(task), start: (task) => ask(task, "block") },
  { name: "requeue", key: "r", applies: () => true, start: (task) => ask(task, "requeue") },
  { name: "drop", key: "C", applies: (task) => !isClosed(task), start: (task) => ask(task, "cancel") },
];

/** What was typed in dialogs that were closed unsent. @type {Map<string, string>} */
const comments = new Map();

export const forgetComments = () => comments.clear();

/** @param {Task} task @param {Action} action */
async function act(task, action) {
  await api.actOnTask(task.id, action);
  loadOpen();
  return say.tasks.acted[action.action];
}

/** @param {Task} task */
function pauseOrResume(task) {
  report(act(task, { action: task.paused ? "resume" : "pause" }));
}

/** @param {Task} task @param {"request-changes" | "block" | "requeue" | "cancel"} action */
function ask(task, action) {
  const words = say.tasks.questions[action];
  const key = `${action} ${task.id}`;
  const comment = el("textarea", { class: "field", name: "reason", rows: "4", autofocus: "autofocus" });
  Object.assign(comment, { value: comments.get(key) ?? "", required: action === "block" || action === "request-changes" });
  comment.addEventListener("input", () => comments.set(key, comment.value));
  const targets = /** @type {const} */ (["ready", "inbox", "review"]);
  const to = el("select", { class: "field", name: "to" }, ...targets.map((name) => new Option(say.tasks.targets[name], name)));
  const problem = el("p", { class: "problem", role: "alert" });
  const confirm = el("button", { class: action === "cancel" ? "button danger" : "button primary", name: "confirm" }, words.confirm);

  showDialog(words.title, (close) => {
    const form = el(
      "form",
      "task-form",
      el("p", "subject", oneLine(task.title)),
      el("p", {}, words.detail),
      action === "requeue" ? el("label", {}, say.tasks.requeueTo, to) : "",
      el("label", {}, words.comment, comment),
      problem,
      el("footer", {}, button({ class: "button", name: "cancel" }, close, say.close), confirm),
    );
    submitOnControlEnter(form, async () => {
      try {
        toast(await act(task, { action, reason: comment.value, to: action === "requeue" ? to.value : "" }));
        comments.delete(key);
        close();
      } catch (error) {
        setText(problem, say.actionFailed(explain(error)));
      }
    });
    setAttr(confirm, "title", say.tasks.submitKeys);
    return [form];
  }).className = "task-question";
}

/** Returns a task with its diff, having made sure that the two belong together. @param {string} id */
async function withDiff(id) {
  const detail = await api.task(id);
  const file = diffOf(detail);
  const text = file ? await textOf(id, file) : null;
  const after = await api.task(id);
  if (after.task.commit !== detail.task.commit || versionOf(diffOf(after)) !== versionOf(file)) throw new Refusal(409, say.tasks.moved);
  return { task: after.task, text };
}

/** Shows the diff, and lands the commit that it is of and no other. @param {Task} wanted */
async function askToLand({ id }) {
  const shown = await withDiff(id).catch((error) => toast(say.actionFailed(explain(error)), true));
  if (!shown || backlog.open?.id !== id || document.querySelector("dialog[open]")) return;
  const { task, text } = shown;
  const { dialog, confirm } = showReview({
    title: say.tasks.landTitle(short(task.commit), oneLine(task.target_branch ?? "")),
    className: "together landing",
    text: [el("p", "subject", oneLine(task.title)), ...(text === null ? [el("p", "problem", say.tasks.noDiffKept)] : diffNodes(text))],
    label: [new Text(say.tasks.land), el("kbd", { "aria-hidden": "true" }, "l")],
    obstacle() {
      const latest = backlog.open?.detail?.task;
      return latest?.id === id && latest.commit === task.commit && awaitsLanding(latest) ? "" : say.tasks.moved;
    },
    act: () => report(act(task, { action: "land", commit: task.commit ?? "" })),
  });
  dialog.addEventListener("keydown", (event) => runShortcut(event, [{ key: "l", run: confirm, deliberate: true }]));
}
