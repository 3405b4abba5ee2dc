// What the operator can do to an agent, and to all of them at once.

/** @import { Card } from "../../types.js" */
import { api } from "../api.js";
import { button, el, setText } from "../dom.js";
import { agentName, amountOf, duration, heldReason, wordFor } from "../format.js";
import { refreshAgent } from "../panel.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { confirmFirst, report, showDialog } from "./dialogs.js";

/** @param {Card} card @param {"pause" | "resume" | "stop"} action */
async function control(card, action) {
  await api.control(card.sid, action);
  refreshAgent();
  return say.controlled[action](agentName(card));
}

/** @param {Card} card */
export function pauseOrResume(card) {
  report(control(card, card.hold ? "resume" : "pause"));
}

/** @param {Card} card */
export function askToStop(card) {
  confirmFirst(say.stopAsk, () => control(card, "stop"), el("p", "subject", agentName(card)));
}

export function toggleHalt() {
  if (state.link !== "live") return;
  const halted = !state.status?.halted;
  confirmFirst(halted ? say.haltAsk : say.unhaltAsk, () =>
    api.halt(halted).then(() => (halted ? say.halted : say.unhalted)),
  );
}

/** @param {string} sid */
export function askToRaise(sid) {
  const card = state.agents.get(sid);
  const limit = card?.held_by;
  if (!limit || state.link !== "live") return;
  const step = limit.unit === "eur" ? 0.01 : 1;
  const amount = el("input", {
    class: "field",
    name: "by",
    type: "number",
    required: "required",
    autofocus: "autofocus",
  });
  Object.assign(amount, { min: step, max: 1e9, step });
  // Enough to get past what is spent already, with some room.
  amount.valueAsNumber = Math.ceil(
    Math.max(limit.used - limit.limit, 0) + (limit.unit === "agents" ? 1 : limit.limit / 2 || 1),
  );
  const outcome = el("p", { class: "raise-outcome", role: "status" });
  const preview = () => {
    const raised = limit.limit + (amount.valueAsNumber || 0);
    const sentence = say.raiseOutcome(amountOf(limit.unit, raised), duration(limit.window));
    setText(outcome, raised > limit.used ? sentence : `${sentence} ${say.raiseTooSmall}`);
  };
  amount.addEventListener("input", preview);
  preview();

  showDialog(say.raiseTitle, (close) => {
    const form = el(
      "form",
      "raise",
      el("p", "subject", agentName(card)),
      el("p", {}, heldReason(limit)),
      el("label", {}, say.raiseBy, amount, wordFor(say.limitUnits, limit.unit)),
      outcome,
      el(
        "footer",
        {},
        button({ class: "button", name: "cancel" }, close, say.cancel),
        el("button", { class: "button primary", name: "confirm" }, say.raiseConfirm),
      ),
    );
    form.addEventListener("click", (event) => event.detail > 1 && event.preventDefault()); // The first half opened it.
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      close();
      report(api.raise(sid, amount.valueAsNumber).then(() => say.raised));
    });
    return [form];
  });
  amount.select();
}
