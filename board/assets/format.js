// Numbers, times, agents and outcomes, in the words that several views share.

/** @import { Card, Limit, Request } from "../types.js" */
/** @import { IconName } from "./icons.js" */
import { now, ranDespiteDenial, state } from "./store.js";
import { language, say } from "./strings.js";
import { oneLine } from "./text.js";

export const compact = new Intl.NumberFormat(language, { notation: "compact", maximumSignificantDigits: 3 }).format;
export const euros = new Intl.NumberFormat(language, { style: "currency", currency: "EUR" }).format;

export const whole = new Intl.NumberFormat(language, { maximumFractionDigits: 0 }).format;
const dateAndTime = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" }).format;
const timeOfDay = new Intl.DateTimeFormat(language, { timeStyle: "medium", hourCycle: "h23" }).format;
const dayOfYear = new Intl.DateTimeFormat(language, { month: "short", day: "numeric" }).format;

/** @param {number} time */
export const fullDate = (time) => dateAndTime(time * 1000);

/** The time of something that happened today, or else its day. @param {number} time */
export function when(time) {
  const [then, today] = [new Date(time * 1000), new Date(now() * 1000)];
  return then.toDateString() === today.toDateString() ? timeOfDay(then) : dayOfYear(then);
}

/** A cost that is an estimate, or has no price behind it, says so. @param {Pick<Card, "tokens" | "cost_eur" | "estimated">} spent */
export function costOf({ tokens, cost_eur: cost, estimated }) {
  if (!tokens) return "";
  if (estimated && !cost) return say.unpriced;
  if (cost > 0 && cost < 0.005) return `<${euros(0.01)}`;
  return (estimated ? "≈" : "") + euros(cost);
}

/** @param {Card} card */
export function elapsedOf(card) {
  const resting = state.file || card.col === "review" || card.col === "done";
  return duration(resting ? card.elapsed : now() - card.created_at);
}

/** @param {Limit["unit"]} unit @param {number} amount */
export function amountOf(unit, amount) {
  return unit === "eur" ? euros(amount) : whole(amount);
}

/** Why a limit holds an agent back, in a sentence. @param {Limit} limit */
export function heldReason({ name, unit, used, limit }) {
  const share = say.share(amountOf(unit, used), amountOf(unit, limit));
  if (name === "wip_limit.agents") return say.held.agents(share);
  if (name === "wip_limit.cost_eur") return say.held.cost(share);
  if (name === "wip_limit.foundational_cost_eur") return say.held.paidCost(share);
  return say.held.budget(oneLine(name), unit === "eur" ? share : `${share} ${wordFor(say.limitUnits, unit)}`);
}

/** Joins the parts that are known. @param {unknown[]} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/** The word for a key that a newer broker may have added to. @param {Record<string, string>} words @param {string} key */
export function wordFor(words, key) {
  return (Object.hasOwn(words, key) && words[key]) || oneLine(key);
}

/** @param {number} seconds */
export function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  if (minutes < 1) return say.seconds(Math.max(0, Math.floor(seconds)));
  return minutes < 60 ? say.minutes(minutes) : say.hours(Math.floor(minutes / 60), minutes % 60);
}

/** @param {Request} request */
export function timeLeft(request) {
  const seconds = Math.max(0, Math.ceil(request.expires - now()));
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return { text: seconds < 3600 ? clock : duration(seconds), short: seconds <= 30 };
}

/** A task's worktree belongs to the project around it. @param {string} path */
export function projectFolder(path) {
  return path.replace(/\/\.agentboard-worktrees\/[^/]+/, "");
}

/** @param {string} path */
export function folderName(path) {
  return oneLine(projectFolder(path).split("/").findLast(Boolean) ?? path);
}

/** @param {Card} card */
export function agentName(card) {
  return oneLine(card.job || (card.parent_sid && card.kind) || say.agentNumber(card.id));
}

/** @param {string} sid */
export function nameOfAgent(sid) {
  const card = state.agents.get(sid);
  return card ? agentName(card) : oneLine(sid);
}

/** Who made a request, and in which project. @param {Request} request */
export function asker(request) {
  const card = state.agents.get(request.sid);
  return card ? dotted(folderName(card.project), agentName(card)) : oneLine(request.sid);
}

/** The people who answered a request. @param {Request} request */
export function deciders({ status, decided_by: last, endorsed_by: first = "" }) {
  if (status === "allow" && first && last) return say.team.byBoth(oneLine(first), oneLine(last));
  return dotted(last && last !== "grant" && say.team.by(oneLine(last)), first && say.team.firstBy(oneLine(first)));
}

/** @param {string} text @param {string} lead */
function without(text, lead) {
  return text.startsWith(lead) ? text.slice(lead.length) : text;
}

/** What a request is for, in a line. @param {Pick<Request, "detail" | "summary" | "tool" | "cwd">} request */
export function gist({ detail, summary, tool, cwd }) {
  if (!detail) return summary === tool ? "" : oneLine(without(summary, `${tool} — `));
  return oneLine(cwd && isFileTool(tool) ? without(detail, `${cwd}/`) : detail);
}

/** @param {Request} request */
export function toolAndGist(request) {
  return [oneLine(request.tool), gist(request)].filter(Boolean).join(": ");
}

/** What an agent waits for, or else what it did last. @param {Card} card */
export function currentAction({ reqId, last, project }) {
  const request = state.pending.get(reqId ?? "");
  if (request) return toolAndGist(request);
  const [tool = ""] = last.split(": ", 1);
  const lead = `${tool}: ${project}/`;
  if (!project || !isFileTool(tool) || !last.startsWith(lead)) return oneLine(last);
  // The card names the worktree's branch, and its folder would push the file's name out of sight.
  return oneLine(`${tool}: ${without(last, lead).replace(/^\.claude\/worktrees\/[^/]+\//, "")}`);
}

/** @param {string} tool */
export function isFileTool(tool) {
  return /^(Read|Write|Edit|MultiEdit|NotebookEdit)$/.test(tool);
}

/**
 * What became of a request. An answer that raced the terminal never looks final until the broker knows what happened.
 * @param {Request} request
 * @returns {{text: string, detail: string, icon: IconName, tone: "good" | "bad" | "quiet" | "alarm"}}
 */
export function outcomeOf(request) {
  const { status, outcome } = request;
  const text = status === "allow" && request.decided_by === "grant" ? say.byGrant : wordFor(say.status, status);
  if (ranDespiteDenial(request)) return { ...say.ranAnyway, icon: "warning", tone: "alarm" };
  if (status === "allow" && outcome === "refused") return { ...say.refusedAnyway, icon: "warning", tone: "bad" };
  if (status === "allow" || status === "deny") {
    if (outcome === "unconfirmed" || outcome === "unknown") {
      return {
        text: `${text}, ${say.outcome[outcome]}`,
        detail: say.outcomeDetail[outcome],
        icon: "clock",
        tone: "quiet",
      };
    }
    return status === "allow"
      ? { text, detail: "", icon: "done", tone: "good" }
      : { text, detail: "", icon: "denied", tone: "bad" };
  }
  const icon = status === "terminal" ? "terminal" : status === "expired" ? "clock" : "withdrawn";
  return { text: outcome ? `${text}, ${wordFor(say.outcome, outcome)}` : text, detail: "", icon, tone: "quiet" };
}
