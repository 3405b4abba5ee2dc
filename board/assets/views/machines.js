// The machines that have joined a team's server.

/** @import { Changes, Destination, Listing, Row } from "../../page.js" */
/** @import { Machine } from "../../types.js" */
import { api } from "../api.js";
import { el, setAttr, setLabel, setText, whenChanged } from "../dom.js";
import { dotted, fullDate, when } from "../format.js";
import { fetched } from "../standing.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { createListing } from "./listing.js";

const RENEW_SECONDS = 5;

/** @returns {Destination} */
export function createMachines() {
  /** @type {Listing<Machine>} */
  const machines = { items: null, error: "" };
  const { refresh, forget } = fetched(machines, api.machines);
  const words = say.team.machines;
  const listing = createListing({ ...words, symbol: "machine" }, (machine) => machine.name, createRow, refresh);
  const relink = whenChanged((/** @type {string} */ link) => link === "signed-out" && forget());
  let ticks = 0;
  /** @param {Changes} changes */
  function render({ tick }) {
    relink(state.link);
    if (tick && state.link === "live" && listing.node.offsetParent && ++ticks % RENEW_SECONDS === 0) refresh();
    listing.show(machines);
  }
  const parts = [{ node: listing.node, render }];
  return { name: "machines", title: words.title, needs: "oversee", offered: () => Boolean(state.me?.team), parts, opened: refresh };
}

/** @param {Machine} first @returns {Row<Machine>} */
function createRow({ name }) {
  const [standing, note] = [el("span"), el("p", "entry-note")];
  const words = say.team.machines;
  const [forked, remedy] = [el("span", "chip chip-bad"), el("p", "entry-note machine-remedy", words.forkRemedy)];
  return {
    node: el("li", "entry machine", el("div", "entry-text", el("p", "entry-facts", el("b", {}, oneLine(name)), standing, forked), note, remedy)),
    update({ linked, left, revoked, fork, seen, version, entries }) {
      const gone = left ? words.left : revoked && words.revoked;
      setText(standing, gone || (linked ? words.linked : words.silent));
      setAttr(standing, "class", linked || gone ? "chip" : "chip chip-warn");
      setText(forked, fork ? words.forked : "");
      forked.hidden = !fork;
      remedy.hidden = !fork || Boolean(left);
      setLabel(note, dotted(words.heard(when(seen)), `${say.product} ${oneLine(version)}`, words.entries(entries)), fullDate(seen));
    },
  };
}
