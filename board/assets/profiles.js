// What the configuration says about specialists and units. The page has no profile of its own.

/** @import { Card, Profile } from "../types.js" */
import { folderName, projectFolder } from "./format.js";
import { state } from "./store.js";
import { oneLine } from "./text.js";

/** The kinds that cards have when nobody named one: a host's, and an API client's. */
const UNNAMED = ["session", "implementer"];

export function userConfig() {
  return state.configs.items?.[0];
}

/** A project's own name, or else its folder's. @param {string} dir */
export function projectName(dir) {
  const name = state.configs.items?.find((config) => config.dir === projectFolder(dir))?.project;
  return name && name !== userConfig()?.project ? oneLine(name) : folderName(dir);
}

/** The columns of the one project that is shown, or else the user's. */
export function chosenColumns() {
  const { project } = state.filter;
  const own = state.configs.items?.find(({ dir }) => dir && (dir === project || folderName(dir) === project));
  return (own ?? userConfig())?.columns ?? [];
}

/** Every profile with its name, the user's before any project's. @returns {[string, Profile][]} */
export function profiles() {
  return (state.configs.items ?? []).flatMap((config) => Object.entries(config.profiles));
}

function chosenName() {
  return state.filter.profile || userConfig()?.active_profile;
}

/** The units of the chosen profile, in its order. */
export function profileUnits() {
  return profiles().find(([name]) => name === chosenName())?.[1].units ?? [];
}

/** A card's specialist in its own profile, or else in the chosen one, or else in any. @param {Card} card */
function specialistOf({ kind, profile }) {
  const found = profiles().flatMap(([name, { specialists }]) => {
    const specialist = specialists?.find(({ id }) => id === kind);
    return specialist ? [{ name, specialist }] : [];
  });
  return (found.find(({ name }) => name === (profile || chosenName())) ?? found[0])?.specialist;
}

/** @typedef {{specialist: string, color: string, unit: string}} Labels */

/** @type {{configs: unknown, profile: string, labels: WeakMap<Card, Labels>}} */
let known = { configs: null, profile: "", labels: new WeakMap() };

/** A card's labels. They stay the same object for as long as they hold. @param {Card} card */
export function labelsOf(card) {
  if (known.configs !== state.configs.items || known.profile !== state.filter.profile) {
    known = { configs: state.configs.items, profile: state.filter.profile, labels: new WeakMap() };
  }
  let labels = known.labels.get(card);
  if (!labels) {
    const specialist = specialistOf(card);
    labels = {
      specialist: oneLine(specialist?.label || (!specialist && UNNAMED.includes(card.kind) ? "" : card.kind)),
      color: specialist?.color ?? "",
      unit: card.unit || specialist?.unit || "",
    };
    known.labels.set(card, labels);
  }
  return labels;
}
