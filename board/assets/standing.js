// Grants, projects' trust and the profiles. The stream carries none of them, so they are fetched when they may have changed.

/** @import { Listing } from "../page.js" */
/** @import { Card } from "../types.js" */
import { api, explain } from "./api.js";
import { may } from "./rights.js";
import { redraw, state } from "./store.js";

const grants = fetched(state.grants, async () => (may("oversee") ? api.grants() : []));
const projects = fetched(state.projects, async () => (may("administer") ? api.projects() : []));
const configs = fetched(state.configs, () => api.configs());

export const refreshGrants = grants.refresh;
export const refreshProjects = projects.refresh;
export const refreshConfigs = configs.refresh;

/** The folders of the agents that have been seen. @type {Set<string>} */
let folders = new Set();

export function refreshStanding() {
  folders = new Set(Array.from(state.agents.values(), (card) => card.project));
  grants.refresh();
  projects.refresh();
  configs.refresh();
}

export function forgetStanding() {
  grants.forget();
  projects.forget();
  configs.forget();
}

/** An agent in a new project may bring profiles, and files that wait for trust. @param {Card[]} cards */
export function noticeProjects(cards) {
  const known = folders.size;
  for (const { project } of cards) if (project) folders.add(project);
  if (folders.size === known) return;
  projects.refresh();
  configs.refresh();
}

/**
 * An answer never replaces that to a later fetch, in whatever order they come.
 * @template T
 * @param {Listing<T>} listing @param {() => Promise<T[]>} fetchItems
 */
export function fetched(listing, fetchItems) {
  let [latest, shown] = [0, 0];
  return {
    async refresh() {
      const turn = ++latest;
      const result = await fetchItems().then(
        (items) => ({ items, error: "" }),
        (error) => ({ error: explain(error) }),
      );
      if (turn < shown) return;
      shown = turn;
      Object.assign(listing, result);
      redraw();
    },
    forget() {
      shown = ++latest;
      Object.assign(listing, { items: null, error: "" });
    },
  };
}
