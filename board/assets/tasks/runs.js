// A task's past: its runs, each with who played it, what it cost and its transcript, and its events.

/** @import { Row } from "../../page.js" */
/** @import { Detail, Run, Section, TaskEvent, TaskFile } from "../../tasks.js" */
import { button, el, keyedList, setAttr, setText, showIf } from "../dom.js";
import { dotted, duration, fullDate, when, whole, wordFor } from "../format.js";
import { icon, setIcon } from "../icons.js";
import { openAgent } from "../panel.js";
import { now, redraw, state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { evidenceBlock } from "../views/evidence.js";
import { fixedFact } from "../views/fact.js";
import { createTranscript } from "./files.js";
import { prose, roleName, seconds, simulatedChip, spent, whenDifferent } from "./words.js";

/** @typedef {{run: Run, detail: Detail}} Placed */

/** @returns {Section} */
export function createRuns() {
  const [list, total] = [el("div", "runs"), el("p", "panel-note")];
  const show = keyedList(list, (/** @type {Placed} */ { run }) => run.id, createRun);
  return {
    node: el("div", "panel-details", list, total),
    show(detail) {
      show(detail.runs.toReversed().map((run) => ({ run, detail })));
      const cost = spent(detail.runs.reduce((sum, run) => sum + run.cost_eur, 0));
      setText(total, !detail.runs.length ? say.tasks.noRuns : cost && say.tasks.inAll(cost));
      showIf(list, detail.runs.length);
    },
  };
}

/** @param {Placed} first @returns {Row<Placed>} */
function createRun({ run: first, detail: { task } }) {
  const [symbol, chips, gist, time, cost] = [icon("working"), el("span", "chips"), el("span", "clip"), el("span", "count"), el("span", "cost")];
  const [outcome, facts, checks, transcripts] = [el("div"), el("dl", "facts"), el("div"), el("div")];
  let session = "";
  const agent = button({ class: "text-button", name: "agent" }, () => openAgent(session), icon("child"), say.tasks.showAgent);
  const summary = el("summary", {}, symbol, el("b", {}, roleName(first.role)), chips, gist, time, cost);
  const node = el("details", "run", summary, el("div", "run-body", outcome, facts, checks, transcripts, agent));
  node.open = !first.ended_at;
  node.addEventListener("toggle", redraw);

  const showChips = whenDifferent(chips, (/** @type {(string | undefined)[]} */ [backend, coverage]) => [
    ...(backend === "scripted" ? [simulatedChip()] : []),
    ...(coverage === "asks" ? [el("span", { class: "chip chip-warn", title: say.tasks.coverage.asks }, say.tasks.partlyGated)] : []),
  ]);
  const showOutcome = whenDifferent(outcome, (/** @type {string} */ text) => (text ? [prose(text)] : []));
  const showFacts = whenDifferent(facts, (/** @type {string[][]} */ lines) => lines.map(([label = "", text = ""]) => fixedFact(label, text)));
  const showChecks = whenDifferent(checks, (/** @type {NonNullable<Run["checks"]>} */ all) => all.map(checkNode));
  const showTranscripts = keyedList(transcripts, (/** @type {TaskFile} */ file) => file.id, (file) => createTranscript(task.id, file));

  return {
    node,
    update({ run, detail }) {
      const { failure, ended_at: ended } = run;
      const failed = failure || run.checks?.some((check) => !check.passed);
      const said = failure ? `${wordFor(say.tasks.categories, failure.category)}: ${failure.reason}` : (run.summary ?? "");
      setIcon(symbol, !ended ? "working" : failed ? "denied" : "done");
      setAttr(node, "data-tone", !ended ? "accent" : failed ? "bad" : "quiet");
      showChips([run.backend_type, run.gate_coverage]);
      setText(gist, ended ? oneLine(said) : say.tasks.underWay);
      if (ended || state.link === "live") setText(time, duration((ended ? seconds(ended) : now()) - seconds(run.claimed_at)));
      setText(cost, spent(run.cost_eur));
      if (!node.open) return;
      session = run.session_id ?? "";
      showIf(agent, session);
      showOutcome(said);
      showFacts(factsOf(run));
      showChecks(run.checks ?? []);
      showTranscripts(detail.files.filter((file) => file.run === run.id && file.kind === "transcript"));
    },
  };
}

/** @param {Run} run */
function factsOf(run) {
  const { facts, sources, coverage } = say.tasks;
  const fallback = run.fallback_from_profile && say.tasks.fellBack(run.fallback_from_profile);
  const waited = run.waited_ms >= 1000 && say.tasks.waited(duration(run.waited_ms / 1000));
  return [
    [say.tasks.fields.agent_profile, dotted(run.agent_profile, run.backend_type !== run.agent_profile && run.backend_type, run.backend_target)],
    [facts.routing, dotted(wordFor(sources, run.routing_source ?? ""), run.routing_reason, fallback)],
    [facts.gate, wordFor(coverage, run.gate_coverage ?? "")],
    [facts.prompt, run.prompt_version ?? ""],
    [facts.cost, dotted(spent(run.cost_eur), run.tokens && say.tokens(whole(run.tokens)))],
    [say.facts.started, dotted(fullDate(seconds(run.claimed_at)), run.worker_id, run.attempt > 1 && say.tasks.attempt(run.attempt), waited)],
  ];
}

/** @param {NonNullable<Run["checks"]>[number]} check */
function checkNode({ command, passed, output }) {
  const verdict = passed ? el("span", "chip", say.tasks.passed) : el("span", "chip chip-bad", say.tasks.failed);
  const node = el("details", "file", el("summary", {}, el("span", "mono", oneLine(command, 2000)), verdict));
  node.append(output ? evidenceBlock({ kind: "text", label: say.tasks.output, text: output }) : el("p", "panel-note", say.tasks.noOutput));
  node.open = !passed;
  return node;
}

/** @returns {Section} */
export function createHistory() {
  const list = el("ol", "task-events");
  const show = keyedList(list, (/** @type {TaskEvent} */ event) => event.seq, ({ at, role, by, message }) => {
    const time = el("time", { class: "count", datetime: at, title: fullDate(seconds(at)) }, when(seconds(at)));
    return { node: el("li", {}, time, el("span", "count clip", roleName(role || by || "")), prose(message)), update() {} };
  });
  return { node: el("div", "panel-details", list), show: (_, { events }) => show(events.toReversed()) };
}
