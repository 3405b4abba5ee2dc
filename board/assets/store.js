// The one state object, how the broker's news changes it, and the frame in which the views catch up.

/** @import { Changes, Filter, State } from "../page.js" */
/** @import { Column, News, Request } from "../types.js" */
import { say } from "./strings.js";
import { oneLine } from "./text.js";

const SETTLED_KEPT = 50;
/** As many as the broker puts in a snapshot. The rest are archived. */
const DONE_KEPT = 50;
const TOASTS_KEPT = 4;
const TOAST_MS = 8000;
/** How long news of cards alone may wait for more to be drawn with. */
const GATHER_MS = 100;

/** @type {Column[]} */
export const COLUMNS = ["queued", "capped", "working", "needs", "review", "done"];

/** @type {Filter} */
export const NO_FILTER = { q: "", project: "", unit: "", profile: "", show: "", lanes: "" };

/** @type {State} */
export const state = {
  link: "connecting",
  file: null,
  signInError: "",
  me: null,
  uplink: null,
  status: null,
  stats: null,
  agents: new Map(),
  pending: new Map(),
  settled: new Map(),
  grants: { items: null, error: "" },
  projects: { items: null, error: "" },
  configs: { items: null, error: "" },
  filter: NO_FILTER,
  panel: null,
  open: null,
  picked: new Set(),
  expanded: false,
  pane: "inbox",
  view: "agents",
  toasts: [],
};

/** @type {Changes} */
let changes = { agents: new Set(), tick: false };
/** @type {(changes: Changes) => void} */
let draw = () => {};
let frameRequested = false;
let gathering = false;
let clockOffset = 0;
let lastHeard = 0;

/** The broker's time, so that time left is right even when this machine's clock is not. In a file it stands still. */
export function now() {
  return state.file ? lastHeard : Date.now() / 1000 + clockOffset;
}

/** Sets what draws the page. It runs at most once a frame. @param {typeof draw} render */
export function drawWith(render) {
  draw = render;
  setInterval(() => {
    changes.tick = true;
    redraw();
  }, 1000);
  redraw();
}

export function redraw() {
  if (frameRequested) return;
  frameRequested = true;
  requestAnimationFrame(() => {
    const due = changes;
    changes = { agents: new Set(), tick: false };
    frameRequested = false;
    draw(due);
  });
}

/** Returns a test of whether a time has come, which asks for a frame when it does. Only the last time asked for counts. */
export function createAlarm() {
  let timer = 0;
  return (/** @type {number} */ time) => {
    const wait = time - performance.now();
    if (wait <= 0) return true;
    clearTimeout(timer);
    timer = setTimeout(redraw, wait + 1);
    return false;
  };
}

/** @param {Partial<State>} fields */
export function set(fields) {
  Object.assign(state, fields);
  redraw();
}

/** @param {string} text */
export function toast(text, urgent = false) {
  const added = { text, urgent };
  set({ toasts: [...state.toasts, added].slice(-TOASTS_KEPT) });
  if (!urgent) setTimeout(() => dismiss(added), TOAST_MS);
}

/** @param {State["toasts"][number]} gone */
export function dismiss(gone) {
  set({ toasts: state.toasts.filter((each) => each !== gone) });
}

/** Drops everything that the broker has said. */
export function forget() {
  for (const sid of state.agents.keys()) changes.agents.add(sid);
  set({ status: null, stats: null, agents: new Map(), pending: new Map(), settled: new Map() });
}

/** @param {News} news */
export function applySnapshot(news) {
  const { pending, settled } = state;
  forget();
  applyUpdate(news, (id) => pending.get(id) ?? settled.get(id));
  const open = state.open?.request;
  // A snapshot holds only the latest decisions, so it may not say what became of this one.
  if (open?.status === "pending" && !state.pending.has(open.req_id)) refreshOpen({ ...open, status: "gone" });
  state.link = state.file ? "read-only" : "live";
}

/** @param {News} news @param {(id: string) => Request | undefined} known */
export function applyUpdate(news, known = (id) => state.pending.get(id) ?? state.settled.get(id)) {
  lastHeard = news.now;
  clockOffset = news.now - Date.now() / 1000;
  for (const card of news.agents ?? []) {
    state.agents.set(card.sid, card);
    changes.agents.add(card.sid);
  }
  for (const sid of news.removed ?? []) {
    state.agents.delete(sid);
    changes.agents.add(sid);
  }
  if (!state.file && news.agents?.some((card) => card.col === "done")) archive();
  for (const request of (news.requests ?? []).toSorted((a, b) => a.created - b.created)) {
    const before = known(request.req_id);
    if (before && !ranDespiteDenial(before) && ranDespiteDenial(request)) {
      toast(say.ranAnywayAlert(oneLine(request.detail || request.summary)), true);
    }
    putRequest(request);
  }
  state.stats = news.stats ?? state.stats;
  if (news.status) set({ status: news.status });
  if (gathering) return;
  gathering = true;
  setTimeout(() => ((gathering = false), redraw()), GATHER_MS);
}

function archive() {
  const done = [...state.agents.values()].filter((card) => card.col === "done");
  for (const { sid } of done.sort((a, b) => b.last_activity - a.last_activity).slice(DONE_KEPT)) {
    state.agents.delete(sid);
    changes.agents.add(sid);
  }
}

/** @param {Request} request */
export function putRequest(request) {
  if (request.status === "pending") {
    state.settled.delete(request.req_id);
    state.pending.set(request.req_id, request);
  } else {
    state.pending.delete(request.req_id);
    state.settled.set(request.req_id, request);
    const [oldest] = state.settled.keys();
    if (oldest && state.settled.size > SETTLED_KEPT) state.settled.delete(oldest);
  }
  refreshOpen(request);
  redraw();
}

/** @param {Request} request */
export function ranDespiteDenial(request) {
  return request.status === "deny" && request.outcome === "ran";
}

/** @param {Request} request */
function refreshOpen(request) {
  const { open } = state;
  if (open?.request.req_id !== request.req_id) return;
  open.request = request;
  open.settledAt = request.status === "pending" ? null : (open.settledAt ?? performance.now());
}
