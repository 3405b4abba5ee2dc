// What the top bar and the menu say of a team: who is signed in, and how a joined machine's link is.

/** @import { View } from "../../page.js" */
/** @import { Me, Uplink } from "../../types.js" */
import { el, setAttr, setLabel, setText, showIf, whenChanged } from "../dom.js";
import { dotted } from "../format.js";
import { icon } from "../icons.js";
import { state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";

/** One person's board has no need to name them. @param {Me | null} me */
const nameOf = (me) => (me?.id ? oneLine(me.name) : me?.team ? say.team.administrator : "");

/** Who is signed in and what they may do, or "". */
export function signedInAs() {
  const { me } = state;
  if (!me || !nameOf(me)) return "";
  return dotted(say.team.signedInAs(nameOf(me)), me.id && say.team.kinds[me.kind], oneLine(me.units.join(", ")));
}

/** @param {Uplink} uplink */
export function describeUplink({ url, name, up, waiting, problem = "" }) {
  const words = say.team.uplink;
  const standing = url && (up ? words.upDetail : words.downDetail)(oneLine(url), oneLine(name));
  return [standing, waiting && words.backlog(waiting), problem && words.cause(oneLine(problem))].filter(Boolean).join(" ");
}

/** @returns {View} */
export function createPerson() {
  const name = el("span", "clip");
  const node = el("span", "chip person", icon("person"), name);
  const show = whenChanged((/** @type {Me | null} */ me) => {
    setText(name, dotted(nameOf(me), me?.kind === "viewer" && say.team.kinds.viewer));
    setAttr(node, "title", signedInAs());
    showIf(node, nameOf(me));
  });
  return { node, render: () => show(state.me) };
}

/** @returns {View} */
export function createUplink() {
  const node = el("span", { role: "status" });
  const show = whenChanged((/** @type {Uplink | null} */ uplink) => {
    showIf(node, uplink);
    if (!uplink) return;
    setLabel(node, uplink.up ? say.team.uplink.up : say.team.uplink.down, describeUplink(uplink));
    setAttr(node, "class", uplink.up ? "chip uplink" : "chip chip-bad uplink");
  });
  // Without the broker, nothing is known of its link.
  return { node, render: () => show(state.link === "live" ? state.uplink : null) };
}
