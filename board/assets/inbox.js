// Which request is open, and when it may be answered.
//
// An answer must go to the request that the operator was reading. So the selection follows an id; a request that is
// settled elsewhere stays up for a moment, and for as long as its denial is being typed or its grant chosen; and
// none takes an answer until it has been on screen longer than a finger needs to stop.

/** @import { Open } from "../page.js" */
/** @import { Decision, Request, Scope } from "../types.js" */
import { api, explain, Refusal } from "./api.js";
import { dotted, outcomeOf, toolAndGist } from "./format.js";
import { awaited, may } from "./rights.js";
import { refreshGrants } from "./standing.js";
import { createAlarm, putRequest, redraw, set, state, toast } from "./store.js";
import { say } from "./strings.js";

export const GUARD_MS = 500;
const LINGER_OWN_MS = 200;
export const LINGER_OTHER_MS = 2000;

const reached = createAlarm();

/** Opens a request that the operator chose. @param {string} id */
export function select(id) {
  const request = state.pending.get(id);
  if (request && id !== state.open?.request.req_id) show(request);
  else if (state.pane !== "inbox") guardOpen(GUARD_MS); // A narrow window has not been showing it.
  set({ pane: "inbox" });
}

/** Makes the open request take no answer for a while, since one may have been meant for something else. @param {number} guard */
export function guardOpen(guard) {
  const { open } = state;
  if (open) Object.assign(open, { guard, shownAt: open.shownAt && performance.now() });
}

/** Opens the request that a link or a notification names, or says what became of it. @param {string} id */
export async function follow(id) {
  // The next key is meant for this request: not for a dialog that was left open, nor for another request in its place.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const instead = (/** @type {string} */ news) => (guardOpen(LINGER_OTHER_MS), toast(news, true));
  guardOpen(LINGER_OTHER_MS);
  try {
    const request = state.pending.get(id) ?? (await api.request(id));
    if (request.status !== "pending") {
      instead(say.linkSettled(dotted(outcomeOf(request).text, toolAndGist(request))));
      return;
    }
    show(request);
    set({ pane: "inbox", picked: new Set() });
  } catch (error) {
    instead(say.linkFailed(explain(error)));
  }
}

/** Opens the next or the previous request. @param {1 | -1} direction */
export function move(direction) {
  const request = neighbour(direction) ?? (state.open?.request.status === "pending" ? null : neighbour(-direction));
  if (request) select(request.req_id);
}

/** Moves on from a settled request once its time is up. It runs before every frame. @param {boolean} held */
export function advance(held) {
  const { open } = state;
  if (open) {
    if (open.settledAt === null || open.sending || (held && !open.answeredHere)) return;
    if (!reached(open.settledAt + (open.answeredHere ? LINGER_OWN_MS : LINGER_OTHER_MS))) return;
  }
  const [oldest] = state.pending.values();
  const next = neighbour(1) ?? oldest;
  if (next) show(next);
  else if (open) set({ open: null, expanded: false });
}

/** @param {Decision} decision */
export function canAnswer(decision) {
  const { open } = state;
  if (!open || open.request.status !== "pending" || open.sending || state.link !== "live" || !may("decide")) return false;
  if (open.shownAt === null || !reached(open.shownAt + open.guard)) return false;
  return decision === "deny" || (open.detail !== null && !awaited(open.request)?.barred);
}

/** Answers the open request, if it can be answered. @param {Decision} decision @param {Scope} scope */
export async function answer(decision, reason = "", scope = "once") {
  const { open } = state;
  if (!open || !canAnswer(decision)) return;
  const { req_id, payload_hash } = open.detail ?? open.request;
  open.sending = decision;
  open.sendError = "";
  redraw();
  try {
    const reply = await api.decide({ req_id, decision, payload_hash, reason, grant: scope });
    if (reply.awaits_second) noteFirstApproval(req_id);
    else {
      if (scope !== "once") toast(say.granted);
      open.answeredHere = true;
      noteAnswer(req_id, decision, reason);
    }
  } catch (error) {
    open.sendError = error instanceof Refusal ? say.answerRefused(error.message) : say.answerLost;
    if (state.open !== open || open.settledAt !== null) toast(open.sendError, true);
  }
  if (scope !== "once") refreshGrants(); // An answer that seems lost may have arrived.
  open.sending = null;
  redraw();
}

/**
 * Shows an answer that the broker has confirmed, since the stream's own account may be a moment behind.
 * @param {string} id @param {Decision} status @param {string} reason
 */
export function noteAnswer(id, status, reason) {
  const request = state.pending.get(id);
  const outcome = request?.races_terminal ? "unconfirmed" : "";
  if (request) putRequest({ ...request, status, answer_reason: reason, outcome });
}

/** The request stays pending. @param {string} id */
export function noteFirstApproval(id) {
  const request = state.pending.get(id);
  if (request) putRequest({ ...request, endorsed_by: state.me?.name ?? "" });
}

/** Fetches the evidence of a request. @param {Open} open */
export async function load(open) {
  open.loadError = "";
  open.shownAt = null;
  redraw();
  try {
    const detail = await api.request(open.request.req_id);
    if (detail.status === "pending") open.detail = detail;
  } catch (error) {
    open.loadError = explain(error);
  }
  redraw();
}

/** @param {Request} request */
function show(request) {
  state.open = {
    request,
    guard: GUARD_MS,
    detail: null,
    loadError: "",
    sendError: "",
    shownAt: null,
    settledAt: null,
    sending: null,
    answeredHere: false,
  };
  load(state.open);
}

/** The pending request after or before the open one. @param {number} direction */
function neighbour(direction) {
  const from = state.open?.request;
  if (!from) return undefined;
  const queue = [...state.pending.values()];
  const at = queue.findIndex((request) => request.req_id === from.req_id);
  if (at >= 0) return queue[at + direction];
  return direction > 0 ? queue.find((r) => r.created >= from.created) : queue.findLast((r) => r.created < from.created);
}
