// One column of one swimlane. Its cards come in stacks, and only those near the screen are drawn, so that a frame costs
// the same with a thousand agents as with fifty.

/** @import { Column } from "../../types.js" */
/** @import { Placed } from "../lanes.js" */
import { arrange, el } from "../dom.js";
import { say } from "../strings.js";

const STACK = 8;

/**
 * @typedef {object} Canvas
 * @property {(placed: Placed) => Element[]} draw returns the card's node, or none if it must wait for another frame
 * @property {() => Column[]} columns those that are shown
 * @property {() => void} repaint
 */

/** @param {Column} name @param {Canvas} canvas */
export function createColumn(name, canvas) {
  const node = el("div", { class: "column", "data-column": name, role: "group", "aria-label": say.column[name] });
  /** @type {HTMLElement[]} */
  const stacks = [];
  /** @type {WeakMap<Element, boolean>} */
  const inSight = new WeakMap();
  const watcher = new IntersectionObserver((entries) => {
    // A view that is put away keeps what it had, so that it comes back whole.
    for (const { target, isIntersecting, boundingClientRect } of entries) {
      if (boundingClientRect.width) inSight.set(target, isIntersecting);
    }
    canvas.repaint();
  });

  /** @param {number} count */
  function resize(count) {
    for (const gone of stacks.splice(count)) {
      watcher.unobserve(gone);
      gone.remove();
    }
    while (stacks.length < count) {
      const stack = node.appendChild(el("ul", "cards"));
      inSight.set(stack, stacks.length === 0);
      stacks.push(stack);
      watcher.observe(stack);
    }
  }

  return {
    name,
    node,
    /** @param {Placed[]} cards */
    show(cards) {
      resize(Math.ceil(cards.length / STACK));
      for (const [i, stack] of stacks.entries()) {
        const here = cards.slice(i * STACK, (i + 1) * STACK);
        const near = stacks.slice(Math.max(i - 1, 0), i + 2).some((each) => inSight.get(each));
        const drawn = near || stack.contains(document.activeElement);
        // An empty stack keeps its height, and with it the scroll position.
        if (!drawn && stack.firstChild && stack.offsetHeight) {
          stack.style.setProperty("--card-height", `${stack.offsetHeight / stack.childElementCount}px`);
        }
        stack.style.setProperty("--cards", String(here.length));
        arrange(stack, drawn ? here.flatMap(canvas.draw) : []);
      }
    },
  };
}
