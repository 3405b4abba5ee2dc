// A task's diff, file by file.

/** @import { Detail, Section, TaskFile } from "../../tasks.js" */
import { explain } from "../api.js";
import { button, el, showIf } from "../dom.js";
import { whole } from "../format.js";
import { paginate } from "../pages.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { evidenceBlock } from "../views/evidence.js";
import { FACT_LIMIT } from "../views/fact.js";
import { downloadButton, textOf, versionOf } from "./files.js";

/** Beyond so many lines in all, a file is drawn when it is opened. */
const OPEN_LINES = 1500;
/** What git says of a file that its name and its hunks do not. A change of mode is not among these. */
const ROUTINE = /^(diff --git |index |--- |\+\+\+ |(new|deleted) file mode 100644$)/;

export const diffOf = (/** @type {Detail} */ { files }) => files.findLast(({ kind }) => kind === "diff");

/** @returns {Section} */
export function createDiff() {
  const content = el("div", {}, el("p", "panel-note loading", say.loading));
  const newer = button({ class: "block-onward", name: "newer" }, () => load(), say.tasks.newerDiff);
  /** @type {{task: string, file: TaskFile | undefined}} */
  let latest = { task: "", file: undefined };
  /** @type {string | null} */
  let shown = null;
  let failed = false;

  async function load() {
    const { task, file } = latest;
    const version = (shown = versionOf(file));
    failed = false;
    showIf(newer, false);
    const nodes = !file
      ? [el("p", "panel-note", say.tasks.noDiff)]
      : await textOf(task, file).then(
          (text) => [...diffNodes(text), el("div", "file-tools", downloadButton(task, file))],
          (error) => {
            failed = version === shown;
            return [el("p", "problem", say.listFailed(explain(error))), button("button", load, say.retry)];
          },
        );
    if (version === shown) content.replaceChildren(...nodes);
  }

  return {
    node: el("div", "panel-details changes", newer, content),
    show(detail) {
      latest = { task: detail.task.id, file: diffOf(detail) };
      // A diff that is being read is replaced only on request. One that was replaced on its way here is not being read.
      if ((!shown || failed) && shown !== versionOf(latest.file)) load();
      showIf(newer, shown !== versionOf(latest.file));
    },
  };
}

/** Only a newline starts a line here, and not the other breaks that a pattern's ^ knows. @param {string} text */
export function diffNodes(text) {
  const files = text ? text.split(/(?<=\n)(?=diff --git )/).map(readFile) : [];
  const sum = (/** @type {"added" | "removed"} */ kind) => files.reduce((total, file) => total + file.totals[kind], 0);
  let room = OPEN_LINES;
  const list = el("div");
  for (const file of files) {
    const lines = file.totals.added + file.totals.removed + file.totals.plain + 5;
    list.append(fileNode(file, file.pages === 1 && (room -= lines) > 0));
  }
  return [el("h3", {}, say.files(files.length), sizeNode(sum("added"), sum("removed"))), list];
}

/** @param {string} text */
function readFile(text) {
  const cut = text.includes("\n@@ ") ? text.indexOf("\n@@ ") + 1 : text.length;
  const head = text.startsWith("diff --git ") ? text.slice(0, cut).split("\n") : [];
  const same = /^diff --git a\/(.*) b\/\1$/s.exec(head[0] ?? "")?.[1];
  const remarks = head.filter((line) => line && !ROUTINE.test(line));
  const body = head.length ? [...remarks, text.slice(cut)].join("\n") : text;
  const { totals, count: pages } = paginate(body, true);
  const fate = head.find((line) => /^(new|deleted) file mode/.test(line))?.split(" ")[0];
  return { name: same ?? head[0]?.slice("diff --git ".length) ?? "", fate, body, totals, pages };
}

/** @param {number} added @param {number} removed */
function sizeNode(added, removed) {
  return el("span", "block-size count", el("ins", {}, `+${whole(added)}`), " ", el("del", {}, `−${whole(removed)}`));
}

/** @param {ReturnType<typeof readFile>} file @param {boolean} open */
function fileNode({ name, fate, body, totals }, open) {
  const summary = el("summary", {}, el("span", "mono", oneLine(name, FACT_LIMIT)), sizeNode(totals.added, totals.removed));
  if (fate) summary.append(fate === "new" ? el("span", "chip", say.tasks.newFile) : el("span", "chip chip-bad", say.deleted));
  const node = el("details", "file diff-file", summary);
  const fill = () => node.append(evidenceBlock({ kind: "diff", label: "", text: body }));
  if (open) fill();
  else node.addEventListener("toggle", fill, { once: true });
  node.open = open;
  return node;
}
