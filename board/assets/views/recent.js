// The latest decisions, and what really came of them.

/** @import { Row, View } from "../../page.js" */
/** @import { Request } from "../../types.js" */
import { el, keyedList, setAttr, setLabel, setText, showIf, whenChanged } from "../dom.js";
import { asker, deciders, dotted, gist, outcomeOf } from "../format.js";
import { icon, setIcon } from "../icons.js";
import { inTeam } from "../rights.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";

const SHOWN = 20;

/** @returns {View} */
export function createRecent() {
  const list = el("ol", { tabindex: "0", "aria-labelledby": "recent-title" });
  const show = keyedList(list, (request) => request.req_id, createRow);
  const node = el("section", "recent", el("div", "heading", el("h2", { id: "recent-title" }, say.recent)), list);
  return {
    node,
    render() {
      showIf(node, state.settled.size);
      show([...state.settled.values()].slice(-SHOWN).reverse());
    },
  };
}

/** @returns {Row<Request>} */
function createRow() {
  const symbol = icon("done");
  const [verdict, tool, what, remark, who] = [
    el("span", "clip"),
    el("b"),
    el("span", "mono"),
    el("span", "decision-remark"),
    el("span", "clip decision-who"),
  ];
  const call = el("span", "clip decision-call", tool, what, remark);
  const node = el("li", "decision", el("span", "decision-verdict", symbol, verdict), call, who);
  return {
    node,
    update: whenChanged((request) => {
      const outcome = outcomeOf(request);
      const remarks = dotted(inTeam() && deciders(request), outcome.detail, request.answer_reason && `“${oneLine(request.answer_reason)}”`);
      setAttr(node, "data-tone", outcome.tone);
      setIcon(symbol, outcome.icon);
      setLabel(verdict, outcome.text, dotted(outcome.text, oneLine(request.decided_by), outcome.detail));
      setText(tool, oneLine(request.tool));
      setText(what, gist(request));
      setText(remark, remarks);
      setAttr(call, "title", dotted(gist(request), remarks));
      setLabel(who, dotted(oneLine(request.machine ?? ""), asker(request)));
    }),
  };
}
