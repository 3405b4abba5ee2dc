// Reading a saved board: an export of this page, a copy of /api/state, or Q Agent Board's state file. A file may hold
// anything, so every value is cut to the shape that the views expect.

/** @import { Recording } from "../types.js" */
import { Refusal } from "./api.js";
import { COLUMNS } from "./store.js";
import { say } from "./strings.js";

const LARGEST_MB = 50;
/** Above any real count or time, and still a date. */
const LARGEST_NUMBER = 8e12;

/** @param {string} names @param {unknown} shape */
const each = (names, shape) => Object.fromEntries(names.split(" ").map((name) => [name, shape]));

const CARD = {
  ...each("sid kind col job model last note verdict unit profile state host project branch parent_sid", ""),
  ...each("reqId hold review_note", ""),
  ...each("id order tokens simulated_tokens cost_eur created_at last_activity elapsed pending unreviewed", 0),
  ...each("estimated in_terminal own", false),
  usage: each("input output cache_read cache_write_5m cache_write_1h", 0),
  held_by: { ...each("name unit", ""), ...each("used limit window", 0) },
};
const REQUEST = {
  ...each("req_id sid tool summary detail note reason cwd payload_hash status decided_by answer_reason outcome", ""),
  ...each("created expires", 0),
  ...each("destructive races_terminal", false),
  effects: [""],
  grant: { texts: [""], why_not: "" },
  evidence: [{ ...each("kind label text", ""), marks: [{ start: 0, end: 0, why: "" }] }],
};
const ENTRY = {
  ...each("event decision source tool summary detail rule reason operator outcome mode sid kind project", ""),
  ...each("seq ts", 0),
};
const PROFILE = { label: "", units: [""], specialists: [each("id label color unit", "")] };
const RECORDING = {
  now: 0,
  demo: false,
  stats: { ...each("spawned done failed tokens cost_eur", 0), estimated: false },
  agents: [CARD],
  requests: [REQUEST],
  entries: [ENTRY],
  changes: [{ at: 0, ...each("sid path action cause diff", "") }],
  configs: [{ project: "", active_profile: "", profiles: { "*": PROFILE }, wip_limit: { agents: 0 }, columns: [""] }],
};

/**
 * Returns value in the given shape, with the shape's own value wherever it does not fit. "*" stands for every key.
 * @param {any} shape @param {any} value @returns {any}
 */
function fit(shape, value) {
  if (Array.isArray(shape)) return Array.isArray(value) ? value.map((item) => fit(shape[0], item)) : [];
  if (typeof shape === "number") return typeof value === "number" && value >= 0 && value < LARGEST_NUMBER ? value : 0;
  if (typeof shape !== "object") return typeof value === typeof shape ? value : shape;
  const names = Object.keys("*" in shape ? (value ?? {}) : shape);
  return Object.fromEntries(names.map((name) => [name, fit(shape["*"] ?? shape[name], value?.[name])]));
}

/** @param {Blob} file @returns {Promise<Recording>} */
export async function readStateFile(file) {
  if (file.size > LARGEST_MB * 1e6) throw new Refusal(413, say.fileTooLarge(LARGEST_MB));
  const bytes = new Uint8Array(await file.arrayBuffer());
  // PowerShell writes UTF-16.
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  let saved;
  try {
    saved = JSON.parse(new TextDecoder(encoding).decode(bytes));
  } catch (error) {
    throw new Refusal(400, say.fileNotJSON(error instanceof Error ? error.message : ""));
  }
  const board = saved?.state ?? saved;
  if (!Array.isArray(board?.agents)) throw new Refusal(400, say.fileNoAgents);

  /** @type {Recording} */
  const recording = fit(RECORDING, board);
  const sids = new Map(recording.agents.map(({ id, sid }) => [id, sid]));
  for (const [i, card] of recording.agents.entries()) {
    const { parentId, cost_eur: cost } = board.agents[i] ?? {};
    card.sid ||= `#${i + 1}`;
    card.parent_sid ||= typeof parentId === "string" ? parentId : (sids.get(parentId) ?? "");
    card.estimated ||= typeof cost !== "number";
    if (!COLUMNS.includes(card.col)) card.col = "working";
    if (!card.held_by?.name) card.held_by = null;
  }
  recording.stats.estimated ||= recording.agents.some((card) => card.estimated);
  return recording;
}
