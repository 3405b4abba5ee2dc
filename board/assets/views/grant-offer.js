// Approving a request with a grant: the exact rules, their project, and whom each choice covers.

/** @import { Open } from "../../page.js" */
/** @import { Scope } from "../../types.js" */
import { el, setText } from "../dom.js";
import { dotted, nameOfAgent, outcomeOf, toolAndGist } from "../format.js";
import { answer } from "../inbox.js";
import { runShortcut } from "../keys.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { FACT_LIMIT, fixedFact } from "./fact.js";
import { showReview } from "./review.js";

/** @type {Scope[]} */
const SCOPES = ["once", "agent", "hour", "project"];

/** @param {string} text */
export function ruleNode(text) {
  return el("p", { class: "rule mono", translate: "no" }, oneLine(text, FACT_LIMIT));
}

/** The dialog belongs to this one request, whatever happens in the inbox behind it. @param {Open} open */
export function offerGrant(open) {
  const { project = "", texts = [] } = open.request.grant;
  const covers = { ...say.covers, agent: say.covers.agent(nameOfAgent(open.request.sid)) };
  const word = el("span", {}, say.approve);
  /** @type {Scope} */
  let chosen = "once";

  const options = SCOPES.map((scope, i) => {
    const key = String(i + 1);
    const radio = el("input", { type: "radio", name: "scope", value: scope });
    radio.checked = scope === chosen;
    radio.addEventListener("change", () => {
      chosen = scope;
      setText(word, scope === "once" ? say.approve : say.approveAndGrant);
    });
    const words = el("span", {}, el("b", {}, say.scopes[scope]), el("span", {}, covers[scope]));
    const node = el("label", "scope", radio, words, el("kbd", { "aria-hidden": "true" }, key));
    return { radio, node, key, run: () => (radio.focus(), radio.click()), deliberate: true };
  });

  const scopes = el("div", { class: "scopes", role: "radiogroup", "aria-label": say.grantTitle });
  scopes.append(...options.map((option) => option.node));

  const rules = el("dd", "rules", ...texts.map(ruleNode));
  if (texts.some((text) => text.includes(" … ("))) rules.append(el("p", "rules-note", say.anyArguments));
  const { dialog, confirm } = showReview({
    title: say.grantTitle,
    className: "offer",
    text: [
      el(
        "dl",
        "facts",
        fixedFact(say.call, toolAndGist(open.request), "mono clip"),
        el("div", {}, el("dt", {}, say.grantAllows), rules),
        fixedFact(say.project, project, "mono"),
      ),
    ],
    choices: [scopes],
    label: [word, el("kbd", { "aria-hidden": "true" }, "a")],
    obstacle() {
      if (state.open === open && open.request.status === "pending") return "";
      return dotted(outcomeOf(open.request).text, say.typingTooLate);
    },
    act: () => answer("allow", "", chosen),
  });
  const shortcuts = [...options, { key: "a", run: confirm, deliberate: true }];
  dialog.addEventListener("keydown", (event) => runShortcut(event, shortcuts));
  options[0]?.radio.focus();
  return dialog;
}
