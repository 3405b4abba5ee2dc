// The bar across the top, and the switch between the halves of a narrow window.

/** @import { View } from "../../types.js" */
import { button, el, setAttr, setLabel, setText, showIf, whenChanged } from "../dom.js";
import { compact, dotted, wordFor } from "../format.js";
import { icon } from "../icons.js";
import { set, state } from "../store.js";
import { say } from "../strings.js";
import { createMenu } from "./menu.js";

export function logo() {
  const image = el("img", { class: "logo", src: "/assets/icon.svg" });
  image.alt = "";
  return image;
}

/** @param {() => void} help @returns {View} */
export function createHeader(help) {
  const demo = el("span", "chip chip-accent demo", say.demo);
  const mode = el("span", "chip chip-warn mode");
  const totals = el("span", "totals");
  const link = el("span", "link-word");
  const menu = createMenu();
  const node = el(
    "header",
    "top",
    el("h1", "brand", logo(), el("span", {}, say.product)),
    demo,
    mode,
    totals,
    el("span", { class: "link", role: "status" }, link),
    button({ class: "quiet help", "aria-label": say.shortcuts, title: say.shortcuts }, help, icon("help")),
    menu.node,
  );

  const showStatus = whenChanged((/** @type {typeof state.status} */ status) => {
    const name = status?.mode ?? "enforce";
    showIf(demo, status?.demo);
    showIf(mode, name !== "enforce");
    setLabel(mode, wordFor(say.mode, name), wordFor(say.modeDetail, name));
  });
  const showTotals = whenChanged((/** @type {typeof state.stats} */ stats) => {
    const { spawned = 0, done = 0, failed = 0, tokens = 0 } = stats ?? {};
    setText(
      totals,
      dotted(
        spawned && say.started(spawned),
        done && say.finished(done),
        failed && say.failed(failed),
        tokens && say.tokens(compact(tokens)),
      ),
    );
  });

  return {
    node,
    render(changes) {
      showStatus(state.status);
      showTotals(state.stats);
      setText(link, say.link[state.link]);
      menu.render(changes);
    },
  };
}

/** @returns {View} */
export function createPaneSwitch() {
  const tabs = /** @type {const} */ (["inbox", "agents"]).map((pane) => {
    const count = el("span", "count");
    return { pane, count, node: button({}, () => set({ pane, expanded: false }), say[pane], count) };
  });
  return {
    node: el("nav", "pane-switch", ...tabs.map((tab) => tab.node)),
    render() {
      for (const { pane, count, node } of tabs) {
        setAttr(node, "aria-pressed", state.pane === pane);
        setText(count, String(pane === "inbox" ? state.pending.size : state.agents.size));
        count.classList.toggle("count-hot", pane === "inbox" && state.pending.size > 0);
      }
    },
  };
}
