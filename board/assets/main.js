// Puts the page together: the views, the keys and the session.

/** @import { Shortcut } from "./keys.js" */
import { el, setAttr, showIf } from "./dom.js";
import { readFilter } from "./filter.js";
import { listenForKeys } from "./keys.js";
import { closeAgent, panelHasFocus } from "./panel.js";
import { clearPicks } from "./picks.js";
import { watchPresence } from "./presence.js";
import { may, RIGHTS } from "./rights.js";
import { startSession } from "./session.js";
import { drawWith, state } from "./store.js";
import { language, say } from "./strings.js";
import { shareFocus } from "./tabs.js";
import { closeTask, taskHasFocus, taskIsShown } from "./tasks/backlog.js";
import { createTasks } from "./tasks/view.js";
import { createAgentPanel } from "./views/agent-panel.js";
import { createCapital } from "./views/capital.js";
import { createColumns } from "./views/columns.js";
import { toggleHalt } from "./views/controls.js";
import { createDecisions } from "./views/decisions.js";
import { renderDialog, showShortcuts } from "./views/dialogs.js";
import { createGrants } from "./views/grants.js";
import { createHeader } from "./views/header.js";
import { createInboxPane } from "./views/inbox-pane.js";
import { createMachines } from "./views/machines.js";
import { createNavigation } from "./views/navigation.js";
import { createBand, createBanners, createToasts } from "./views/notices.js";
import { createProjects } from "./views/projects.js";
import { createRecent } from "./views/recent.js";
import { createArchive, createHistory } from "./views/records.js";
import { createSignIn } from "./views/sign-in.js";
import { createToolbar } from "./views/toolbar.js";

const inbox = createInboxPane();
const panel = createAgentPanel();
const archive = createArchive();
const toolbar = createToolbar((text) => {
  archive.search.value = text;
  navigation.enter(archive.name);
});
const agents = {
  name: "agents",
  title: say.agents,
  search: toolbar.search,
  parts: [toolbar, createColumns(), createRecent()],
};
const [tasks, capital] = [createTasks(), createCapital()];
/** @type {ReturnType<typeof createNavigation>} */
const navigation = createNavigation(
  [agents, tasks, createGrants(), createProjects(), createHistory(), archive, capital, createDecisions(), createMachines()],
  panel,
);
const help = () => showShortcuts(shortcuts);

/** Someone who reads an agent's or a task's changes may well press "a" to accept them. It must not approve a request. */
const atInbox = () => !panelHasFocus() && !taskHasFocus();

function back() {
  if (state.expanded) inbox.collapse();
  else if (state.picked.size && atInbox()) clearPicks();
  else if (taskIsShown()) closeTask();
  else closeAgent();
}

/** @type {Shortcut[]} */
const shortcuts = [
  { key: "j", does: say.keys.next, run: () => inbox.step(1), repeats: true },
  { key: "k", does: say.keys.previous, run: () => inbox.step(-1), repeats: true },
  { key: "a", does: say.keys.approve, run: inbox.approve, deliberate: true, needs: "decide", when: atInbox },
  {
    key: "g",
    does: say.keys.grant,
    run: inbox.startGrant,
    deliberate: true,
    needs: "steer",
    when: () => atInbox() && (inbox.canGrant() || !may("steer")),
  },
  { key: "d", does: say.keys.deny, run: inbox.startDenial, deliberate: true, needs: "decide", when: atInbox },
  { key: "x", does: say.keys.pick, run: inbox.pick, deliberate: true, needs: "decide", when: atInbox },
  { key: "X", does: say.keys.pickAll, run: inbox.pickAll, deliberate: true, needs: "decide", when: atInbox },
  { key: "Enter", does: say.keys.expand, run: inbox.expand, when: atInbox },
  { key: "Escape", does: say.keys.back, run: back },
  { key: "H", does: say.keys.halt, run: toggleHalt, deliberate: true, needs: "steer" },
  { key: "/", does: say.keys.search, run: navigation.search, deliberate: true },
  { key: "p", does: say.keys.pause, run: panel.pause, deliberate: true, needs: "decide", when: panelHasFocus },
  { key: "s", does: say.keys.stop, run: panel.stop, deliberate: true, needs: "decide", when: panelHasFocus },
  ...tasks.shortcuts,
  ...navigation.shortcuts,
  { key: "?", does: say.keys.help, run: help },
];

const header = createHeader(help, navigation.tabs);
const panes = [createBanners(), inbox, navigation];
const band = createBand();
const signIn = createSignIn();
const toasts = createToasts();
const board = el("div", "board", header.node, band.node, el("main", "panes", ...panes.map((view) => view.node)));

document.documentElement.lang = language;
document.body.append(board, signIn.node, toasts.node);

drawWith((changes) => {
  showIf(board, state.link !== "signed-out");
  setAttr(board, "data-link", state.link);
  setAttr(board, "data-pane", state.pane);
  setAttr(board, "data-expanded", state.expanded);
  setAttr(document.body, "data-lacks", RIGHTS.filter((right) => !may(right)).join(" "));
  board.toggleAttribute("data-file", Boolean(state.file));
  for (const view of [header, band, ...panes, signIn, toasts]) view.render(changes);
  renderDialog();
});
readFilter();
navigation.enter(new URLSearchParams(location.search).get("view") ?? "");
listenForKeys(shortcuts);
shareFocus();
watchPresence();
startSession();
