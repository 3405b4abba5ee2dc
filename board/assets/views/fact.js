import { button, el, setLabel, showIf } from "../dom.js";
import { icon } from "../icons.js";
import { say } from "../strings.js";
import { openTask, taskSession } from "../tasks/backlog.js";
import { oneLine } from "../text.js";

/** Longer than any path, and than any reason that a person would read. */
export const FACT_LIMIT = 4096;

/** A labelled line, hidden while it has nothing to say. @param {string} label */
export function fact(label, className = "") {
  const value = el("dd", className);
  const node = el("div", {}, el("dt", {}, label), value);
  return {
    node,
    value,
    /** @param {string} text */
    set(text) {
      const line = oneLine(text, FACT_LIMIT);
      // A path wraps best after a slash.
      if (value.textContent !== line) value.replaceChildren(...line.split(/(?<=\/)/).flatMap((part) => [part, el("wbr")]));
      showIf(node, text);
    },
  };
}

/** A labelled line that never changes. @param {string} label @param {string} text */
export function fixedFact(label, text, className = "") {
  const line = fact(label, className);
  line.set(text);
  return line.node;
}

/** The name of a joined machine, hidden where there is none. */
export function createMachineLabel() {
  const name = el("span", "clip");
  const node = el("span", "machine-label", icon("machine"), name);
  return {
    node,
    set(machine = "") {
      setLabel(name, oneLine(machine), `${say.team.machine}: ${oneLine(machine)}`);
      showIf(node, machine);
    },
  };
}

/** The way from an agent to its task, hidden unless it works on one. */
export function createTaskFact() {
  const line = fact(say.tasks.task);
  let session = "";
  line.value.append(button({ class: "task-link", name: "task" }, () => openTask(session), say.tasks.openTask));
  line.node.classList.add("live-only", "needs-oversee");
  return { node: line.node, set: (/** @type {string} */ sid) => showIf(line.node, (session = taskSession(sid))) };
}
