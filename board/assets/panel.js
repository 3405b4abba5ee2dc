// Which agent's panel is open, and what has been fetched for it.

/** @import { Panel } from "../page.js" */
import { api, explain } from "./api.js";
import { redraw, set, state } from "./store.js";

/** Where the focus was before the panel took it. @type {Element | null} */
let opener = null;
let latest = 0;

/** @param {string} sid */
export function openAgent(sid) {
  if (!panelHasFocus()) opener = document.activeElement;
  const card = state.agents.get(sid) ?? null;
  set({ panel: { sid, card, changes: [], newer: null, error: "" }, pane: "view", expanded: false });
  refreshAgent();
}

export function closeAgent() {
  const hadFocus = panelHasFocus();
  set({ panel: null });
  if (hadFocus) requestAnimationFrame(() => opener instanceof HTMLElement && opener.focus());
}

/** The focus falls to the body after a click on plain text, or when its button goes. The operator is still in the panel. */
export function panelHasFocus() {
  const focused = document.activeElement;
  return Boolean(state.panel && (focused === document.body ? state.pane === "view" : focused?.closest(".panel")));
}

/** The open agent's card: the live one, unless it is archived. */
export function panelCard() {
  return (state.panel && (state.agents.get(state.panel.sid) ?? state.panel.card)) ?? null;
}

export async function refreshAgent() {
  const { panel } = state;
  if (!panel) return;
  const turn = ++latest;
  try {
    const { agent, changes } = await api.agent(panel.sid);
    if (turn === latest) Object.assign(panel, { card: agent, error: "" }, withChanges(panel, changes));
  } catch (error) {
    panel.error = explain(error);
  }
  redraw();
}

/** Changes that come on top of those on screen wait, or a verdict could cover what nobody read. @param {Panel} panel @param {Panel["changes"]} changes */
function withChanges({ changes: shown }, changes) {
  const sameStart = shown.length > 0 && shown[0]?.at === changes[0]?.at;
  return sameStart ? { newer: changes.length > shown.length ? changes : null } : { changes, newer: null };
}
