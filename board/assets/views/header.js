// The bar across the top.

/** @import { View } from "../../types.js" */
import { button, el, setLabel, setText, showIf, whenChanged } from "../dom.js";
import { compact, dotted, wordFor } from "../format.js";
import { icon } from "../icons.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { createMenu } from "./menu.js";

export function logo() {
  const image = el("img", { class: "logo", src: "/assets/icon.svg" });
  image.alt = "";
  return image;
}

/** @param {() => void} help @param {HTMLElement} navigation @returns {View} */
export function createHeader(help, navigation) {
  const demo = el("span", "chip chip-accent demo", say.demo);
  const mode = el("span", "chip chip-warn mode");
  const totals = el("span", "totals");
  const link = el("span", "link-word");
  const menu = createMenu();
  const node = el(
    "header",
    "top",
    el("h1", "brand", logo(), el("span", {}, say.product)),
    navigation,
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
