// The review of an agent's work: the files that it changed, and a verdict on them.

/** @import { Panel } from "../../page.js" */
/** @import { Change } from "../../types.js" */
import { api } from "../api.js";
import { button, el, setAttr, setText, showIf, whenChanged } from "../dom.js";
import { dotted, when } from "../format.js";
import { refreshAgent } from "../panel.js";
import { redraw, state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { report } from "./dialogs.js";
import { evidenceBlock } from "./evidence.js";
import { FACT_LIMIT } from "./fact.js";
import { leaveOnEscape } from "./search-field.js";

/** Beyond these, a file's diffs are drawn when it is opened. */
const OPEN_FILES = 8;

/** @param {() => void} leave gives the focus back to the panel */
export function createChanges(leave) {
  const files = el("div", "files");
  const count = el("span", "count");
  const newer = button({ class: "block-onward", name: "newer" }, showNewer);
  const note = el("input", {
    class: "field",
    name: "note",
    placeholder: say.reviewNote,
    "aria-label": say.reviewNote,
    maxlength: "2000",
  });
  const verdicts = [verdictButton("reject", "button", "fail"), verdictButton("accept", "button primary", "ok")];
  const node = el(
    "section",
    "changes",
    el("h3", {}, say.whatChanged, count),
    files,
    newer,
    el("div", "verdict live-only needs-decide", note, ...verdicts),
    el("p", "panel-note needs-decide", say.reviewMeans),
  );
  note.addEventListener("keydown", leaveOnEscape);

  function showNewer() {
    if (state.panel?.newer) Object.assign(state.panel, { changes: state.panel.newer, newer: null });
    leave();
    redraw();
  }

  /** @param {"accept" | "reject"} name @param {string} className @param {"ok" | "fail"} verdict */
  function verdictButton(name, className, verdict) {
    const click = (/** @type {MouseEvent} */ { detail: clicks }) => {
      const last = state.panel?.changes.at(-1);
      if (clicks > 1 || !state.panel || !last || state.link !== "live") return;
      const review = api.review({ sid: state.panel.sid, verdict, note: note.value.trim(), up_to: last.at });
      report(review.then(() => ((note.value = ""), say.reviewed[verdict])).finally(refreshAgent));
      leave();
    };
    return button({ class: className, name }, click, say[name]);
  }

  const showFiles = whenChanged((/** @type {Change[]} */ changes) => {
    const byPath = new Map(changes.map(({ path }) => [path, /** @type {Change[]} */ ([])]));
    for (const change of changes) byPath.get(change.path)?.push(change);
    files.replaceChildren(...[...byPath].map(([path, made], i) => fileNode(path, made, i < OPEN_FILES)));
    setText(count, say.files(byPath.size));
  });
  /** @type {(sid: string) => void} */
  const forgetNote = whenChanged(() => (note.value = ""));

  return {
    node,
    /** @param {Panel} panel */
    show({ sid, changes, newer: waiting }) {
      forgetNote(sid);
      showFiles(changes);
      showIf(node, changes.length);
      showIf(newer, waiting);
      setText(newer, say.newerChanges((waiting?.length ?? 0) - changes.length));
      for (const each of verdicts) setAttr(each, "aria-disabled", state.link !== "live");
    },
  };
}

/** @param {string} path @param {Change[]} changes @param {boolean} open */
function fileNode(path, changes, open) {
  const summary = el("summary", {}, el("span", "mono", oneLine(path, FACT_LIMIT)));
  if (changes.at(-1)?.action === "delete") summary.append(el("span", "chip chip-bad", say.deleted));
  const node = el("details", "file", summary);
  const fill = () => node.append(...changes.map(changeNode));
  if (open) fill();
  else node.addEventListener("toggle", fill, { once: true });
  node.open = open;
  return node;
}

/** @param {Change} change */
function changeNode({ at, cause, diff, action }) {
  const label = dotted(when(at), oneLine(cause));
  if (diff) return evidenceBlock({ kind: "diff", label, text: diff });
  return el("p", "panel-note", dotted(label, action === "write" && say.noDiff));
}
