// Signing in and out, and keeping the event stream open in between.

/** @import { News } from "../types.js" */
import { announce } from "./alerts.js";
import { api, credential, explain, Refusal } from "./api.js";
import { advance, follow } from "./inbox.js";
import { pref, setPref, watchPref } from "./prefs.js";
import { forgetLease, reportPresence } from "./presence.js";
import { fileInAddress, followFile, lacksBroker, showDemo } from "./recording.js";
import { forgetStanding, noticeProjects, refreshConfigs, refreshStanding } from "./standing.js";
import { applySnapshot, applyUpdate, forget, set, state } from "./store.js";
import { followEvents } from "./stream.js";
import { say } from "./strings.js";
import { needsStream, shareStream, showInTabs } from "./tabs.js";
import { followTask, forgetTasks, noticeTasks } from "./tasks/backlog.js";
import { oneLine } from "./text.js";
import { refreshUplink, watchUplink } from "./uplink.js";

/** How every named token starts. */
const NAMED = "abt_";

/** @type {{token: string, stop: AbortController} | null} */
let stream = null;
/** The request or task that the address named, until the page is connected and can open it. */
let linked = { request: "", task: "" };

export async function startSession() {
  await readFragment();
  const file = fileInAddress();
  if (file) return followFile(file);
  if (new URLSearchParams(location.search).has("demo") || (await lacksBroker())) return showDemo();
  credential.addEventListener("refused", () => leave(state.me?.id ? say.team.tokenEnded(oneLine(state.me.name)) : say.tokenRefused));
  addEventListener("hashchange", () => readFragment().then(connect).then(openLinked));
  addEventListener("focus", () => state.link === "live" && refreshConfigs()); // The operator may come from an editor.
  connect();
  watchUplink();
  watchPref("token", connect);
  shareStream(connect);
}

/** Takes a credential or the id of a request or a task out of the address. */
async function readFragment() {
  const { hash } = location;
  if (hash) history.replaceState(null, "", location.pathname + location.search);
  const named = new URLSearchParams(hash.slice(1));
  linked = { request: named.get("request") ?? linked.request, task: named.get("task") ?? linked.task };
  if (/^#(code|token)=/.test(hash)) await keepToken(hash);
}

function openLinked() {
  if (state.link !== "live") return;
  if (linked.task) followTask(linked.task);
  if (linked.request) follow(linked.request);
  linked = { request: "", task: "" };
}

/** @param {string} secret a token, or a sign-in link that ends in #code= or #token= */
export async function signIn(secret) {
  await keepToken(secret);
  connect();
}

/** @param {string} secret @returns {Promise<void>} */
async function keepToken(secret) {
  const [, kind, encoded = ""] = /#(code|token)=([^&]*)/.exec(secret) ?? [];
  try {
    const value = kind ? decodeURIComponent(encoded) : secret;
    if (kind !== "code" && value.startsWith(NAMED)) return await tradeToken(value);
    const token = kind === "code" ? (await api.login(value)).token : value;
    const fitsHeader = /^[ -~]+$/.test(token);
    if (fitsHeader) setPref("token", token);
    set({ signInError: fitsHeader ? "" : say.tokenRefused });
  } catch (error) {
    const badLink = error instanceof URIError || (error instanceof Refusal && error.status === 403);
    set({ signInError: badLink ? say.linkRefused : explain(error) });
  }
}

/** The browser keeps a token of its own in place of a person's, so that signing out can revoke it. @param {string} named */
async function tradeToken(named) {
  if (!/^[!-~]+$/.test(named)) return set({ signInError: say.tokenRefused });
  try {
    await keepToken((await api.link(named)).url);
  } catch (error) {
    const refused = error instanceof Refusal && error.status === 403;
    set({ signInError: !refused ? explain(error) : error.stranger ? say.tokenRefused : say.team.notAPerson });
  }
}

export async function signOut() {
  disconnect(); // Or the broker's hanging up would look like a lost connection.
  const problem = await api.logout().then(
    () => "",
    (error) => say.signOutUnconfirmed(explain(error)),
  );
  leave(problem);
}

/** @param {string} signInError */
function leave(signInError) {
  setPref("token", "");
  set({ signInError });
  connect();
}

function disconnect() {
  stream?.stop.abort();
  stream = null;
}

/** Opens, keeps or closes the stream, as the token and the tab's visibility call for. */
function connect() {
  const token = pref("token");
  if (stream?.token === token && needsStream()) return;
  disconnect();
  if (!token) {
    forgetPerson();
    set({ link: "signed-out" });
    showCount();
    return;
  }
  set({ link: "connecting" });
  if (!needsStream()) return;
  stream = { token, stop: new AbortController() };
  const { signal } = stream.stop;
  followEvents(signal, () => identify(signal), receive, () => {
    set({ link: "lost" });
    forgetLease();
    showCount();
  });
}

/** Rights are known before the board is, so nothing is offered or fetched that would be refused. @param {AbortSignal} stop */
async function identify(stop) {
  const me = await api.me();
  stop.throwIfAborted();
  if (state.me && state.me.id !== me.id) forgetPerson(); // Another tab has signed in as someone else.
  set({ me });
}

function forgetPerson() {
  forget();
  forgetStanding();
  forgetTasks();
  set({ me: null, uplink: null, open: null, panel: null, picked: new Set(), toasts: [] });
}

/** @param {string} event @param {string} data */
function receive(event, data) {
  if (event !== "update" && event !== "snapshot") return;
  /** @type {News} */
  const news = JSON.parse(data);
  // What already waits when the page opens is not news.
  const unseen = state.status ? (news.requests ?? []).filter(({ req_id }) => !state.pending.has(req_id)) : [];
  if (event === "update") {
    applyUpdate(news);
    if (!state.open && !document.hidden) advance(false); // So that the call is fetched a frame sooner.
    noticeProjects(news.agents ?? []);
    if (!state.uplink && unseen.some((request) => request.for_team && !request.machine)) refreshUplink();
  } else {
    // A person opened or came back to the page. A reconnection shows nothing of the kind.
    const arrived = state.link === "connecting";
    applySnapshot(news);
    openLinked();
    refreshStanding();
    refreshUplink();
    if (arrived && !document.hidden) reportPresence(true);
  }
  noticeTasks(news, event === "snapshot");
  announce(unseen, news.notices ?? []);
  showCount();
}

function showCount() {
  showInTabs({ pending: state.pending.size, lost: state.link === "lost", halted: Boolean(state.status?.halted) });
}
