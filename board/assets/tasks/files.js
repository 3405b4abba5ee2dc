// The files that a task's runs have left: fetching them, following a transcript, and the list of saved ones.

/** @import { Row } from "../../page.js" */
/** @import { Section, TaskFile } from "../../tasks.js" */
import { api, explain } from "../api.js";
import { button, el, keyedList, setText, showIf } from "../dom.js";
import { dotted, when } from "../format.js";
import { redraw } from "../store.js";
import { say } from "../strings.js";
import { oneLine, safeCut } from "../text.js";
import { report } from "../views/dialogs.js";
import { evidenceBlock } from "../views/evidence.js";
import { FACT_LIMIT } from "../views/fact.js";
import { paced } from "./backlog.js";
import { seconds, sizeOf } from "./words.js";

/** The end of a transcript fits one page of evidence. */
const TAIL = { lines: 300, characters: 16_000 };

/** A file is replaced under the same id. @param {TaskFile | undefined} file */
export const versionOf = (file) => (file ? `${file.id} ${file.at} ${file.size}` : "");

/** @param {string} task @param {TaskFile} file */
async function bytesOf(task, file) {
  const binary = atob((await api.taskFile(task, file.id)).data ?? "");
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/** @param {string} task @param {TaskFile} file */
export async function textOf(task, file) {
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(await bytesOf(task, file));
}

/** Its type keeps the browser from running what an agent wrote. @param {string} task @param {TaskFile} file */
export function downloadButton(task, file) {
  async function download() {
    const href = URL.createObjectURL(new Blob([await bytesOf(task, file)], { type: "application/octet-stream" }));
    el("a", { href, download: file.name.split("/").at(-1) || file.kind }).click();
    URL.revokeObjectURL(href);
    return say.tasks.downloaded(oneLine(file.name));
  }
  return button({ class: "text-button", name: "download" }, () => report(download()), say.tasks.download);
}

/**
 * The end of a transcript, which follows its run unless the reader has scrolled up or selected some of it.
 * @param {string} task @param {TaskFile} file @returns {Row<TaskFile>}
 */
export function createTranscript(task, file) {
  const pane = el("div", { class: "transcript", tabindex: "0", role: "log", "aria-label": say.tasks.transcript });
  const note = el("span", { class: "panel-note", role: "status" });
  const whole = button({ class: "text-button", name: "whole", hidden: "hidden" }, toggleWhole);
  let [text, fetched, shown, inFull] = ["", "", "", false];

  const load = paced(async () => {
    const version = versionOf(file);
    try {
      if (version !== fetched) [text, fetched] = [await textOf(task, file), version];
      setText(note, "");
      redraw();
    } catch (error) {
      setText(note, say.listFailed(explain(error)));
    }
  });

  function draw() {
    const end = text.slice(safeCut(text, Math.max(0, text.length - TAIL.characters))).split("\n").slice(-TAIL.lines).join("\n");
    const label = inFull || end === text ? say.tasks.transcript : say.tasks.transcriptEnd;
    pane.replaceChildren(evidenceBlock({ kind: "text", label, text: inFull ? text : end }));
    pane.scrollTop = inFull ? 0 : pane.scrollHeight;
    setText(whole, inFull ? say.tasks.follow : say.tasks.fromStart);
    showIf(whole, end !== text);
    shown = fetched;
  }

  function toggleWhole() {
    inFull = !inFull;
    draw();
  }

  function isBeingRead() {
    const selection = getSelection();
    const scrolledUp = pane.scrollHeight - pane.scrollTop - pane.clientHeight > 8;
    return inFull || scrolledUp || (selection?.type === "Range" && pane.contains(selection.anchorNode));
  }

  return {
    node: el("div", {}, pane, el("div", "file-tools", note, whole, downloadButton(task, file))),
    update(latest) {
      if (versionOf((file = latest)) !== fetched) load();
      if (shown !== fetched && !isBeingRead()) draw();
    },
  };
}

/** @returns {Section} */
export function createSaved() {
  const [list, note] = [el("div"), el("p", "panel-note")];
  let task = "";
  const show = keyedList(list, versionOf, (/** @type {TaskFile} */ file) => ({ node: savedNode(task, file), update() {} }));
  return {
    node: el("div", "panel-details", note, list),
    show(detail) {
      const files = detail.files.filter(({ kind }) => kind === "saved");
      task = detail.task.id;
      show(files);
      setText(note, files.length ? say.tasks.savedDetail : say.tasks.noSaved);
    },
  };
}

/** @param {string} task @param {TaskFile} file */
function savedNode(task, file) {
  const name = oneLine(file.name, FACT_LIMIT);
  const summary = el("summary", {}, el("span", "mono", name), el("span", "count", dotted(sizeOf(file.size), when(seconds(file.at)))));
  const content = el("div");
  const node = el("details", "file", summary, content, el("div", "file-tools", downloadButton(task, file)));
  node.addEventListener("toggle", async () => {
    if (!node.open) return;
    const preview = await textOf(task, file).then(
      (text) => (text.includes("\0") ? el("p", "panel-note", say.tasks.notText) : evidenceBlock({ kind: "text", label: "", text })),
      (error) => el("p", "problem", say.listFailed(explain(error))),
    );
    content.replaceChildren(preview);
  });
  return node;
}
