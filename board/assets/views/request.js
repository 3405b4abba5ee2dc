// The open request: who asks, why, and the whole of what would be approved.

/** @import { Open } from "../../page.js" */
/** @import { Request, RequestDetail } from "../../types.js" */
import { button, el, setAttr, setText, showIf, whenChanged } from "../dom.js";
import { agentName, dotted, timeLeft, wordFor } from "../format.js";
import { icon } from "../icons.js";
import { load } from "../inbox.js";
import { awaited } from "../rights.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { evidenceBlocks } from "./evidence.js";
import { createTaskFact, fact } from "./fact.js";
import { createRiskFact } from "./risk.js";

/** @param {() => void} toggleWidth */
export function createRequest(toggleWidth) {
  const tool = el("h3", "clip");
  const danger = el("span", { class: "chip chip-bad", title: say.destructiveDetail }, icon("warning"), say.destructive);
  const left = el("span", "request-left");
  const widen = button({ class: "quiet", "aria-label": say.expand, title: say.expand }, toggleWidth, icon("expand"));
  const [agent, directory, why, effects] = [
    fact(say.agent),
    fact(say.directory, "mono"),
    fact(say.why),
    fact(say.effects, "chips"),
  ];
  const machine = fact(say.team.machine);
  const [turnMark, turnDetail] = [el("b"), el("span")];
  const turn = el("p", { class: "awaited", role: "status" }, turnMark, " · ", turnDetail);
  const evidence = el("div", "evidence");
  const task = createTaskFact();
  const risk = createRiskFact();
  const note = fact(say.agentSays);
  const noGrant = fact(say.grantFact, "no-offer");
  noGrant.node.classList.add("needs-steer");
  const end = el("div", "request-end");
  const body = el(
    "div",
    { class: "request-body", tabindex: "0", role: "group", "aria-label": say.request },
    el("dl", "facts", agent.node, task.node, machine.node, directory.node, why.node, effects.node),
    evidence,
    el("dl", "facts", risk.node, note.node, noGrant.node),
    end,
  );
  // Scroll bars are often hidden, and blank lines could make a command seem to end early.
  const more = el("span", { class: "more-below", "aria-hidden": "true", hidden: "hidden" }, say.moreBelow);
  new IntersectionObserver((seen) => showIf(more, !seen.at(-1)?.isIntersecting), { root: body }).observe(end);
  const node = el("article", "request", el("header", {}, tool, danger, left, widen), turn, body, more);

  const describe = whenChanged((/** @type {Request} */ request) => {
    setAttr(node, "data-status", request.status);
    setText(tool, oneLine(request.tool));
    showIf(danger, request.destructive);
    task.set(request.sid);
    machine.set(request.machine ?? "");
    directory.set(request.cwd);
    why.set(request.reason);
    risk.show(request.risk);
    note.set(request.note);
    // A joined machine's requests never have one, and saying so each time would crowd out the call.
    noGrant.set(request.grant.texts?.length || request.machine ? "" : [say.noOffer, request.grant.why_not].filter(Boolean).join(": "));
    showIf(effects.node, request.effects?.length);
    effects.value.replaceChildren(
      ...(request.effects ?? []).map((name) => el("span", "chip", wordFor(say.effect, name))),
    );
  });

  const showEvidence = whenChanged(
    (/** @type {Open | null} */ open, /** @type {RequestDetail | null} */ detail, /** @type {string} */ error) => {
      body.scrollTop = 0;
      if (!open) return evidence.replaceChildren();
      if (detail) {
        const blocks = evidenceBlocks(detail);
        evidence.replaceChildren(...(blocks.length ? blocks : [el("p", "evidence-note", say.noArguments)]));
      } else if (error) {
        evidence.replaceChildren(
          el("p", "evidence-note", say.loadFailed(error)),
          button("button", () => load(open), say.retry),
        );
      } else {
        evidence.replaceChildren(el("p", "evidence-note loading", say.loading));
      }
      if (detail || error) open.shownAt = performance.now();
    },
  );

  const retryOnReconnect = whenChanged((/** @type {string} */ link) => {
    if (link === "live" && state.open?.loadError) load(state.open);
  });

  return {
    node,
    focus: () => body.focus(),
    render() {
      const { open } = state;
      retryOnReconnect(state.link);
      showEvidence(open, open?.detail ?? null, open?.loadError ?? "");
      setAttr(widen, "aria-pressed", state.expanded);
      if (!open) return;
      const { request } = open;
      const time = timeLeft(request);
      describe(request);
      const whom = awaited(request);
      showIf(turn, whom);
      setText(turnMark, whom?.mark ?? "");
      setText(turnDetail, whom?.detail ?? "");
      agent.set(lineage(request.sid));
      setText(left, request.status === "pending" ? say.timeLeft(time.text) : "");
      left.classList.toggle("short", time.short);
    },
  };
}

/** @param {string} sid */
function lineage(sid) {
  const card = state.agents.get(sid);
  const parent = card && state.agents.get(card.parent_sid);
  return card ? dotted(agentName(card), parent && say.subagentOf(agentName(parent))) : sid;
}
