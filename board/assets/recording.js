// Showing a file in place of a broker, and saving one. Nothing can be answered or changed there.

/** @import { Recording } from "../types.js" */
import { api, explain, Refusal } from "./api.js";
import { el } from "./dom.js";
import { folded, textOf } from "./filter.js";
import { pref } from "./prefs.js";
import { refreshConfigs } from "./standing.js";
import { readStateFile } from "./state-file.js";
import { applySnapshot, now, set, state, toast } from "./store.js";
import { say } from "./strings.js";

const POLL_MS = 2000;

/** The file that ?feed= names. Under /api/ it means the broker. */
export function fileInAddress() {
  const feed = new URLSearchParams(location.search).get("feed") ?? "";
  return feed.startsWith("/api/") ? "" : feed;
}

/** Whether the page came from a plain web server. A broker that is down, or was asked for, never turns into the demo. */
export async function lacksBroker() {
  if (pref("token") || new URLSearchParams(location.search).has("feed")) return false;
  const reply = await fetch("healthz").catch(() => null);
  if (!reply || reply.status >= 500) return false;
  return reply.status === 404 || !reply.headers.get("Content-Type")?.includes("json");
}

export function showDemo() {
  return fetchFile("assets/demo.json");
}

/** Shows a file, and reads it again every little while. @param {string} name */
export async function followFile(name) {
  do {
    await fetchFile(name);
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  } while (state.file?.name === name);
}

/** @param {string} name */
async function fetchFile(name) {
  const file = (state.file ??= { name, error: "" });
  try {
    const address = new URL(name, location.href);
    if (address.origin !== location.origin) throw new Refusal(400, say.fileElsewhere);
    const reply = await fetch(address, { cache: "no-store", headers: { "X-Operator-Token": pref("token") } });
    if (!reply.ok) throw new Refusal(reply.status, `HTTP ${reply.status}`);
    const recording = await readStateFile(await reply.blob());
    if (state.file === file) show(name, recording);
  } catch (error) {
    const why = error instanceof Refusal ? error.message : say.fileUnreachable;
    if (state.file === file) set({ link: "lost", file: { name, error: why } });
  }
}

/** Asks for a file on this computer, and shows it. */
export function chooseFile() {
  const input = el("input", { type: "file", accept: ".json", hidden: "hidden" });
  input.addEventListener("cancel", () => input.remove());
  input.addEventListener("change", async () => {
    const [file] = input.files ?? [];
    input.remove();
    if (!file) return;
    try {
      const recording = await readStateFile(file);
      set({ open: null, panel: null, view: "agents" });
      show(`“${file.name}”`, recording);
    } catch (error) {
      toast(say.fileFailed(file.name, explain(error)), true);
    }
  });
  document.body.append(input);
  input.click();
}

/** @param {string} name @param {Recording} recording */
function show(name, recording) {
  const { agents, requests, stats, demo } = recording;
  Object.assign(api, answersFrom(recording));
  state.file = { name, error: "" };
  const status = { version: "", mode: "enforce", preset: "", routing: "", demo, halted: false, problems: [] };
  const saved = recording.now || Date.now() / 1000;
  applySnapshot({ now: saved, status: { ...status, prices_date: "", eur_per_usd: 0 }, stats, agents, requests });
  refreshConfigs();
}

/** @param {Recording} recording @returns {Partial<typeof api>} */
function answersFrom({ agents, requests, entries, changes, configs }) {
  /** @template T @param {T | undefined} found */
  const must = (found) => {
    if (!found) throw new Refusal(404, say.notInFile);
    return found;
  };
  return {
    configs: async () => configs,
    async request(id) {
      const request = must(requests.find(({ req_id }) => req_id === id));
      const start = {
        kind: /** @type {const} */ ("text"),
        label: say.savedCall,
        text: request.detail || request.summary,
      };
      return request.evidence?.length ? request : { ...request, evidence: [start] };
    },
    agent: async (sid) => ({
      agent: must(agents.find((card) => card.sid === sid)),
      changes: changes.filter((change) => change.sid === sid),
    }),
    agents: async ({ q }) => ({
      items: agents.filter((card) => textOf(card).includes(folded(q))).reverse(),
      more: false,
    }),
    history: async ({ q = "", sid, all }) => ({
      items: entries
        .filter((entry) => (!sid || entry.sid === sid) && folded(Object.values(entry).join("\n")).includes(folded(q)))
        .filter(
          ({ event, decision, source }) => all || event !== "call" || (decision !== "ask" && source !== "preset"),
        ),
      more: false,
    }),
  };
}

/** Downloads the board. Like all that is kept, it holds only masked text, and no call in full. */
export async function exportBoard() {
  const { items: entries } = await api.history({ all: 0, before: 0 });
  const board = {
    now: now(),
    demo: state.status?.demo,
    stats: state.stats,
    agents: [...state.agents.values()],
    requests: [...state.settled.values(), ...state.pending.values()],
    entries,
    configs: state.configs.items,
  };
  const href = URL.createObjectURL(new Blob([JSON.stringify(board)], { type: "application/json" }));
  el("a", { href, download: "board-state.json" }).click();
  URL.revokeObjectURL(href);
  return say.exported;
}
