// The broker's routes.

/** @import { Capital } from "../capital.js" */
/** @import { Card, Change, Config, Decision, Entry, FlowRun, Grant, Machine, Me, Page, Project, RequestDetail, Scope, Uplink } from "../types.js" */
/** @import { Action, Crew, Detail, Task, TaskEvent, TaskList } from "../tasks.js" */
import { pref } from "./prefs.js";
import { say } from "./strings.js";

const TIMEOUT_MS = 20_000;

/** Names this tab to the broker, which keeps a presence lease for each. */
const viewer = crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Fires "refused" when the broker turns down the current token. */
export const credential = new EventTarget();

/** An answer other than 200. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message @param {boolean} stranger whether the token itself is no good */
  constructor(status, message, stranger = false) {
    super(message);
    this.status = status;
    this.stranger = stranger;
  }
}

/** Says why a call failed. @param {unknown} error */
export function explain(error) {
  return error instanceof Refusal ? error.message : say.noAnswer;
}

/** @param {string} path @param {RequestInit} init */
async function call(path, init, token = pref("token")) {
  const headers = { "Content-Type": "application/json", "X-Operator-Token": token };
  const response = await fetch(path, { signal: AbortSignal.timeout(TIMEOUT_MS), ...init, headers, cache: "no-store" });
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  // A good token that lacks a right gets 403 too, but no challenge. One that may not follow the board is of no use here.
  const unknown = response.headers.has("WWW-Authenticate") || path.startsWith("/api/events");
  // A bad login code says nothing of the token, and nor does a late answer about the one before it.
  if (response.status === 403 && unknown && path !== "/api/login" && token === pref("token")) {
    credential.dispatchEvent(new Event("refused"));
  }
  throw new Refusal(response.status, String(body?.error ?? `HTTP ${response.status}`), unknown);
}

/** @param {string} path */
async function get(path) {
  return (await call(path, {})).json();
}

/** @param {string} path @param {object} [body] */
async function post(path, body = {}) {
  return (await call(path, { method: "POST", body: JSON.stringify(body) })).json();
}

/** @param {string} path @param {string} list the reply's field that holds it @param {Record<string, string | number>} query */
async function page(path, list, query) {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  const reply = await get(`${path}?${new URLSearchParams(given)}`);
  return { items: reply[list], more: reply.more };
}

const taskPath = (/** @type {string} */ id) => `/api/tasks/${encodeURIComponent(id)}`;

/** The routes. While the page shows a file, recording.js answers the ones that only read. */
export const api = {
  /** @param {string} code @returns {Promise<{token: string}>} */
  login: (code) => post("/api/login", { code }),
  /** @param {string} token @returns {Promise<{url: string}>} */
  link: async (token) => (await call("/api/link", { method: "POST", body: "{}" }, token)).json(),
  /** @returns {Promise<Me>} */
  me: () => get("/api/me"),
  /** @returns {Promise<{link?: Uplink}>} */
  status: () => get("/api/status"),
  /** @returns {Promise<Machine[]>} */
  machines: async () => (await get("/api/machines")).machines,
  logout: () => post("/api/logout"),
  /** @param {AbortSignal} signal */
  events: (signal) => call(`/api/events?viewer=${viewer}`, { signal }),
  /** @param {string} id @returns {Promise<RequestDetail>} */
  request: (id) => get(`/api/requests/${encodeURIComponent(id)}`),
  /** @param {{req_id: string, decision: Decision, payload_hash: string, reason: string, grant?: Scope}} answer @returns {Promise<{awaits_second?: boolean}>} */
  decide: (answer) => post("/api/decide", answer),
  /** @param {string} sid @returns {Promise<{agent: Card, changes: Change[]}>} */
  agent: (sid) => get(`/api/agent?${new URLSearchParams({ sid })}`),
  /** @param {{q: string, before: number}} query @returns {Promise<Page<Card>>} */
  agents: (query) => page("/api/agents", "agents", query),
  /** @param {{q?: string, sid?: string, all: number, before: number}} query @returns {Promise<Page<Entry>>} */
  history: (query) => page("/api/history", "entries", query),
  /** @param {string} scope @param {string} days @returns {Promise<Capital>} */
  capital: (scope, days) => get(`/api/capital?${new URLSearchParams({ scope, days })}`),
  /** @returns {Promise<FlowRun[]>} */
  decisions: async () => (await get("/api/decisions")).decisions,
  /** @returns {Promise<Config[]>} */
  configs: async () => (await get("/api/profiles")).configs,
  /** @param {string} sid @param {"pause" | "resume" | "stop"} action */
  control: (sid, action) => post("/api/control", { sid, action }),
  /** @param {boolean} halted */
  halt: (halted) => post("/api/halt", { halted }),
  /** @param {string} sid @param {number} by */
  raise: (sid, by) => post("/api/raise", { sid, by }),
  /** @param {{sid: string, verdict: "ok" | "fail", note: string, up_to: number}} review */
  review: (review) => post("/api/review", review),
  /** @returns {Promise<Grant[]>} */
  grants: async () => (await get("/api/grants")).grants,
  /** @param {string} id */
  revokeGrant: (id) => post("/api/grants/revoke", { id }),
  /** @returns {Promise<Project[]>} */
  projects: async () => (await get("/api/trust")).projects,
  /** @param {string} dir @param {string} hash of the files that were shown */
  trust: (dir, hash) => post("/api/trust", { dir, hash }),
  /** @param {string} dir */
  distrust: (dir) => post("/api/trust/revoke", { dir }),
  /** @param {{limit: number, q?: string, project?: string}} query @returns {Promise<TaskList>} */
  tasks: ({ limit, q = "", project = "" }) => get(`/api/tasks?${new URLSearchParams({ brief: "true", limit: String(limit), q, project })}`),
  /** @param {string} id @returns {Promise<Detail>} */
  task: (id) => get(taskPath(id)),
  /** @param {string} task @returns {Promise<TaskEvent[]>} */
  taskEvents: async (task) => (await get(`/api/task-events?${new URLSearchParams({ task, limit: "500" })}`)).events,
  /** @param {string} id @param {string} file @returns {Promise<{data?: string}>} */
  taskFile: (id, file) => get(`${taskPath(id)}/files/${encodeURIComponent(file)}`),
  /** @param {object} fields @returns {Promise<Task>} */
  addTask: (fields) => post("/api/tasks", fields),
  /** @param {string} id @param {object} fields */
  editTask: (id, fields) => post(taskPath(id), fields),
  /** @param {string} id @param {Action} action */
  actOnTask: (id, action) => post(`${taskPath(id)}/actions`, action),
  /** @param {string} project @returns {Promise<Crew>} */
  crew: (project) => get(`/api/workers?${new URLSearchParams({ project })}`),
  /** @param {boolean} watching */
  presence: (watching) => post("/api/presence", { viewer, watching }),
  /** @returns {Promise<{count: number}>} */
  purge: () => post("/api/purge-stale", { max_age_s: 60 }),
  reset: () => post("/api/reset"),
};
