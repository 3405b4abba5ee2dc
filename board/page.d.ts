// The page's own shapes: its state, and the views that show it.

import type { Card, Change, Config, Decision, Grant, Me, Project, Request, RequestDetail, Right, Stats, Status, Uplink } from "./types.js";

/** Which cards are shown, and how. Each is a parameter of the page's address, and empty for no choice. */
export type Filter = Record<"q" | "project" | "unit" | "profile" | "show" | "lanes", string>;

/** The agent whose panel is open. */
export interface Panel {
  sid: string;
  /** As it was fetched, for an agent that is not on the board. */
  card: Card | null;
  /** The changes on screen, which are the ones that a verdict covers. */
  changes: Change[];
  /** A longer list, which waits until the operator asks for it. */
  newer: Change[] | null;
  error: string;
}

/** The request in front of the operator. Its times are the page's own, from performance.now(). */
export interface Open {
  request: Request;
  detail: RequestDetail | null;
  /** Why the evidence could not be fetched. */
  loadError: string;
  /** Why the last answer did not arrive. */
  sendError: string;
  /** How long it must be on screen before it takes an answer, in milliseconds. */
  guard: number;
  /** When its evidence, or the failure to get it, reached the screen. */
  shownAt: number | null;
  settledAt: number | null;
  sending: Decision | null;
  answeredHere: boolean;
}

export interface Toast {
  text: string;
  /** An urgent one stays until it is dismissed. */
  urgent: boolean;
}

/** A list that is fetched, since the stream does not carry it. */
export interface Listing<T> {
  /** Null until the first answer. */
  items: T[] | null;
  /** Why the last fetch failed. */
  error: string;
}

export interface State {
  link: "connecting" | "live" | "lost" | "signed-out" | "read-only";
  /** The file that is shown in place of a broker, and why it could not be read. */
  file: { name: string; error: string } | null;
  /** Why the last sign-in failed. */
  signInError: string;
  /** Null until the broker has said. */
  me: Me | null;
  /** Null unless this machine has joined a team. */
  uplink: Uplink | null;
  /** Null until the first snapshot. */
  status: Status | null;
  stats: Stats | null;
  agents: Map<string, Card>;
  /** Oldest first. */
  pending: Map<string, Request>;
  /** In the order in which they were settled. */
  settled: Map<string, Request>;
  grants: Listing<Grant>;
  projects: Listing<Project>;
  /** The user's, and then each project's. */
  configs: Listing<Config>;
  filter: Filter;
  panel: Panel | null;
  open: Open | null;
  /** The requests that are selected to be decided together. */
  picked: Set<string>;
  /** The open request has the whole window. */
  expanded: boolean;
  /** Which half a narrow window shows. */
  pane: "inbox" | "view";
  /** The name of the destination beside the inbox. */
  view: string;
  toasts: Toast[];
}

/** What happened since the last frame. */
export interface Changes {
  /** The agents that came, changed or went. */
  agents: Set<string>;
  /** A second has passed. */
  tick: boolean;
}

export interface View {
  node: HTMLElement;
  render(changes: Changes): void;
}

/** A view that the navigation leads to. */
export interface Destination {
  name: string;
  title: string;
  /** It has nothing to show without a broker. */
  liveOnly?: boolean;
  needs?: Right;
  /** Whether this kind of broker has it at all. */
  offered?(): boolean;
  /** What it shows, in order. */
  parts: View[];
  /** A number for its tab, with what it counts. Zero is not shown. */
  badge?(): { count: number; means: string };
  /** Runs each time that the operator goes there. */
  opened?(): void;
  /** Its search field. */
  search?: HTMLInputElement;
}

/** The node of one item in a list. */
export interface Row<T> {
  node: HTMLElement;
  update(item: T): void;
}
