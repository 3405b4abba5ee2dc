// Puts the page together: the views, the keys and the session.

/** @import { Shortcut } from "./keys.js" */
import { el, setAttr, showIf } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { watchPresence } from "./presence.js";
import { startSession } from "./session.js";
import { drawWith, state } from "./store.js";
import { language, say } from "./strings.js";
import { createColumns } from "./views/columns.js";
import { renderDialog, showShortcuts } from "./views/dialogs.js";
import { createGrants } from "./views/grants.js";
import { createHeader } from "./views/header.js";
import { createInboxPane } from "./views/inbox-pane.js";
import { createNavigation } from "./views/navigation.js";
import { createBanners, createToasts } from "./views/notices.js";
import { createProjects } from "./views/projects.js";
import { createRecent } from "./views/recent.js";
import { createSignIn } from "./views/sign-in.js";

const inbox = createInboxPane();
const navigation = createNavigation([
  { name: "agents", title: say.agents, parts: [createColumns(), createRecent()] },
  createGrants(),
  createProjects(),
]);
const help = () => showShortcuts(shortcuts);

/** @type {Shortcut[]} */
const shortcuts = [
  { key: "j", does: say.keys.next, run: () => inbox.step(1), repeats: true },
  { key: "k", does: say.keys.previous, run: () => inbox.step(-1), repeats: true },
  { key: "a", does: say.keys.approve, run: inbox.approve, deliberate: true },
  { key: "g", does: say.keys.grant, run: inbox.startGrant, deliberate: true, when: inbox.canGrant },
  { key: "d", does: say.keys.deny, run: inbox.startDenial, deliberate: true },
  { key: "Enter", does: say.keys.expand, run: inbox.expand },
  { key: "Escape", does: say.keys.back, run: inbox.collapse },
  ...navigation.shortcuts,
  { key: "?", does: say.keys.help, run: help },
];

const header = createHeader(help, navigation.tabs);
const panes = [createBanners(), inbox, navigation];
const signIn = createSignIn();
const toasts = createToasts();
const board = el("div", "board", header.node, el("main", "panes", ...panes.map((view) => view.node)));

document.documentElement.lang = language;
document.body.append(board, signIn.node, toasts.node);

drawWith((changes) => {
  showIf(board, state.link !== "signed-out");
  setAttr(board, "data-link", state.link);
  setAttr(board, "data-pane", state.pane);
  setAttr(board, "data-expanded", state.expanded);
  for (const view of [header, ...panes, signIn, toasts]) view.render(changes);
  renderDialog();
});
listenForKeys(shortcuts);
watchPresence();
startSession();
