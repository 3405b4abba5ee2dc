// Approve, Grant, Deny and the reason for a denial.

/** @import { Open } from "../../types.js" */
import { button, el, setAttr, setLabel, whenChanged } from "../dom.js";
import { dotted, outcomeOf } from "../format.js";
import { answer, canAnswer } from "../inbox.js";
import { redraw, state } from "../store.js";
import { say } from "../strings.js";
import { offerGrant } from "./grant-offer.js";

/** @param {() => void} leave gives the focus back to the inbox */
export function createAnswerBar(leave) {
  const reason = el("input", {
    id: "reason",
    class: "field",
    placeholder: say.reason,
    "aria-label": say.reason,
    autocomplete: "off",
    maxlength: "2000",
  });
  const message = el("p", { class: "answer-message clip", role: "status" });
  const denyButton = answerButton("deny", "button", say.deny, "d", deny);
  const grantButton = answerButton("grant", "button", say.grant, "g", startGrant);
  const approveButton = answerButton("approve", "button primary", say.approve, "a", approve);
  const node = el("div", "answer-bar", message, reason, denyButton, grantButton, approveButton);
  const typing = () => document.activeElement === reason;
  const canGrant = () => canAnswer("allow") && Boolean(state.open?.request.grant.texts?.length);
  /** @type {HTMLDialogElement | null} */
  let offer = null;

  /** Half-written reasons, so that a look at another request loses none. @type {Map<string, string>} */
  const drafts = new Map();
  const restoreDraft = whenChanged((/** @type {string} */ id) => {
    for (const old of drafts.keys()) if (!state.pending.has(old)) drafts.delete(old);
    reason.value = drafts.get(id) ?? "";
  });

  /** @param {string} id @param {string} className @param {string} text @param {string} key @param {() => void} act */
  function answerButton(id, className, text, key, act) {
    const click = (/** @type {MouseEvent} */ { detail: clicks }) => {
      // The later clicks of a double click were aimed at the request before, however slow the system lets them be.
      if (clicks <= 1) act();
      // Left on the button by a mouse, the focus would turn a later Enter or Space into an answer.
      if (clicks > 0) leave();
    };
    return button(
      { id, class: className, "aria-keyshortcuts": key },
      click,
      text,
      el("kbd", { "aria-hidden": "true" }, key),
    );
  }

  function approve() {
    // A narrow window may be showing another view instead.
    if (node.offsetParent) answer("allow");
  }

  function startGrant() {
    if (!state.open || !canGrant() || !node.offsetParent) return;
    leave(); // The dialog gives the focus back to where it was.
    offer = offerGrant(state.open);
  }

  function deny() {
    if (!canAnswer("deny")) return;
    answer("deny", reason.value.trim());
    if (typing()) leave();
  }

  reason.addEventListener("input", () => state.open && drafts.set(state.open.request.req_id, reason.value));
  reason.addEventListener("focus", redraw);
  reason.addEventListener("blur", redraw);
  reason.addEventListener("keydown", (event) => {
    // A held "d" has just brought the focus here, and is not the start of a reason.
    if (event.repeat && event.key === "d" && !reason.value) event.preventDefault();
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") leave();
    else if (!event.repeat) deny();
  });

  return {
    node,
    /** Whether the operator is in the middle of an answer. */
    busy: () => typing() || Boolean(offer?.open),
    approve,
    canGrant,
    startGrant,
    /** The field takes the focus even when it is too late to deny, or the reason's letters would be read as shortcuts. */
    startDenial: () => reason.focus(),
    render() {
      const { open } = state;
      restoreDraft(open?.request.req_id ?? "");
      // Unlike disabled, aria-disabled leaves the focus where it is.
      setAttr(approveButton, "aria-disabled", !canAnswer("allow"));
      setAttr(grantButton, "aria-disabled", !canGrant());
      setAttr(denyButton, "aria-disabled", !canAnswer("deny"));
      const { text, tone } = open ? progress(open, typing()) : { text: "", tone: "quiet" };
      setLabel(message, text);
      setAttr(message, "data-tone", tone);
    },
  };
}

/** @param {Open} open @param {boolean} typing */
function progress({ request, sending, sendError, answeredHere }, typing) {
  if (request.status !== "pending") {
    const { text, detail, tone } = outcomeOf(request);
    return { text: dotted(text, detail, typing && !answeredHere && say.typingTooLate), tone };
  }
  if (sending) return { text: say.sending[sending], tone: "quiet" };
  if (state.link === "lost") return { text: say.offline, tone: "bad" };
  if (sendError) return { text: sendError, tone: "bad" };
  return { text: typing ? say.typingHint : request.races_terminal ? say.racesTerminal : "", tone: "quiet" };
}
