// Making nodes and keeping them. Strings always become text nodes; nothing here parses markup.

/** @import { Row } from "../page.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Record<string, string>} [attributes] a string is the class
 * @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  const named = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(named)) setAttr(node, name, value || null);
  node.append(...children);
  return node;
}

/**
 * @param {string | Record<string, string>} attributes
 * @param {(event: MouseEvent) => void} click
 * @param {(Node | string)[]} children
 */
export function button(attributes, click, ...children) {
  const node = el("button", attributes, ...children);
  node.type = "button";
  node.addEventListener("click", click);
  return node;
}

/** Turns the `quoted` parts of one of the page's own sentences into code. @param {string} sentence */
export function withCode(sentence) {
  return sentence.split("`").map((part, i) => (i % 2 ? el("code", {}, part) : part));
}

// The setters leave alone what is already right, which keeps a text selection and spares the layout.

/** @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {Element} node @param {string} name @param {string | boolean | null} value null removes it */
export function setAttr(node, name, value) {
  if (value === null) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
}

/** @param {Element} node @param {unknown} shown */
export function showIf(node, shown) {
  node.toggleAttribute("hidden", !shown);
}

/** Sets text that may be clipped, with the rest in a tooltip. @param {Element} node @param {string} text */
export function setLabel(node, text, tooltip = text) {
  setText(node, text);
  setAttr(node, "title", tooltip || null);
}

/** Makes nodes the children of parent, in order, touching only those that are out of place. @param {Element} parent @param {Element[]} nodes */
export function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  let at = parent.firstElementChild;
  for (const node of nodes) {
    if (node === at) at = at.nextElementSibling;
    else parent.insertBefore(node, at);
  }
}

/**
 * Returns a function that shows items as the children of parent, each keeping its node for as long as its key lasts.
 * @template T
 * @param {Element} parent @param {(item: T) => unknown} keyOf @param {(item: T) => Row<T>} create
 */
export function keyedList(parent, keyOf, create) {
  /** @type {Map<unknown, Row<T>>} */
  let rows = new Map();
  return (/** @type {T[]} */ items) => {
    const old = rows;
    rows = new Map();
    for (const item of items) {
      const row = old.get(keyOf(item)) ?? create(item);
      rows.set(keyOf(item), row);
      row.update(item);
    }
    arrange(
      parent,
      Array.from(rows.values(), (row) => row.node),
    );
  };
}

/**
 * Returns update, made to do nothing when given the very same values as last time. The store replaces a card or a
 * request when it changes, so identity is enough.
 * @template {unknown[]} Values
 * @param {(...values: Values) => void} update
 */
export function whenChanged(update) {
  /** @type {Values | null} */
  let last = null;
  return (/** @type {Values} */ ...values) => {
    if (last?.every((value, i) => value === values[i])) return;
    last = values;
    update(...values);
  };
}
