// The latest runs of flows and capabilities, newest first.

/** @import { Changes, Destination, Listing, Row } from "../../page.js" */
/** @import { FlowRun } from "../../types.js" */
import { api } from "../api.js";
import { el, whenChanged } from "../dom.js";
import { dotted, when, whole } from "../format.js";
import { fetched } from "../standing.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { createListing } from "./listing.js";
import { answerText, pathNode, verdictChip } from "./risk.js";

/** @returns {Destination} */
export function createDecisions() {
  /** @type {Listing<FlowRun>} */
  const runs = { items: null, error: "" };
  const { refresh, forget } = fetched(runs, api.decisions);
  const { decisions: title, decisionsDetail: detail, none, noneDetail } = say.flows;
  const listing = createListing({ title, detail, symbol: "branch", none, noneDetail }, (run) => run.trace_id, createRow, refresh);
  const relink = whenChanged((/** @type {string} */ link) => link === "signed-out" && forget());
  /** @param {Changes} changes */
  function render({ tick }) {
    relink(state.link);
    // A run changes nothing that the stream carries. A new one waits while the pointer is on the list.
    if (tick && state.link === "live" && listing.node.offsetParent && !listing.node.querySelector("li:hover")) refresh();
    listing.show(runs);
  }
  return { name: "decisions", title, liveOnly: true, needs: "oversee", parts: [{ node: listing.node, render }], opened: refresh };
}

/** @param {FlowRun} run @returns {Row<FlowRun>} */
function createRow(run) {
  const { ts, client = "", capability = "", flow = "", status, outcome = "", verdict, code = "", elapsed_ms: elapsed, path } = run;
  const failed = status === "error";
  const result = failed ? dotted(say.flows.failed, oneLine(code)) : oneLine(outcome || status);
  const chip = verdict ? verdictChip(verdict) : el("span", failed ? "chip chip-bad" : "chip", result);
  const answers = dotted(...(path ?? []).map(({ answer }) => answerText(answer)));
  const text = el(
    "div",
    "entry-text",
    el("p", "entry-facts", el("b", "mono", oneLine(capability || flow)), chip, answers),
    pathNode(path ?? []),
    el("p", "entry-note", dotted(when(ts), oneLine(client), say.flows.millis(whole(elapsed)))),
  );
  return { node: el("li", "entry flow-run", text), update() {} };
}
