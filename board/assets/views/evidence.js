// One piece of evidence: a command, a diff, a text or a call's arguments. None of it is ever left out.

/** @import { Evidence, Mark, RequestDetail } from "../../types.js" */
/** @import { Cursor } from "../pages.js" */
import { button, el, setAttr, setText, showIf } from "../dom.js";
import { wordFor } from "../format.js";
import { icon } from "../icons.js";
import { paginate } from "../pages.js";
import { say } from "../strings.js";
import { hasHidden, oneLine, reveal } from "../text.js";

/** The legend explains the highlights; a script with hundreds of them is not helped by a list as long. */
const LEGEND_LIMIT = 12;

/** The labels that name no file, which the page can say in the operator's language. */
const LABELS = new Map([
  ["Command", say.evidence.command],
  ["Arguments", say.evidence.json],
  ["Other arguments", say.otherArguments],
]);

/** @param {RequestDetail} request */
export function evidenceBlocks({ evidence, note, reason }) {
  // Nearly every command comes with a description, which is on screen already if the note holds all of it.
  const onlyTheNote = JSON.stringify({ description: note }, null, 2);
  return (evidence ?? [])
    .filter(({ kind, text }, i) => !(i > 0 && note && kind === "json" && text === onlyTheNote))
    .map((item) => evidenceBlock(item, reason));
}

/** @param {Evidence} evidence @param {string} reason why the gate asked */
export function evidenceBlock({ kind, label, text, marks: given }, reason = "") {
  const diff = kind === "diff";
  const pages = paginate(text, diff);
  const marks = (given ?? []).toSorted((a, b) => a.start - b.start);
  const { plain, added, removed } = pages.totals;
  const numbered = diff || plain > 1;

  const name = label ? (LABELS.get(label) ?? oneLine(label, 4096)) : wordFor(say.evidence, kind);
  const caption = el("figcaption", {}, el("span", "block-label", name));
  if (hasHidden(text)) caption.append(el("span", "chip chip-warn", say.hiddenCharacters));
  if (diff) caption.append(el("span", "block-size", el("ins", {}, `+${added}`), " ", el("del", {}, `−${removed}`)));
  else if (numbered) caption.append(el("span", "block-size", say.lines(plain)));

  const code = el("div", { class: numbered ? "code numbered" : "code", translate: "no" });
  const node = el("figure", { class: "block", "data-kind": kind }, caption, code);
  const showPage = (/** @type {number} */ page) => {
    const lines = pages.lines(page);
    const widest = Math.max(...lines.map((line) => Math.max(line.before, line.after)), 10);
    code.style.setProperty("--digits", String(String(widest).length));
    code.replaceChildren(...lines.map((line) => lineNode(text, line, marks)));
  };
  if (pages.count > 1) {
    const { controls, onward } = pager(pages.count, showPage, () => node.scrollIntoView({ block: "start" }));
    caption.append(controls);
    node.append(onward);
  }
  showPage(0);
  if (marks.some(({ why }) => why !== reason)) node.append(legend(text, marks));
  return node;
}

/** @param {string} text @param {Cursor} line @param {Mark[]} marks in order of their starts */
function lineNode(text, line, marks) {
  const content = el("span", "line-text");
  let at = line.start;
  for (const mark of marks) {
    if (mark.start >= line.end) break;
    const [start, end] = [Math.max(mark.start, at), Math.min(mark.end, line.end)];
    if (start >= end) continue;
    content.append(
      visible(text.slice(at, start)),
      el("mark", { title: oneLine(mark.why) }, visible(text.slice(start, end))),
    );
    at = end;
  }
  content.append(visible(text.slice(at, line.end)));
  const number =
    line.kind === "header" ? "" : line.continued ? "…" : String(line.kind === "removed" ? line.before : line.after);
  return el("div", { class: `line line-${line.kind}`, "data-number": number }, content);
}

/** @param {string} text */
function visible(text) {
  const nodes = new DocumentFragment();
  for (const piece of reveal(text)) {
    if (piece.hidden) nodes.append(el("span", "invisible", piece.text));
    // A line that wraps after a dash would turn --force into something else.
    else
      nodes.append(
        ...piece.text.split(/((?<= )--?\w)/).map((part, i) => (i % 2 ? el("span", "unbroken", part) : part)),
      );
  }
  return nodes;
}

/** @param {string} text @param {Mark[]} marks */
function legend(text, marks) {
  const rows = marks
    .slice(0, LEGEND_LIMIT)
    .map(({ start, end, why }) =>
      el("li", {}, el("span", "clip mono", oneLine(text.slice(start, end), 80)), el("span", {}, oneLine(why))),
    );
  if (marks.length > LEGEND_LIMIT) rows.push(el("li", {}, `+${marks.length - LEGEND_LIMIT}`));
  return el("ul", "legend", ...rows);
}

/** @param {number} count @param {(page: number) => void} showPage @param {() => void} rewind */
function pager(count, showPage, rewind) {
  let page = 0;
  const place = el("span", { role: "status" });
  const targets = {
    first: () => 0,
    previous: () => Math.max(page - 1, 0),
    next: () => Math.min(page + 1, count - 1),
    last: () => count - 1,
  };
  const steps = /** @type {const} */ (["first", "previous", "next", "last"]).map((name) => ({
    target: targets[name],
    node: button(
      { class: "quiet", name, "aria-label": say.turn[name], title: say.turn[name] },
      () => turn(targets[name]()),
      icon(name),
    ),
  }));
  const onward = button("block-onward", () => turn(targets.next()));

  function label() {
    setText(place, say.part(page + 1, count));
    setText(onward, say.moreParts(count - page - 1));
    showIf(onward, page < count - 1);
    for (const { target, node } of steps) setAttr(node, "aria-disabled", target() === page);
  }

  /** @param {number} to */
  function turn(to) {
    page = to;
    showPage(page);
    label();
    rewind();
  }

  label();
  return { controls: el("span", "pager", place, ...steps.map((step) => step.node)), onward };
}
