// Entries of the audit log, as rows: what happened, to which call, and who or what decided it.

/** @import { Entry } from "../../types.js" */
/** @import { IconName } from "../icons.js" */
import { api } from "../api.js";
import { button, el } from "../dom.js";
import { agentName, dotted, folderName, fullDate, gist, when, wordFor } from "../format.js";
import { icon } from "../icons.js";
import { openAgent } from "../panel.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { createPaged } from "./paged.js";

/** @type {Record<string, [IconName, string]>} */
const LOOKS = { allow: ["done", "good"], deny: ["denied", "bad"], ask: ["needs", "warn"], pass: ["done", "quiet"] };

/** @param {string} className @param {string} none @param {() => {q?: string, sid?: string, all: number}} query */
export function createLog(className, none, query) {
  return createPaged({
    className,
    none,
    fetchPage: (before) => api.history({ ...query(), before }),
    numberOf: (/** @type {Entry} */ entry) => entry.seq,
    createRow: (entry) => createRow(entry, !query().sid),
  });
}

/** @param {Entry} entry @param {boolean} named whether to say whose it is */
function createRow(entry, named) {
  const { event, decision, tool, summary, detail = "", project = "", reason = "", sid = "" } = entry;
  const verdict = event === "call" ? say.verdicts : event === "decision" ? say.status : null;
  const [symbol, tone] = (verdict && Object.hasOwn(LOOKS, decision) && LOOKS[decision]) || ["withdrawn", "quiet"];
  const isAct = tool.startsWith("agentboard:");
  const what = isAct ? oneLine(summary) : gist({ detail, summary, tool, cwd: project });
  const remarks = dotted(
    entry.mode && wordFor(say.mode, entry.mode),
    entry.outcome && wordFor(say.outcome, entry.outcome),
    oneLine(reason),
  );
  const row = el(
    "li",
    { class: "record", "data-tone": tone },
    el("time", { title: fullDate(entry.ts) }, when(entry.ts)),
    el("span", "decision-verdict", icon(symbol), verdict ? wordFor(verdict, decision) : wordFor(say.events, event)),
    el(
      "span",
      { class: "clip record-what", title: what },
      el("b", {}, isAct ? "" : oneLine(tool)),
      el("span", isAct ? "" : "mono", what),
    ),
    el("span", { class: "clip record-why", title: remarks }, el("span", "decider", decider(entry)), remarks),
  );
  if (named && sid) {
    const card = state.agents.get(sid);
    const name = dotted(folderName(project), card ? agentName(card) : oneLine(sid));
    row.append(button({ class: "clip record-who", title: name }, () => openAgent(sid), name));
  }
  return row;
}

/** The rule or the person. @param {Entry} entry */
function decider({ source, rule = "", operator = "" }) {
  const byPerson = operator && (source === "operator" || source === "gate");
  return dotted(
    !byPerson && `${wordFor(say.sources, source)} ${oneLine(rule)}`.trim(),
    operator && say.byOperator(oneLine(operator)),
  );
}
