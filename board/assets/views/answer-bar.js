// Approve, Grant, Deny and the reason for a denial. They answer the selected requests, or with none the open one.

/** @import { Open } from "../../page.js" */
/** @import { Decision } from "../../types.js" */
import { button, el, setAttr, setLabel, setText, whenChanged } from "../dom.js";
import { deciders, dotted, outcomeOf } from "../format.js";
import { answer, canAnswer } from "../inbox.js";
import { answerAll, canAnswerPicks, isSendingPicks, pickedRequests } from "../picks.js";
import { awaited, inTeam, may } from "../rights.js";
import { redraw, state } from "../store.js";
import { say } from "../strings.js";
import { offerGrant } from "./grant-offer.js";
import { offerTogether } from "./together.js";

/** Where the reason for denying the selected requests is kept. No request has this id. */
const SELECTION = " ";

/** @param {() => void} leave gives the focus back to the inbox */
export function createAnswerBar(leave) {
  const reason = el("input", {
    id: "reason",
    class: "field needs-decide",
    placeholder: say.reason,
    "aria-label": say.reason,
    autocomplete: "off",
    maxlength: "2000",
  });
  const message = el("p", { class: "answer-message clip", role: "status" });
  const [denyWord, approveWord] = [el("span"), el("span")];
  const denyButton = answerButton("deny", "button needs-decide", denyWord, "d", deny);
  const grantButton = answerButton("grant", "button needs-steer", say.grant, "g", startGrant);
  const approveButton = answerButton("approve", "button primary needs-decide", approveWord, "a", approve);
  const node = el("div", "answer-bar live-only", message, reason, denyButton, grantButton, approveButton);
  const typing = () => document.activeElement === reason;
  const can = (/** @type {Decision} */ decision) => (state.picked.size ? canAnswerPicks() : canAnswer(decision));
  const subject = () => (state.picked.size ? SELECTION : (state.open?.request.req_id ?? ""));
  const canGrant = () =>
    may("steer") && !state.picked.size && canAnswer("allow") && Boolean(state.open?.request.grant.texts?.length);
  /** @type {HTMLDialogElement | null} */
  let offer = null;

  /** Half-written reasons, so that a look at another request loses none. @type {Map<string, string>} */
  const drafts = new Map();
  const restoreDraft = whenChanged((/** @type {string} */ id) => {
    for (const old of drafts.keys()) if (!state.pending.has(old)) drafts.delete(old);
    reason.value = drafts.get(id) ?? "";
  });

  /** @param {string} id @param {string} className @param {Node | string} text @param {string} key @param {() => void} act */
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
    if (!node.offsetParent || !can("allow")) return;
    if (state.picked.size) offerTogether();
    else answer("allow");
  }

  function startGrant() {
    if (!state.open || !canGrant() || !node.offsetParent) return;
    leave(); // The dialog gives the focus back to where it was.
    offer = offerGrant(state.open);
  }

  function deny() {
    if (!can("deny")) return;
    if (state.picked.size) answerAll(pickedRequests(), "deny", reason.value.trim());
    else answer("deny", reason.value.trim());
    if (typing()) leave();
  }

  reason.addEventListener("input", () => drafts.set(subject(), reason.value));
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
    startDenial() {
      restoreDraft(subject()); // Left to the next frame, it would wipe what is typed before then.
      reason.focus();
    },
    render() {
      const { open } = state;
      const picked = pickedRequests().length;
      restoreDraft(subject());
      setText(denyWord, state.picked.size ? say.denyCount(picked) : say.deny);
      setText(approveWord, state.picked.size ? `${say.approveCount(picked)}…` : say.approve);
      // Unlike disabled, aria-disabled leaves the focus where it is.
      setAttr(approveButton, "aria-disabled", !can("allow"));
      setAttr(grantButton, "aria-disabled", !canGrant());
      setAttr(grantButton, "title", open?.request.machine ? say.team.noGrant : null);
      setAttr(denyButton, "aria-disabled", !can("deny"));
      const { text, tone } = open && !state.picked.size ? progress(open, typing()) : selection(picked, typing());
      setLabel(message, text);
      setAttr(message, "data-tone", tone);
    },
  };
}

/** @param {number} picked @param {boolean} typing */
function selection(picked, typing) {
  if (state.link === "lost") return { text: say.offline, tone: "bad" };
  if (isSendingPicks()) return { text: say.sendingAll, tone: "quiet" };
  if (!picked) return { text: state.picked.size ? dotted(say.noneWaits, say.typingTooLate) : "", tone: "quiet" };
  return { text: typing ? say.typingHint : say.pickedHint(picked), tone: "accent" };
}

/** @param {Open} open @param {boolean} typing */
function progress({ request, sending, sendError, answeredHere }, typing) {
  if (request.status !== "pending") {
    const { text, detail, tone } = outcomeOf(request);
    return { text: dotted(text, inTeam() && deciders(request), detail, typing && !answeredHere && say.typingTooLate), tone };
  }
  if (sending) return { text: say.sending[sending], tone: "quiet" };
  if (state.link === "lost") return { text: say.offline, tone: "bad" };
  if (sendError) return { text: sendError, tone: "bad" };
  if (!may("decide")) return { text: say.team.viewing, tone: "quiet" };
  const hint = awaited(request)?.hint ?? (request.races_terminal ? say.racesTerminal : "");
  return { text: typing ? say.typingHint : hint, tone: "quiet" };
}
