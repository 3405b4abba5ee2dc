// The parts of the tasks' forms.

/** @import { Field, Reference } from "../../tasks.js" */
import { api, explain } from "../api.js";
import { arrange, button, el, keyedList, setAttr, setText } from "../dom.js";
import { icon } from "../icons.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { paced, taskById } from "./backlog.js";
import { short } from "./words.js";

const SUGGESTIONS = 6;

/** Has a form sent once at a time, by its button or by Ctrl+Enter. @param {HTMLFormElement} form @param {() => Promise<void>} send */
export function submitOnControlEnter(form, send) {
  form.addEventListener("click", (event) => event.detail > 1 && event.target instanceof HTMLButtonElement && event.preventDefault());
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!event.repeat) form.requestSubmit(); // A second save would replace what the first has only just shown.
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await send().finally(() => (form.ariaBusy = null));
  });
}

/** @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control @returns {Field<string>} */
export function plainField(control) {
  return { node: control, read: () => control.value, write: (value) => (control.value = value) };
}

/**
 * A row for each item, since one may have several lines, and always a blank row at the end.
 * @template T
 * @param {string} name @param {string} className
 * @param {(item: T) => string} textOf
 * @param {(item: T | undefined) => {extra?: Node, read: (text: string) => T}} complete the rest of an item
 * @returns {Field<T[]>}
 */
function rowsField(name, className, textOf, complete) {
  const node = el("div", "item-rows");
  /** @type {{node: HTMLElement, text: HTMLTextAreaElement, read: () => T}[]} */
  let rows = [];

  /** @param {T} [item] */
  function createRow(item) {
    const text = el("textarea", { class: `field ${className}`, name, rows: "1", placeholder: say.tasks.addItem, "aria-labelledby": `label-${name}` });
    const original = item === undefined ? "" : textOf(item);
    text.value = original;
    const asShown = text.value;
    const rest = complete(item);
    text.addEventListener("input", settle);
    text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey || event.isComposing) return;
      event.preventDefault();
      rows[rows.findIndex((row) => row.text === text) + 1]?.text.focus();
    });
    // A field changes line endings. A check that differed by those would no longer count as an agent's.
    return { node: el("div", "item-row", text, rest.extra ?? ""), text, read: () => rest.read(text.value === asShown ? original : text.value) };
  }

  function settle() {
    if (rows.at(-1)?.text.value !== "") rows.push(createRow());
    for (const { text } of rows) text.rows = Math.min(text.value.split("\n").length, 8);
    arrange(node, rows.map((row) => row.node));
  }

  return {
    node,
    read: () => rows.filter(({ text }) => text.value.trim()).map((row) => row.read()),
    write: (items) => ((rows = items.map(createRow)), settle()),
  };
}

/** @param {string} name @returns {Field<string[]>} */
export function textsField(name, className = "") {
  return rowsField(name, className, (/** @type {string} */ text) => text, () => ({ read: (text) => text }));
}

/** @param {string} name @returns {Field<Reference[]>} */
export function referencesField(name) {
  return rowsField(name, "mono", (/** @type {Reference} */ { path }) => path, (reference) => {
    const required = el("input", { type: "checkbox" });
    required.checked = reference?.kind === "required";
    return {
      extra: el("label", {}, required, say.tasks.required),
      read: (path) => ({ ...reference, path, kind: required.checked ? "required" : "optional" }),
    };
  });
}

/**
 * The chosen tasks, and a search for more in the same project.
 * @param {string} name @param {() => string} project @param {string} own the task that cannot be chosen
 * @returns {Field<string[]> & {render(): void}}
 */
export function tasksField(name, project, own) {
  /** @type {string[]} */
  let ids = [];
  const [chosen, found] = [el("ul", "chips"), el("div", "suggestions")];
  const search = el("input", { class: "field", name, placeholder: say.tasks.search, autocomplete: "off", "aria-labelledby": `label-${name}` });
  const showChosen = keyedList(chosen, (/** @type {string} */ id) => id, (id) => {
    const title = el("span", "clip");
    const remove = button("chip", () => change(ids.filter((each) => each !== id)), title, icon("close"));
    return {
      node: el("li", {}, remove),
      update() {
        setText(title, oneLine(taskById(id)?.title ?? short(id)));
        setAttr(remove, "aria-label", say.tasks.remove(title.textContent));
      },
    };
  });
  const render = () => showChosen(ids);

  /** @param {string[]} wanted */
  function change(wanted) {
    [ids, search.value] = [wanted, ""];
    found.replaceChildren();
    render();
    search.focus();
  }

  const suggest = paced(async () => {
    const q = search.value;
    const nodes = await (q.trim() ? api.tasks({ q, project: project(), limit: SUGGESTIONS + ids.length }) : Promise.resolve(null)).then(
      (list) => {
        const tasks = (list?.tasks ?? []).filter(({ id }) => id !== own && !ids.includes(id)).slice(0, SUGGESTIONS);
        if (list && !tasks.length) return [el("p", "panel-note", say.tasks.noMatch)];
        return tasks.map(({ id, title, status }) =>
          button({}, () => change([...ids, id]), el("span", "clip", oneLine(title)), el("span", "count", say.tasks.statuses[status])),
        );
      },
      (error) => [el("p", "problem", say.listFailed(explain(error)))],
    );
    if (q === search.value) found.replaceChildren(...nodes);
  });
  search.addEventListener("input", () => (found.replaceChildren(), suggest()));
  search.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    found.querySelector("button")?.click();
  });

  return { node: el("div", "item-rows", chosen, search, found), read: () => ids, write: (value) => ((ids = value), render()), render };
}
