// Approving several requests at once. As for one, the whole of each call is shown first.

/** @import { RequestDetail } from "../../types.js" */
import { api, explain } from "../api.js";
import { el } from "../dom.js";
import { asker, dotted } from "../format.js";
import { icon } from "../icons.js";
import { runShortcut } from "../keys.js";
import { answerAll, pickedRequests } from "../picks.js";
import { awaited } from "../rights.js";
import { state, toast } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { evidenceBlocks } from "./evidence.js";
import { FACT_LIMIT } from "./fact.js";
import { showReview } from "./review.js";

let loading = false;

export async function offerTogether() {
  if (loading) return;
  loading = true;
  try {
    const details = await Promise.all(pickedRequests().map(({ req_id }) => api.request(req_id)));
    const waiting = details.filter(({ status }) => status === "pending");
    const mine = waiting.filter((request) => !awaited(request)?.barred);
    if (mine.length < waiting.length) toast(say.team.notYours(waiting.length - mine.length));
    if (mine.length && !document.querySelector("dialog[open]")) show(mine);
  } catch (error) {
    toast(say.loadFailed(explain(error)), true);
  }
  loading = false;
}

/** @param {RequestDetail[]} requests */
function show(requests) {
  const destructive = requests.filter((request) => request.destructive).length;
  const { dialog, confirm } = showReview({
    title: say.togetherTitle(requests.length),
    className: "together",
    text: requests.map(requestNode),
    choices: destructive ? [el("p", "problem", say.someDestructive(destructive))] : [],
    label: [new Text(say.approveCount(requests.length)), el("kbd", { "aria-hidden": "true" }, "a")],
    obstacle: () => (requests.some(({ req_id }) => state.pending.has(req_id)) ? "" : say.noneWaits),
    act: () => answerAll(requests, "allow"),
  });
  dialog.addEventListener("keydown", (event) => runShortcut(event, [{ key: "a", run: confirm, deliberate: true }]));
}

/** @param {RequestDetail} request */
function requestNode(request) {
  const head = el("h3", {}, oneLine(request.tool), el("span", "clip count", asker(request)));
  if (request.destructive) head.append(el("span", "chip chip-bad", icon("warning"), say.destructive));
  const why = el("p", "panel-note", dotted(oneLine(request.machine ?? ""), oneLine(request.cwd, FACT_LIMIT), oneLine(request.reason, FACT_LIMIT)));
  const turn = awaited(request);
  const says = el("p", "panel-note", request.note && `${say.agentSays}: ${oneLine(request.note, FACT_LIMIT)}`);
  return el("section", {}, head, why, turn ? el("p", "problem", dotted(turn.mark, turn.hint)) : "", el("div", "evidence", ...evidenceBlocks(request)), says);
}
