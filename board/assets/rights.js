// What the person at the board may do. The broker enforces it; the page only keeps from offering what would be refused.

/** @import { Request, Right } from "../types.js" */
import { state } from "./store.js";
import { say } from "./strings.js";
import { oneLine } from "./text.js";

/** A node with the class needs-RIGHT is hidden from whoever lacks it. @type {Right[]} */
export const RIGHTS = ["decide", "oversee", "steer", "administer"];

/** Why the person lacks a right, or "" if they have it. @param {Right | undefined} right */
export function whyNot(right) {
  const { me } = state;
  if (!right || !me || me.admin) return "";
  if (right === "administer") return say.team.notAdministrator;
  if (right !== "oversee" && me.kind === "viewer") return say.team.onlyViews;
  return right !== "decide" && me.units.length ? say.team.onlyUnits(oneLine(me.units.join(", "))) : "";
}

/** @param {Right | undefined} right */
export const may = (right) => !whyNot(right);

/** Whether other people may be deciding too. */
export const inTeam = () => Boolean(state.me?.team || state.me?.id || state.uplink);

/**
 * Whom a pending request waits for, unless one approval here settles it.
 * @param {Request} request
 * @returns {{mark: string, short: string, detail: string, hint: string, barred: boolean} | null} barred if this person cannot approve it
 */
export function awaited({ status, for_team: forTeam, machine, destructive, needs_two: needsTwo, endorsed_by: first = "" }) {
  const words = say.team.awaits;
  if (status !== "pending") return null;
  if (forTeam && !machine) return { ...words.team, barred: true };
  if (!needsTwo && !(destructive && state.status?.two_approvers)) return null;
  const name = oneLine(first);
  const both = first ? { ...words.second, detail: words.second.detail(name) } : words.first;
  if (!state.me?.id) return { ...both, hint: words.unnamed, barred: true };
  return first === state.me.name ? { ...both, ...words.other, barred: true } : { ...both, barred: false };
}
