// One agent's card. What the broker does not know is left out, never shown as zero.

/** @import { Card } from "../../types.js" */
import { button, el, setAttr, setLabel, setText, showIf, whenChanged } from "../dom.js";
import { agentName, compact, currentAction, dotted, duration, euros, folderName } from "../format.js";
import { icon } from "../icons.js";
import { select } from "../inbox.js";
import { now, state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";

/** The kinds that cards have when nobody named one: an API client's, and a host's. */
const DEFAULT_KINDS = ["implementer", "session"];

/** @param {string} sid */
export function createCard(sid) {
  const parentName = el("span", "clip");
  const parentLine = el("p", "card-parent", icon("child"), parentName);
  const origin = el("span", "clip");
  const elapsed = el("span");
  const title = el("h3");
  const action = el("p", "card-action clip mono");
  const usage = el("p", "card-usage clip");
  const requests = button("chip chip-warn", () => openRequestOf(sid));
  const flag = el("span", "chip");
  const foot = el("div", "card-foot", requests, flag, usage);
  const node = el(
    "li",
    { class: "card", "data-sid": sid },
    el("p", "card-top", origin, elapsed),
    title,
    parentLine,
    action,
    foot,
  );

  /** @param {Card} card */
  function tick(card) {
    setText(elapsed, duration(card.state === "finished" ? card.elapsed : now() - card.created_at));
  }

  return {
    node,
    tick,
    /** @param {Card} card */
    update(card) {
      const kind = !DEFAULT_KINDS.includes(card.kind) && oneLine(card.kind);
      const where = dotted(folderName(card.project), oneLine(card.unit ?? ""), kind) || oneLine(card.host);
      const cost = card.cost_eur > 0 && (card.cost_eur < 0.01 ? `<${euros(0.01)}` : euros(card.cost_eur));
      const model = oneLine(card.model);
      const tokens = card.tokens > 0 && compact(card.tokens);
      const { text, className } = flagOf(card);
      setAttr(node, "data-state", card.state);
      setLabel(origin, where, dotted(oneLine(card.project), kind));
      setLabel(title, agentName(card));
      setLabel(action, currentAction(card));
      setLabel(
        usage,
        dotted(model.replace(/^claude-|-\d{8}$/g, ""), tokens, cost),
        dotted(model, tokens && say.tokens(tokens), cost),
      );
      setText(requests, say.waiting(card.pending));
      showIf(requests, card.pending);
      setText(flag, text);
      setAttr(flag, "class", className);
      showIf(flag, text);
      showIf(foot, text || card.pending || usage.textContent);
      tick(card);
    },
    /** Shows whose subagent this is: by its place when it sits under its parent, by name otherwise. */
    relate: whenChanged(
      (/** @type {string} */ parentSID, /** @type {Card | undefined} */ parent, /** @type {boolean} */ nested) => {
        node.classList.toggle("nested", nested);
        parentLine.classList.toggle("unseen", nested);
        showIf(parentLine, parentSID);
        if (parentSID) setLabel(parentName, parent ? say.subagentOf(agentName(parent)) : say.subagent);
      },
    ),
  };
}

/** @param {Card} card */
function flagOf(card) {
  if (card.in_terminal && !card.pending) return { text: say.inTerminal, className: "chip chip-warn" };
  if (card.verdict === "fail") return { text: say.verdict.fail, className: "chip chip-bad" };
  return {
    text: card.verdict === "stale" ? say.verdict.stale : card.state === "idle" ? say.idle : "",
    className: "chip",
  };
}

/** @param {string} sid */
function openRequestOf(sid) {
  const request = [...state.pending.values()].find((each) => each.sid === sid);
  if (request) select(request.req_id);
}
