// The screen of a browser that has no token.

/** @import { View } from "../../page.js" */
import { el, setText, showIf, withCode } from "../dom.js";
import { signIn } from "../session.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { logo } from "./header.js";

/** Only a team's server is reached over TLS, and it tells a stranger nothing about itself. */
const forTeam = location.protocol === "https:";

/** @returns {View} */
export function createSignIn() {
  const secret = el("input", {
    id: "secret",
    class: "field",
    type: "password",
    autocomplete: "off",
    required: "required",
  });
  const error = el("p", { class: "sign-in-error", role: "alert" });
  const form = el(
    "form",
    {},
    el("label", { for: "secret" }, forTeam ? say.team.pasteToken : say.pasteToken),
    secret,
    el("button", forTeam ? "button primary" : "button", say.signIn),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    signIn(secret.value.trim());
    secret.value = "";
  });
  const way = (/** @type {string} */ where, /** @type {string} */ command) =>
    el("li", {}, where, el("code", {}, command));
  const ways = el("ul", {}, way(say.inClaudeCode, say.boardCommands.claudeCode), way(say.inATerminal, say.boardCommands.terminal));
  const node = el(
    "main",
    { class: "sign-in", hidden: "hidden" },
    logo(),
    el("h1", {}, forTeam ? say.team.signInTitle : say.signInTitle),
    ...(forTeam ? [el("p", {}, ...withCode(say.team.signInDetail))] : [el("p", {}, say.signInDetail), ways]),
    form,
    error,
  );
  return {
    node,
    render() {
      showIf(node, state.link === "signed-out");
      setText(error, state.signInError);
    },
  };
}
