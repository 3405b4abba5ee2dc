// Telling an operator who is looking elsewhere: a browser notification and a sound, each only if they asked for it.

/** @import { News, Request } from "../types.js" */
import { api } from "./api.js";
import { asker, dotted, nameOfAgent, toolAndGist } from "./format.js";
import { follow } from "./inbox.js";
import { openAgent } from "./panel.js";
import { pref, setPref } from "./prefs.js";
import { state, toast } from "./store.js";
import { say } from "./strings.js";
import { anyTabHasFocus, isKeeper } from "./tabs.js";
import { followTask } from "./tasks/backlog.js";
import { oneLine } from "./text.js";

/** A burst of requests makes one sound. */
const QUIET_MS = 2000;
const NOTES_HZ = [660, 880];

/** A tab may play sound only once it has been used, which the keeper may never have been. So every tab is asked. */
const chimes = new BroadcastChannel("agentboard.chime");
chimes.onmessage = chimeOnce;

/** The notification on screen, and the request that it is about, if any. @type {{note: Notification, id: string} | null} */
let shown = null;

/** @param {Request[]} unseen the requests that the page did not know to be waiting @param {NonNullable<News["notices"]>} notices */
export function announce(unseen, notices) {
  if (shown?.id && !state.pending.has(shown.id)) {
    shown.note.close();
    shown = null;
  }
  for (const { kind, text } of notices) {
    if (kind === "held") tell(say.column.capped, nameOfAgent(text), "", () => openAgent(text));
    else if (kind === "task") tellOfTask(text).catch(() => {}); // The count on the Tasks tab tells of it too.
    else toast(oneLine(text));
  }
  const request = unseen.findLast(({ status }) => status === "pending");
  if (!request) return;
  const body = `${toolAndGist(request)}\n${asker(request)}`;
  tell(say.arrived(state.pending.size), body, request.req_id, () => follow(request.req_id));
}

/** @param {string} id */
async function tellOfTask(id) {
  const { title, waiting_for: cause, blocked_reason: reason } = (await api.task(id)).task;
  if (cause !== "blocked" && cause !== "landing") return;
  const body = [title, reason ?? ""].map((line) => oneLine(line)).join("\n");
  tell(cause === "blocked" ? say.tasks.isBlocked : say.tasks.awaitsLanding, body.trimEnd(), "", () => followTask(id));
}

/** @param {string} title @param {string} body @param {string} id @param {() => void} open */
async function tell(title, body, id, open) {
  if (!isKeeper()) return;
  if (pref("sound")) {
    chimes.postMessage(null);
    chimeOnce();
  }
  if (!notifies() || (await anyTabHasFocus()) || (id && !state.pending.has(id))) return;
  shown?.note.close();
  const heading = dotted(state.status?.demo && say.demo, title);
  // Some desktops read a body as markup.
  const note = new Notification(heading, { body: body.replaceAll("<", "‹"), icon: "assets/icon.svg" });
  note.addEventListener("click", () => (window.focus(), open(), note.close()));
  shown = { note, id };
}

export function notifies() {
  return Boolean(pref("notifications")) && window.Notification?.permission === "granted";
}

/** @param {boolean} wanted */
export async function setNotifications(wanted) {
  const allowed = wanted && (await window.Notification?.requestPermission()) === "granted";
  setPref("notifications", allowed ? "on" : "");
  if (wanted && !allowed) toast(say.notificationsBlocked, true);
}

/** @param {boolean} wanted */
export function setSound(wanted) {
  setPref("sound", wanted ? "on" : "");
  if (wanted) chime();
}

function chimeOnce() {
  if (!navigator.userActivation.hasBeenActive) return;
  navigator.locks?.request("agentboard.chime", { ifAvailable: true }, (lock) => {
    if (!lock) return null;
    chime();
    return new Promise((release) => setTimeout(release, QUIET_MS));
  });
}

function chime() {
  const audio = new AudioContext();
  for (const [i, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + i * 0.12;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  }
  setTimeout(() => audio.close(), QUIET_MS);
}
