// The inbox: the queue, the open request and the buttons. Each has a fixed place, so an arrival moves none of them.

import { button, el, setText, showIf } from "../dom.js";
import { icon } from "../icons.js";
import { advance, move } from "../inbox.js";
import { clearPicks, prunePicks, toggleAll, togglePick } from "../picks.js";
import { set, state } from "../store.js";
import { say } from "../strings.js";
import { createAnswerBar } from "./answer-bar.js";
import { createQueue } from "./queue.js";
import { createRequest } from "./request.js";

export function createInboxPane() {
  const count = el("span", "count count-hot");
  const order = el("span", "heading-note", say.oldestFirst);
  const pickAll = button({ class: "text-button live-only needs-decide", name: "pick-all" }, () => {
    if (state.picked.size) clearPicks();
    else toggleAll();
    focus();
  });
  const news = el("p", { class: "unseen", role: "status" });
  const queue = createQueue();
  const request = createRequest(() => (state.expanded ? collapse() : expand()));
  const focus = () => (state.expanded ? request : queue).focus();
  const bar = createAnswerBar(focus);
  const work = el("div", "inbox-work", queue.node, request.node, bar.node);
  const emptyDetail = el("p");
  const empty = el("div", "empty", icon("inbox"), el("h3", {}, say.nothingWaits), emptyDetail);
  const heading = el("div", "heading", el("h2", { id: "inbox-title" }, say.inbox), count, order, pickAll);
  let announced = 0;

  /** The focus comes along, or an Enter meant to open the request would press the button that had it. @param {1 | -1} direction */
  function step(direction) {
    move(direction);
    focus();
  }

  function expand() {
    if (!state.open) return;
    set({ expanded: true, pane: "inbox" });
    request.focus();
  }

  function collapse() {
    if (!state.expanded) return;
    set({ expanded: false });
    requestAnimationFrame(queue.focus); // A narrow window shows the queue again only with the next frame.
  }

  return {
    node: el("section", { class: "inbox", "aria-labelledby": "inbox-title" }, heading, work, empty, news),
    approve: bar.approve,
    canGrant: bar.canGrant,
    startGrant: bar.startGrant,
    startDenial: bar.startDenial,
    step,
    pick: () => state.open && work.offsetParent && togglePick(state.open.request.req_id),
    pickAll: () => work.offsetParent && toggleAll(),
    expand,
    collapse,
    render() {
      if (!bar.busy()) prunePicks();
      advance(bar.busy());
      const waiting = state.pending.size;
      setText(count, String(waiting));
      showIf(count, waiting);
      showIf(order, waiting > 1);
      showIf(pickAll, waiting > 1 || state.picked.size);
      setText(pickAll, state.picked.size ? say.pickNone : say.pickAll);
      showIf(work, state.open);
      showIf(empty, !state.open && (state.link === "live" || state.link === "read-only"));
      setText(emptyDetail, state.file ? say.fileNoRequests : say.nothingWaitsDetail);
      if (waiting !== announced) setText(news, waiting > announced ? say.arrived(waiting) : "");
      announced = waiting;
      for (const view of [queue, request, bar]) view.render();
    },
  };
}
