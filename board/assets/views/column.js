// One column of one swimlane. Its cards come in stacks, and only those near the screen are drawn, so that a frame costs
// the same with a thousand agents as with fifty.

/** @import { Column } from "../../types.js" */
/** @import { Placed } from "../lanes.js" */
import { arrange, el } from "../dom.js";
import { say } from "../strings.js";

const USUAL_STACK = 4;
const LARGEST_STACK = 12;
/** How many cards are drawn ahead of the scroll, on each side. */
const MARGIN = 3;

/**
 * @typedef {object} Canvas
 * @property {(placed: Placed) => Element[]} draw returns the card's node, or none if it must wait for another frame
 * @property {() => Column[]} columns those that are shown
 * @property {() => void} repaint
 */

/** @typedef {{start: number, cards: Placed[], node: HTMLElement}} Stack */

/** @param {Column} name @param {Canvas} canvas */
export function createColumn(name, canvas) {
  const node = el("div", { class: "column", "data-column": name, role: "group", "aria-label": say.column[name] });
  /** By the sid of their first card. @type {Map<string, Stack>} */
  let stacks = new Map();
  /** @type {WeakMap<Element, boolean>} */
  const inSight = new WeakMap();
  const watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting, boundingClientRect } of entries) {
      // A view that is put away keeps what it had, so that it comes back whole.
      if (boundingClientRect.width) inSight.set(target, isIntersecting);
      // Its neighbours must be ready before they are scrolled to.
      const around = [target, target.previousElementSibling, target.nextElementSibling];
      if (isIntersecting && around.some((stack) => stack && !stack.firstChild)) canvas.repaint();
    }
  });

  /** @param {Placed[]} all */
  function restack(all) {
    const old = stacks;
    stacks = new Map();
    for (const { sid, start, cards } of cut(all)) {
      const known = old.get(sid)?.node;
      const list = known ?? el("ul", "cards");
      if (!known) watcher.observe(list);
      if (!old.size && !start) inSight.set(list, true);
      stacks.set(sid, { start, cards, node: list });
    }
    for (const [sid, stack] of old) if (!stacks.has(sid)) watcher.unobserve(stack.node);
  }

  return {
    name,
    node,
    /** @param {Placed[]} cards */
    show(cards) {
      const onScreen = [...stacks.values()].filter((stack) => inSight.get(stack.node));
      const seen = new Set(onScreen.flatMap((stack) => stack.cards.map(({ card }) => card.sid)));
      restack(cards);
      // The cards that were on screen still are, whichever stack they are in now.
      const visible = [...stacks.values()].filter(
        (stack) => inSight.get(stack.node) || seen.has(stack.cards[0]?.card.sid ?? ""),
      );
      const near = (/** @type {Stack} */ a) =>
        visible.some((b) => a.start < b.start + b.cards.length + MARGIN && b.start < a.start + a.cards.length + MARGIN);
      const drawn = new Set(
        [...stacks.values()].filter((stack) => near(stack) || stack.node.contains(document.activeElement)),
      );
      const leaving = [...stacks.values()].filter((stack) => !drawn.has(stack) && stack.node.firstChild);
      // An emptied stack keeps its height, and with it the scroll position.
      const heights = leaving.map((stack) => stack.node.offsetHeight / stack.node.childElementCount);
      for (const [i, stack] of leaving.entries())
        stack.node.style.setProperty("--card-height", heights[i] ? `${heights[i]}px` : "");
      for (const stack of stacks.values()) {
        stack.node.style.setProperty("--cards", String(stack.cards.length));
        arrange(stack.node, drawn.has(stack) ? stack.cards.flatMap(canvas.draw) : []);
      }
      arrange(
        node,
        Array.from(stacks.values(), (stack) => stack.node),
      );
    },
  };
}

/**
 * Where a stack starts depends on the card and not on its place, so one that comes or goes disturbs only its own stack.
 * @param {Placed[]} cards
 */
function cut(cards) {
  /** @type {{sid: string, start: number, cards: Placed[]}[]} */
  const runs = [];
  for (const [start, placed] of cards.entries()) {
    const last = runs.at(-1);
    const scattered = (placed.card.id * Math.SQRT2) % 1;
    if (last && last.cards.length < LARGEST_STACK && scattered > 1 / USUAL_STACK) last.cards.push(placed);
    else runs.push({ sid: placed.card.sid, start, cards: [placed] });
  }
  return runs;
}
