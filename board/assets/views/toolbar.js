// Search, filters and swimlanes, above the columns.

/** @import { Filter, View } from "../../page.js" */
import { button, el, setAttr, setText, showIf, whenChanged } from "../dom.js";
import { setFilter } from "../filter.js";
import { projectFolder, wordFor } from "../format.js";
import { icon } from "../icons.js";
import { pref, setPref } from "../prefs.js";
import { labelsOf, profileUnits, profiles, projectName } from "../profiles.js";
import { NO_FILTER, state } from "../store.js";
import { say } from "../strings.js";
import { oneLine } from "../text.js";
import { leaveOnEscape, searchField } from "./search-field.js";

/** @param {(text: string) => void} searchArchive @returns {View & {search: HTMLInputElement}} */
export function createToolbar(searchArchive) {
  const search = searchField(say.searchAgents, (q) => setFilter({ q }));
  const cards = () => [...state.agents.values()];
  const choices = [
    choice(
      "project",
      say.allProjects,
      () =>
        cards()
          .map(({ project }) => projectFolder(project))
          .sort(),
      projectName,
    ),
    choice(
      "unit",
      say.allUnits,
      () => [
        ...profileUnits(),
        ...cards()
          .map((card) => labelsOf(card).unit)
          .sort(),
      ],
      oneLine,
    ),
    choice("profile", say.allProfiles, profileNames, profileLabel),
    choice("show", say.shows[""], () => Object.keys(say.shows), labelIn(say.shows)),
    choice("lanes", say.laneChoices[""], () => Object.keys(say.laneChoices), labelIn(say.laneChoices)),
  ];
  const clear = button(
    { class: "text-button", name: "clear" },
    () => setFilter({ ...NO_FILTER, lanes: state.filter.lanes }),
    say.clearFilters,
  );
  const archivedCount = el("span");
  const archived = button(
    { class: "text-button archived", name: "archived" },
    () => searchArchive(state.filter.q),
    icon("archive"),
    archivedCount,
  );
  const density = button(
    { class: "quiet", name: "compact", "aria-label": say.compact, title: say.compact },
    toggleDensity,
    icon("rows"),
  );

  function toggleDensity() {
    setPref("compact", pref("compact") ? "" : "on");
    applyDensity();
  }

  function applyDensity() {
    setAttr(density, "aria-pressed", Boolean(pref("compact")));
    document.documentElement.toggleAttribute("data-compact", Boolean(pref("compact")));
  }

  /** @type {(filter: Filter, configs: unknown) => void} */
  const showChoices = whenChanged((filter) => {
    if (search.value !== filter.q) search.value = filter.q;
    showIf(
      clear,
      Object.entries(filter).some(([name, value]) => value && name !== "lanes"),
    );
    for (const { show } of choices) show();
  });

  applyDensity();
  const filters = el("div", "filters", ...choices.map((each) => each.node), clear);
  return {
    node: el("div", { class: "toolbar", role: "search" }, search, filters, archived, density),
    search,
    render({ tick }) {
      const count = (state.stats?.spawned ?? 0) - state.agents.size;
      setText(archivedCount, say.archived(count));
      showIf(archived, count > 0 && !state.file);
      showChoices(state.filter, state.configs.items);
      if (tick) for (const { show } of choices) show();
    },
  };
}

/** With one profile there is nothing to choose. */
function profileNames() {
  const names = new Set(profiles().map(([name]) => name));
  return names.size > 1 ? [...names] : [];
}

/** @param {string} name */
function profileLabel(name) {
  const profile = profiles().find(([each]) => each === name)?.[1];
  return oneLine(profile?.short || profile?.label || name);
}

/** @param {Record<string, string>} words */
function labelIn(words) {
  return (/** @type {string} */ key) => wordFor(words, key);
}

/** @param {Exclude<keyof Filter, "q">} name @param {string} none @param {() => string[]} values @param {(value: string) => string} label */
function choice(name, none, values, label) {
  const node = el("select", { class: "choice", name, "aria-label": say.filterNames[name] });
  let byPointer = false;
  node.addEventListener("pointerdown", () => (byPointer = true));
  node.addEventListener("keydown", (event) => ((byPointer = false), leaveOnEscape(event)));
  node.addEventListener("change", () => {
    setFilter({ [name]: node.value });
    if (byPointer) node.blur(); // Or the next shortcut would choose another option.
  });
  node.addEventListener("focus", fill);
  let listed = "";

  function fill() {
    const wanted = [...new Set(["", ...values(), state.filter[name]])];
    const options = wanted.map((value) => new Option(value ? label(value) : none, value));
    const key = JSON.stringify(options.map(({ text, value }) => [text, value]));
    if (key !== listed) node.replaceChildren(...options);
    listed = key;
    node.value = state.filter[name];
  }

  return {
    node,
    show() {
      // A list must not change while it is being chosen from.
      if (document.activeElement !== node || node.value !== state.filter[name]) fill();
      showIf(node, name !== "profile" || node.length > 1);
      node.classList.toggle("chosen", node.value !== "");
    },
  };
}
