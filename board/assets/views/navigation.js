// The tabs, and the view that they put beside the inbox. A new view is one more Destination in main.js.

/** @import { Changes, Destination, View } from "../../page.js" */
/** @import { Shortcut } from "../keys.js" */
import { button, el, setAttr, setText, showIf } from "../dom.js";
import { may } from "../rights.js";
import { redraw, set, state } from "../store.js";
import { say } from "../strings.js";

/** The width at which frame.css has room for only the inbox or a view, and gives the inbox a tab too. */
const narrow = matchMedia("(width <= 860px)");

/** @param {Destination[]} destinations @param {View} panel which lies over any of them */
export function createNavigation(destinations, panel) {
  const waiting = el("span", "count count-hot");
  const inboxTab = button({ name: "inbox" }, () => set({ pane: "inbox", expanded: false }), say.inbox, waiting);
  const places = destinations.map(createPlace);
  narrow.addEventListener("change", redraw);

  return {
    tabs: el("nav", { class: "tabs", "aria-label": say.views }, inboxTab, ...places.map((place) => place.tab)),
    node: el("div", "view", ...places.map((place) => place.node), panel.node),
    /** @param {string} name */
    enter: (name) => places.find((place) => place.name === name)?.enter(),
    /** Puts the focus in this view's search field, or else in the first view's. */
    search() {
      const place = places.find(({ name, search }) => search && name === state.view) ?? places[0];
      set({ view: place?.name, pane: "view", expanded: false, panel: null });
      // The letters that follow at once must not be read as shortcuts.
      place?.search?.focus();
      requestAnimationFrame(() => place?.search?.focus());
    },
    /** @type {Shortcut[]} */
    shortcuts: places.slice(0, 9).map(({ title, enter, needs, offered }, i) => ({
      key: String(i + 1),
      does: say.keys.view(title),
      run: enter,
      mayBeStray: true,
      needs,
      offered,
    })),
    /** @param {Changes} changes */
    render(changes) {
      // The address, or whoever was signed in before, may have chosen a view that this person cannot have.
      if (places.some(({ name, barred }) => name === state.view && barred())) set({ view: places[0]?.name });
      const inInbox = narrow.matches && state.pane === "inbox";
      setAttr(inboxTab, "aria-current", inInbox);
      setText(waiting, String(state.pending.size));
      showIf(waiting, state.pending.size);
      for (const place of places) place.render(changes, !inInbox && !state.expanded);
      panel.render(changes);
    },
  };
}

/** @param {Destination} destination */
function createPlace({ name, title, parts, badge, opened, liveOnly, search, needs, offered = () => true }) {
  const barred = () => !offered() || !may(needs);
  const count = el("span", "count count-quiet");
  const tab = button({ name, class: liveOnly ? "live-only" : "" }, enter, title, count);
  const node = el(
    "div",
    { class: "destination", tabindex: "-1", "data-view": name },
    ...parts.map((part) => part.node),
  );

  function enter() {
    if ((liveOnly && state.file) || barred()) return;
    set({ view: name, pane: "view", expanded: false, panel: null });
    if (state.me || !needs) opened?.(); // Until then, the rights are not known.
    // It is shown only with the next frame. On a phone, the last tabs are off the edge.
    requestAnimationFrame(() => {
      node.focus();
      tab.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }

  return {
    name,
    title,
    search,
    tab,
    node,
    enter,
    needs,
    offered,
    barred,
    /** @param {Changes} changes @param {boolean} inSight whether any view is on screen */
    render(changes, inSight) {
      const news = badge?.();
      showIf(tab, !barred());
      setAttr(tab, "aria-current", inSight && state.view === name);
      setAttr(tab, "title", news?.count ? news.means : null);
      setText(count, news?.count ? String(news.count) : "");
      showIf(count, news?.count);
      showIf(node, state.view === name);
      for (const part of parts) part.render(changes);
    },
  };
}
