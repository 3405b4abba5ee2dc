// How a joined machine's link to its team's server is. The stream does not carry that, so it is fetched.

import { api } from "./api.js";
import { set, state } from "./store.js";

const RENEW_MS = 2000;

let latest = 0;

export async function refreshUplink() {
  if (state.link !== "live") return;
  const turn = ++latest;
  const status = await api.status().catch(() => null); // The page shows a lost connection by itself.
  if (status && turn === latest && state.link === "live") set({ uplink: status.link ?? null });
}

export function watchUplink() {
  addEventListener("focus", refreshUplink); // The operator may come from running agentboard join.
  setInterval(() => state.uplink && !document.hidden && refreshUplink(), RENEW_MS);
}
