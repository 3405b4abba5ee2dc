// One agent in full, beside the inbox: what holds it, what it changed, what it used, and all that it did.

/** @import { Changes, Row } from "../../page.js" */
/** @import { Card, Usage } from "../../types.js" */
import { button, el, keyedList, setAttr, setText, showIf, whenChanged } from "../dom.js";
import {
  agentName,
  currentAction,
  dotted,
  elapsedOf,
  fullDate,
  heldReason,
  nameOfAgent,
  whole,
  wordFor,
} from "../format.js";
import { icon, setIcon } from "../icons.js";
import { closeAgent, openAgent, panelCard, refreshAgent } from "../panel.js";
import { labelsOf } from "../profiles.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { flagsOf, openRequestOf, showCost } from "./card.js";
import { createChanges } from "./changes.js";
import { askToRaise, askToStop, pauseOrResume } from "./controls.js";
import { createTaskFact, fact } from "./fact.js";
import { createLog } from "./log.js";

export function createAgentPanel() {
  const title = el("h2", { id: "panel-title" });
  const close = button(
    { class: "quiet", name: "close", "aria-label": say.close, title: say.close },
    closeAgent,
    icon("close"),
  );
  const [column, symbol, flags] = [el("span"), icon("working"), el("span", "chips")];
  const controls = createControls();
  const error = el("p", { class: "problem", role: "alert" });
  const changes = createChanges(() => body.focus());
  const [facts, usage, family] = [createFacts(), createUsage(), createFamily()];
  const timeline = createLog("timeline", say.noTimeline, () => ({ sid: state.panel?.sid, all: 1 }));
  const details = el("div", "panel-details", controls.callout, changes.node, facts.node, usage.node, family.node);
  /** @type {HTMLElement} */
  const body = el(
    "div",
    { class: "panel-body", tabindex: "0", role: "group", "aria-labelledby": "panel-title" },
    error,
    details,
    el("section", {}, el("h3", {}, say.timeline), timeline.node),
  );
  const status = el("div", "panel-status", el("span", "decision-verdict", symbol, column), flags, controls.node);
  const node = el(
    "aside",
    { class: "panel", "aria-labelledby": "panel-title" },
    el("header", {}, title, close),
    status,
    body,
  );

  const enter = whenChanged((/** @type {typeof state.panel} */ panel) => {
    timeline.clear();
    if (!panel) return;
    timeline.reload();
    body.scrollTop = 0;
    body.focus();
  });
  const describe = whenChanged((/** @type {Card} */ card) => {
    setIcon(symbol, card.col);
    setText(column, say.column[card.col]);
    flags.replaceChildren(...flagsOf(card));
  });
  let stale = false;

  return {
    node,
    pause: controls.pause,
    stop: controls.stop,
    /** @param {Changes} news */
    render(news) {
      const [{ panel }, card] = [state, panelCard()];
      showIf(node, panel);
      enter(panel);
      if (!panel) return;
      stale ||= news.agents.has(panel.sid);
      if (state.link === "live") timeline.follow(news.agents.has(panel.sid));
      if (stale && news.tick && state.link === "live") {
        stale = false;
        if (card?.unreviewed || panel.changes.length || !state.agents.has(panel.sid)) refreshAgent();
      }
      setText(title, card ? agentName(card) : nameOfAgent(panel.sid));
      setText(error, panel.error && say.listFailed(panel.error));
      for (const part of [status, details]) showIf(part, card);
      if (!card) return;
      describe(card);
      changes.show(panel);
      for (const part of [controls, facts, usage, family]) part.update(card);
    },
  };
}

function createControls() {
  /** @param {(card: Card) => void} act */
  const onCard = (act) => () => {
    const card = panelCard();
    if (card && state.link === "live") act(card);
  };
  const pause = onCard((card) => (card.hold || card.state !== "finished") && pauseOrResume(card));
  const stop = onCard((card) => card.state !== "finished" && askToStop(card));
  const [pauseIcon, pauseWord] = [icon("pause"), el("span")];
  /** @param {string} name @param {string} key @param {() => void} act @param {(Node | string)[]} label */
  const control = (name, key, act, ...label) =>
    button(
      { class: "button", name, "aria-keyshortcuts": key },
      ({ detail }) => detail <= 1 && act(),
      ...label,
      el("kbd", { "aria-hidden": "true" }, key),
    );
  const pauseButton = control("pause", "p", pause, pauseIcon, pauseWord);
  const stopButton = control("stop", "s", stop, icon("stop"), say.stop);

  const why = el("p");
  const raise = button(
    { class: "button live-only needs-steer", name: "raise" },
    onCard((card) => askToRaise(card.sid)),
    say.raise,
  );
  const answer = button(
    { class: "button", name: "answer" },
    () => openRequestOf(state.panel?.sid ?? ""),
    say.showRequest,
  );
  const callout = el("div", "callout", why, raise, answer);
  return {
    node: el("div", "panel-controls live-only needs-decide", pauseButton, stopButton),
    callout,
    pause,
    stop,
    /** @param {Card} card */
    update({ hold, held_by: limit, pending, state: life }) {
      setIcon(pauseIcon, hold ? "resume" : "pause");
      setText(pauseWord, hold ? say.resume : say.pause);
      setAttr(pauseButton, "aria-disabled", state.link !== "live" || (!hold && life === "finished"));
      setAttr(stopButton, "aria-disabled", state.link !== "live" || life === "finished");
      const reasons = [
        hold && wordFor(say.holdDetail, hold),
        limit && heldReason(limit),
        pending && say.waitsForYou(pending),
      ];
      setText(why, reasons.filter(Boolean).join(" "));
      showIf(raise, limit);
      showIf(answer, pending);
      showIf(callout, why.textContent);
    },
  };
}

/** @returns {Row<Card>} */
function createFacts() {
  /** @type {[ReturnType<typeof fact>, (card: Card) => string][]} */
  const lines = [
    [fact(say.facts.action, "mono"), currentAction],
    [fact(say.facts.note), (card) => card.review_note],
    [fact(say.team.machine), (card) => card.machine ?? ""],
    [fact(say.project, "mono"), (card) => card.project],
    [fact(say.facts.branch, "mono"), (card) => card.branch],
    [fact(say.facts.specialist), (card) => labelsOf(card).specialist],
    [fact(say.filterNames.unit), (card) => labelsOf(card).unit],
    [fact(say.facts.model), (card) => card.model],
    [fact(say.facts.started), (card) => dotted(card.created_at && fullDate(card.created_at), elapsedOf(card))],
    [fact(say.facts.id, "mono"), (card) => dotted(card.id, card.sid)],
  ];
  const task = createTaskFact();
  return {
    node: el("dl", "facts", task.node, ...lines.map(([line]) => line.node)),
    update(card) {
      task.set(card.sid);
      for (const [line, text] of lines) line.set(text(card));
    },
  };
}

/** @returns {Row<Card>} */
function createUsage() {
  const [kinds, cost, note] = [el("dl", "usage"), el("span", "cost"), el("p", "panel-note")];
  const node = el("section", {}, el("h3", {}, say.usage, cost), kinds, note);
  /** @param {string} name @param {number} tokens */
  const cell = (name, tokens) => el("div", {}, el("dt", {}, name), el("dd", {}, whole(tokens)));
  return {
    node,
    update: whenChanged((card) => {
      const names = /** @type {(keyof Usage)[]} */ (Object.keys(say.tokenKinds));
      const known = names.some((name) => card.usage[name]) ? names : [];
      kinds.replaceChildren(
        cell(say.allTokens, card.tokens),
        ...known.map((name) => cell(say.tokenKinds[name], card.usage[name])),
      );
      showCost(cost, card);
      const date = state.status?.prices_date;
      setText(note, [cost.title, date && say.pricesOf(date)].filter(Boolean).join(" "));
      showIf(node, card.tokens);
    }),
  };
}

/** Its parent and its subagents, as far as they are on the board. @returns {Row<Card>} */
function createFamily() {
  const list = el("ul", "family");
  const node = el("section", {}, el("h3", {}, say.family), list);
  const show = keyedList(
    list,
    (/** @type {Card} */ card) => card.sid,
    ({ sid }) => {
      const [symbol, name, remark, cost] = [
        icon("working"),
        el("span", "clip"),
        el("span", "count"),
        el("span", "cost"),
      ];
      return {
        node: el(
          "li",
          {},
          button({}, () => openAgent(sid), symbol, name, remark, cost),
        ),
        update(card) {
          setIcon(symbol, card.col);
          setText(name, agentName(card));
          setText(remark, dotted(sid === panelCard()?.parent_sid && say.parent, say.column[card.col]));
          showCost(cost, card);
        },
      };
    },
  );
  return {
    node,
    update({ sid, parent_sid: parent }) {
      const relatives = [...state.agents.values()].filter((card) => card.sid === parent || card.parent_sid === sid);
      show(relatives);
      showIf(node, relatives.length);
    },
  };
}
