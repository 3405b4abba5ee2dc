// Signing in and out, and keeping the event stream open in between.

import { api, credential, explain, Refusal } from "./api.js";
import { pref, setPref, watchPref } from "./prefs.js";
import { forgetLease, reportPresence } from "./presence.js";
import { forgetStanding, noticeProjects, refreshStanding } from "./standing.js";
import { applySnapshot, applyUpdate, forget, set, state } from "./store.js";
import { followEvents } from "./stream.js";
import { say } from "./strings.js";
import { needsStream, shareStream, showInTabs } from "./tabs.js";

/** @type {{token: string, stop: AbortController} | null} */
let stream = null;

export async function startSession() {
  credential.addEventListener("refused", () => leave(say.tokenRefused));
  addEventListener("hashchange", signInFromAddress);
  await signInFromAddress();
  watchPref("token", connect);
  shareStream(connect);
}

async function signInFromAddress() {
  const { hash } = location;
  if (hash) history.replaceState(null, "", location.pathname + location.search);
  if (/^#(code|token)=/.test(hash)) await signIn(hash);
  else connect();
}

/** @param {string} secret a token, or a sign-in link that ends in #code= or #token= */
export async function signIn(secret) {
  const [, kind, encoded = ""] = /#(code|token)=([^&]*)/.exec(secret) ?? [];
  try {
    const value = kind ? decodeURIComponent(encoded) : secret;
    const token = kind === "code" ? (await api.login(value)).token : value;
    const fitsHeader = /^[ -~]+$/.test(token);
    if (fitsHeader) setPref("token", token);
    set({ signInError: fitsHeader ? "" : say.tokenRefused });
  } catch (error) {
    const badLink = error instanceof URIError || (error instanceof Refusal && error.status === 403);
    set({ signInError: badLink ? say.linkRefused : explain(error) });
  }
  connect();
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
    forget();
    forgetStanding();
    set({ link: "signed-out", open: null, toasts: [] });
    showCount();
    return;
  }
  set({ link: "connecting" });
  if (!needsStream()) return;
  stream = { token, stop: new AbortController() };
  followEvents(stream.stop.signal, receive, () => {
    set({ link: "lost" });
    forgetLease();
    showCount();
  });
}

/** @param {string} event @param {string} data */
function receive(event, data) {
  if (event === "update") {
    const news = JSON.parse(data);
    applyUpdate(news);
    noticeProjects(news.agents ?? []);
  }
  if (event === "snapshot") {
    // A person opened or came back to the page. A reconnection shows nothing of the kind.
    const arrived = state.link === "connecting";
    applySnapshot(JSON.parse(data));
    refreshStanding();
    if (arrived && !document.hidden) reportPresence(true);
  }
  showCount();
}

function showCount() {
  showInTabs(state.pending.size, state.link === "lost");
}
