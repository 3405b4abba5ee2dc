// Selecting several requests, and deciding them together. The selection holds ids, so an arrival never joins it.

/** @import { Decision, Request } from "../types.js" */
import { api, explain } from "./api.js";
import { GUARD_MS, guardOpen, LINGER_OTHER_MS, noteAnswer, noteFirstApproval } from "./inbox.js";
import { may } from "./rights.js";
import { set, state, toast } from "./store.js";
import { say } from "./strings.js";

let sending = false;

/** @param {string} id */
export function togglePick(id) {
  const picked = new Set(state.picked);
  if (!picked.delete(id) && state.pending.has(id)) picked.add(id);
  pick(picked);
}

/** Selects every waiting request, or none if all are selected. */
export function toggleAll() {
  pick(new Set(pickedRequests().length === state.pending.size ? [] : state.pending.keys()));
}

export function clearPicks() {
  pick(new Set());
}

/** Drops the requests that were settled elsewhere. */
export function prunePicks() {
  const waiting = pickedRequests().map((request) => request.req_id);
  if (!sending && waiting.length < state.picked.size) pick(new Set(waiting), LINGER_OTHER_MS);
}

/** Oldest first. */
export function pickedRequests() {
  return state.picked.size ? [...state.pending.values()].filter(({ req_id }) => state.picked.has(req_id)) : [];
}

export function canAnswerPicks() {
  return state.link === "live" && !sending && pickedRequests().length > 0;
}

export function isSendingPicks() {
  return sending;
}

/** @param {Request[]} requests @param {Decision} decision */
export async function answerAll(requests, decision, reason = "") {
  sending = true;
  set({});
  const refusals = [];
  let [settled, firsts] = [0, 0];
  for (const { req_id, payload_hash } of requests) {
    try {
      if ((await api.decide({ req_id, decision, payload_hash, reason })).awaits_second) {
        firsts++;
        noteFirstApproval(req_id);
        continue;
      }
      settled++;
      noteAnswer(req_id, decision, reason);
      if (state.open?.request.req_id === req_id) state.open.answeredHere = true;
    } catch (error) {
      refusals.push(explain(error));
    }
  }
  sending = false;
  // What the operator selected meanwhile stays selected.
  pick(new Set([...state.picked].filter((id) => !requests.some(({ req_id }) => req_id === id))));
  if (settled) toast(say.decidedTogether[decision](settled));
  if (firsts) toast(say.team.firstApprovals(firsts));
  if (refusals.length) toast(`${say.notTaken(refusals.length)}: ${[...new Set(refusals)].join("; ")}`, true);
}

/**
 * With nothing selected the keys answer the open request again, so one that was meant for the selection must miss it.
 * @param {Set<string>} picked @param {number} guard how long the open request then takes no answer
 */
function pick(picked, guard = GUARD_MS) {
  if (state.file || !may("decide")) return;
  if (!picked.size) guardOpen(guard);
  set({ picked });
}
