// One agent's card. What the broker does not know is left out, never shown as zero.

/** @import { Card } from "../../types.js" */
/** @import { Labels } from "../profiles.js" */
import { button, el, setAttr, setLabel, setText, showIf, whenChanged } from "../dom.js";
import {
  agentName,
  compact,
  costOf,
  currentAction,
  dotted,
  elapsedOf,
  heldReason,
  whole,
} from "../format.js";
import { icon } from "../icons.js";
import { select } from "../inbox.js";
import { openAgent } from "../panel.js";
import { labelsOf, projectName } from "../profiles.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { openTask, taskSession } from "../tasks/backlog.js";
import { oneLine } from "../text.js";
import { askToRaise } from "./controls.js";
import { createMachineLabel } from "./fact.js";

/** @param {string} sid */
export function createCard(sid) {
  const title = button("card-open", () => openAgent(sid));
  const [project, branch, elapsed] = [el("span", "clip"), el("span", "clip"), el("span", "card-elapsed")];
  const branchMark = icon("branch");
  const [parentName, relation] = [el("span", { class: "clip", "aria-hidden": "true" }), el("span", "unseen")];
  const parentLine = el("p", "card-parent", icon("child"), parentName, relation);
  const [dot, role] = [el("span", "dot"), el("span", "clip")];
  const roleLine = el("p", "card-role", dot, role);
  const action = el("p", "card-action clip mono");
  const [model, tokens, cost] = [el("span", "clip"), el("span", "card-tokens"), el("span", "cost")];
  const usage = el("p", "card-usage", model, tokens, cost);
  const held = el("p", "card-held");
  const flags = el("span", "chips");
  const requests = button("chip chip-warn", () => openRequestOf(sid));
  const raise = button({ class: "chip chip-accent live-only needs-steer", name: "raise" }, () => askToRaise(sid), say.raise);
  const foot = el("div", "card-foot", requests, flags, raise);
  const task = { class: "chip live-only needs-oversee", name: "task", title: say.tasks.openTask };
  if (taskSession(sid)) foot.append(button(task, () => openTask(sid), icon("check"), say.tasks.task));
  const top = el("p", "card-top", project, branchMark, branch, elapsed);
  const machine = createMachineLabel();
  const lines = [top, el("h3", {}, title), machine.node, parentLine, roleLine, action, usage, held, foot];
  const node = el("li", { class: "card", "data-sid": sid }, ...lines);
  node.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("button")) return;
    title.focus({ preventScroll: true }); // It is where the panel gives the focus back.
    openAgent(sid);
  });

  const describe = whenChanged((/** @type {Card} */ card, /** @type {Labels} */ labels) => {
    setAttr(node, "data-state", card.state);
    setLabel(title, agentName(card));
    setLabel(project, projectName(card.project) || oneLine(card.host), oneLine(card.project));
    machine.set(card.machine);
    setLabel(branch, oneLine(card.branch));
    showIf(branchMark, card.branch);
    dot.style.backgroundColor = labels.color;
    setLabel(role, dotted(labels.specialist, oneLine(labels.unit)));
    showIf(roleLine, role.textContent);
    setLabel(action, currentAction(card));
    setLabel(model, oneLine(card.model).replace(/^claude-|-\d{8}$/g, ""), oneLine(card.model));
    setLabel(tokens, card.tokens ? compact(card.tokens) : "", say.tokens(whole(card.tokens)));
    showCost(cost, card);
    showIf(usage, card.model || card.tokens);
    setText(held, card.held_by ? heldReason(card.held_by) : "");
    setText(requests, say.waiting(card.pending));
    showIf(requests, card.pending);
    showIf(raise, card.held_by);
    flags.replaceChildren(...flagsOf(card));
    showIf(foot, flags.firstChild || card.pending || card.held_by || taskSession(sid));
  });

  /** Shows whose subagent this is: by its place when it sits under its parent, by name otherwise. */
  const relate = whenChanged(
    (/** @type {string} */ name, /** @type {boolean} */ isChild, /** @type {number} */ depth) => {
      node.classList.toggle("nested", depth > 0);
      node.style.setProperty("--depth", String(Math.min(depth, 3)));
      parentLine.classList.toggle("unseen", depth > 0);
      showIf(parentLine, isChild);
      setText(relation, name ? say.subagentOf(name) : say.subagent);
      setLabel(parentName, name || say.subagent, relation.textContent);
    },
  );

  return {
    node,
    /** @param {Card} card @param {number} depth how many of its ancestors are right above it */
    update(card, depth) {
      const parent = state.agents.get(card.parent_sid);
      describe(card, labelsOf(card));
      relate(parent ? agentName(parent) : "", Boolean(card.parent_sid), depth);
      setAttr(title, "aria-expanded", state.panel?.sid === sid);
      if (state.link !== "lost") setText(elapsed, elapsedOf(card));
    },
  };
}

/** @param {Element} node @param {Parameters<typeof costOf>[0]} spent */
export function showCost(node, spent) {
  setLabel(
    node,
    costOf(spent),
    spent.estimated ? `${say.estimatedDetail} ${say.apiEquivalentDetail}` : say.apiEquivalentDetail,
  );
  node.classList.toggle("estimate", spent.estimated);
}

/** What is special about an agent, as chips. @param {Card} card */
export function flagsOf(card) {
  /** @type {[unknown, string, string][]} */
  const flags = [
    [card.hold === "paused", say.hold.paused, "chip-warn"],
    [card.hold === "stopped", say.hold.stopped, "chip-bad"],
    [card.in_terminal && !card.pending, say.inTerminal, "chip-warn"],
    [card.simulated_tokens, say.simulatedTokens(compact(card.simulated_tokens)), "chip-accent"],
    [card.verdict === "fail", say.verdict.fail, "chip-bad"],
    [card.verdict === "stale" && !card.hold, say.verdict.stale, ""],
    [card.unreviewed, say.filesChanged(card.unreviewed), card.col === "review" ? "chip-warn" : ""],
    [card.state === "idle" && card.col === "done" && !card.verdict, say.idle, ""],
  ];
  return flags.flatMap(([holds, text, tone]) => (holds ? [el("span", `chip ${tone}`, text)] : []));
}

/** @param {string} sid */
export function openRequestOf(sid) {
  const request = [...state.pending.values()].find((each) => each.sid === sid);
  if (request) select(request.req_id);
}
