// The bar across the top.

/** @import { View } from "../../page.js" */
import { button, el, setAttr, setLabel, setText, showIf, whenChanged } from "../dom.js";
import { compact, dotted, wordFor } from "../format.js";
import { icon } from "../icons.js";
import { userConfig } from "../profiles.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { showCost } from "./card.js";
import { toggleHalt } from "./controls.js";
import { createPerson, createUplink } from "./membership.js";
import { createMenu } from "./menu.js";

export function logo() {
  const image = el("img", { class: "logo", src: "assets/icon.svg" });
  image.alt = "";
  return image;
}

/** @param {() => void} help @param {HTMLElement} navigation @returns {View} */
export function createHeader(help, navigation) {
  const demo = el("span", "chip chip-accent demo", say.demo);
  const mode = el("span", "chip chip-warn mode");
  const [counts, cost] = [el("span", "totals-counts"), el("span", "cost")];
  const spent = el("span", { title: say.apiEquivalentDetail }, cost, ` ${say.apiEquivalent}`);
  const totals = el("span", "totals", counts, spent);
  const name = el("span", "clip");
  const haltWord = el("span", {}, say.halt);
  const halt = button(
    { class: "button halt live-only needs-steer", name: "halt", title: say.keys.halt },
    toggleHalt,
    icon("halt"),
    haltWord,
  );
  const link = el("span", "link-word");
  const [person, uplink, menu] = [createPerson(), createUplink(), createMenu()];
  const node = el(
    "header",
    "top",
    el("h1", "brand", logo(), name),
    navigation,
    demo,
    mode,
    totals,
    uplink.node,
    person.node,
    el("span", { class: "link", role: "status" }, link),
    halt,
    button({ class: "quiet help", "aria-label": say.shortcuts, title: say.shortcuts }, help, icon("help")),
    menu.node,
  );

  const showStatus = whenChanged((/** @type {typeof state.status} */ status) => {
    const current = status?.mode ?? "enforce";
    showIf(demo, status?.demo);
    showIf(mode, current !== "enforce");
    setLabel(mode, wordFor(say.mode, current), wordFor(say.modeDetail, current));
    showIf(halt, !status?.halted);
  });
  const showTotals = whenChanged((/** @type {typeof state.stats} */ stats) => {
    const { spawned = 0, done = 0, failed = 0, tokens = 0, cost_eur = 0, estimated = false } = stats ?? {};
    showCost(cost, { tokens, cost_eur, estimated });
    showIf(spent, cost_eur);
    setText(
      counts,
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
      // A figure that changes many times a second cannot be read.
      if (changes.tick || !counts.textContent || !state.stats) showTotals(state.stats);
      setText(name, oneLine(userConfig()?.project || say.product));
      setAttr(halt, "aria-disabled", state.link !== "live");
      setText(link, say.link[state.link]);
      for (const part of [person, uplink, menu]) part.render(changes);
    },
  };
}
