// The grants that are in force, oldest first.

/** @import { Changes, Destination, Row } from "../../page.js" */
/** @import { Grant } from "../../types.js" */
import { api } from "../api.js";
import { button, el, setText } from "../dom.js";
import { dotted, duration, fullDate, nameOfAgent, wordFor } from "../format.js";
import { refreshGrants } from "../standing.js";
import { now, state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { confirmFirst } from "./dialogs.js";
import { FACT_LIMIT } from "./fact.js";
import { ruleNode } from "./grant-offer.js";
import { createListing } from "./listing.js";

/** @returns {Destination} */
export function createGrants() {
  const listing = createListing(
    { title: say.grants, detail: say.grantsDetail, symbol: "key", none: say.noGrants, noneDetail: say.noGrantsDetail },
    (grant) => grant.id,
    createRow,
    refreshGrants,
  );
  /** @param {Changes} changes */
  function render({ tick }) {
    // Another tab, or the command line, may make or revoke one.
    if (tick && state.link === "live" && listing.node.offsetParent) refreshGrants();
    const { items, error } = state.grants;
    listing.show({ items: items && items.filter(({ expires }) => !expires || expires > now()), error });
  }
  const parts = [{ node: listing.node, render }];
  return { name: "grants", title: say.grants, liveOnly: true, needs: "oversee", parts, opened: refreshGrants };
}

/** A grant never changes, but its time runs and its agent may get a name. @param {Grant} grant @returns {Row<Grant>} */
function createRow({ id, text, project, scope, sid, operator, created, expires }) {
  const reach = el("span", "grant-reach");
  const place = () => el("p", "entry-path mono", oneLine(project, FACT_LIMIT));
  const revoke = () =>
    api
      .revokeGrant(id)
      .then(() => say.revoked)
      .finally(refreshGrants);
  const ask = () => confirmFirst(say.revokeAsk, revoke, el("div", "subject", ruleNode(text), place()));
  const node = el(
    "li",
    "entry grant",
    el(
      "div",
      "entry-text",
      ruleNode(text),
      place(),
      el("p", "entry-facts", el("span", "chip", wordFor(say.scopes, scope)), reach),
      el("p", "entry-note", dotted(say.madeBy(oneLine(operator)), fullDate(created))),
    ),
    el("div", "entry-actions needs-steer", button({ class: "button", name: "revoke" }, ask, say.revoke)),
  );
  return {
    node,
    update() {
      const left = expires ? say.timeLeft(duration(expires - now())) : say.untilRevoked;
      setText(reach, dotted(sid ? nameOfAgent(sid) : say.anyAgent, left));
    },
  };
}
