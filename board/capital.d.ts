// The capital view's figures as the broker sends them, and the charts that are made of them.

/** What some entries add up to. docs/insight.md defines each figure. */
export interface Figures {
  cost_eur: number;
  /** The part of the cost for which a price had to be assumed. */
  estimated_eur: number;
  /** The two classes. The rest of the cost is from Q Agent Board's chains, which name none. */
  local_eur: number;
  foundational_eur: number;
  local_tokens: number;
  foundational_tokens: number;
  /** Turns of an agent that used a model. */
  tasks: number;
  /** Calls that reached the gate, and those about which a person was asked. */
  calls: number;
  prompts: number;
  /** What people answered. */
  human_allowed: number;
  human_denied: number;
  /** What rules, limits and timeouts settled. */
  auto_allowed: number;
  auto_denied: number;
  /** Human decisions whose entry holds the whole payload. */
  with_payload: number;
  /** Requests that ended after a wait, and the sum of those waits. */
  waits: number;
  waited_seconds: number;
}

/** Figures, with their ratios. A ratio is null when there is nothing to divide by; shares run from 0 to 1. */
export interface Totals extends Figures {
  cost_per_task_eur: number | null;
  /** Of tokens. */
  local_share: number | null;
  prompt_share: number | null;
  /** Of human decisions. */
  allow_share: number | null;
  coverage: number | null;
  mean_wait_seconds: number | null;
}

/** One model's or unit's totals. The name is empty where the entries give none. */
export interface NamedTotals extends Totals {
  name: string;
}

/** A chain, with its totals over the period. Of a broken one, only what comes before the break is counted. */
export interface CapitalChain extends NamedTotals {
  state: "intact" | "restarted" | "broken" | "unreadable" | "reading";
  /** What is wrong, or empty. */
  problem: string;
  /** Over all time. */
  entries: number;
  head: string;
  /** Unix seconds, or 0: its latest entry, and when it was last verified from its start. */
  last_entry: number;
  checked: number;
  /** It holds entries of Q Agent Board's. */
  original: boolean;
}

/** GET /api/capital?scope=local|fleet&days=N, where 0 days is all time and the default is 30. */
export interface Capital {
  scope: "local" | "fleet";
  /** The setting chains_dir. If it is empty, the fleet has no chains. */
  folder: string;
  /** Why the folder cannot be read, or empty. */
  problem: string;
  /** From 0 to 1. Below 1 the figures are partial: ask again in a moment. */
  progress: number;
  /** The first and last day of the period, as YYYY-MM-DD in UTC. */
  from: string;
  to: string;
  totals: Totals;
  /** The period of the same length before; null for all time. */
  previous: Totals | null;
  /** How many days each point of the series covers. */
  step_days: number;
  /** Oldest first, with no gaps, and at most 120 points. */
  series: (Totals & { day: string })[];
  /** The dearest first, and the busiest first. Beyond 50, the rest are summed as "(others)". */
  models: NamedTotals[];
  units: NamedTotals[];
  /** One for each deployment, by name. */
  chains: CapitalChain[];
  /** Figures that leave out Q Agent Board's entries in the period, which cannot give them. */
  missing: ("tokens" | "tasks" | "calls" | "waits")[];
}

/** How one kind of figure is written and how its axis is divided. */
export interface Measure {
  write(value: number): string;
  tick(value: number, step: number): string;
  /** A round step that is at least so long. */
  step(least: number): number;
  /** Where the axis ends, whatever the data. */
  top?: number;
}

/** A colour, with its texture. */
export type Ink = "main" | "local" | "unclassed" | "quiet" | "person" | "wait" | "allowed" | "denied";

/** One day or one name of a chart. */
export interface Datum {
  label: string;
  /** Its short name, for an axis. */
  tick: string;
  totals: Totals;
}

export interface Chart {
  name: keyof typeof import("./assets/strings/en-capital.js").capital.charts;
  shape: "columns" | "line" | "bars";
  /** What its data are: days, models and so on. */
  by: string;
  data(capital: Capital): Datum[];
  measure: Measure;
  /** What is drawn. They are stacked, unless each is a part of the one before and so is overlaid. */
  series: { field: keyof Totals; ink: Ink }[];
  overlaid?: boolean;
  /** The total that they are parts of. What they leave of it is drawn as having no class. */
  whole?: keyof Totals;
  /** What is only written, in the tooltip and the table, and beside each bar. */
  also: { field: keyof Totals; measure: Measure }[];
  beside?: (keyof Totals)[];
  needs?: Capital["missing"][number];
  fleetOnly?: boolean;
}
