// The shapes that the broker sends, then the page's own. The broker's times are Unix seconds with a fraction.

export type Column = "queued" | "capped" | "working" | "needs" | "review" | "done";
export type Decision = "allow" | "deny";
export type Scope = "once" | "agent" | "hour" | "project";

/** To decide is to answer and control agents; to oversee, to see what spans all units; to steer, to change that. */
export type Right = "decide" | "oversee" | "steer" | "administer";

/** Who is signed in. */
export interface Me {
  /** Of the named token; empty for the administrator. */
  id: string;
  name: string;
  kind: "operator" | "viewer";
  /** None means all. */
  units: string[];
  admin: boolean;
  /** The broker is a team server. */
  team: boolean;
}

/** A joined machine's link to its team's server. */
export interface Uplink {
  url: string;
  name: string;
  up: boolean;
  /** How many updates are still to be sent. */
  waiting: number;
  problem?: string;
}

/** A machine that has joined this server. */
export interface Machine {
  name: string;
  seen: number;
  /** It has been heard from lately. */
  linked: boolean;
  version: string;
  /** The number of the last entry in the copy of its log. */
  entries: number;
  left?: number;
  /** Its name has no token any more. */
  revoked?: boolean;
  /** How its log has parted from the copy. */
  fork?: string;
}

export interface Card {
  sid: string;
  id: number;
  order: number;
  kind: string;
  col: Column;
  job: string;
  /** Empty when unknown. */
  model: string;
  /** Zero when unknown. */
  tokens: number;
  /** All zero for a client that reports only a total. */
  usage: Usage;
  cost_eur: number;
  /** No model produced them, and they are in no other figure. */
  simulated_tokens: number;
  /** A price had to be assumed. */
  estimated: boolean;
  /** The current action. */
  last: string;
  note: string;
  verdict: null | "ok" | "fail" | "stale";
  unit: string | null;
  profile: string | null;
  created_at: number;
  last_activity: number;
  elapsed: number;
  state: "working" | "waiting" | "idle" | "finished" | "capped" | "queued";
  host: string;
  /** On a team's server: the joined machine that it runs on. */
  machine?: string;
  /** An absolute folder, or empty. */
  project: string;
  branch: string;
  parent_sid: string;
  pending: number;
  /** Its oldest pending request. */
  reqId: string | null;
  /** A prompt waits in the agent's terminal. */
  in_terminal: boolean;
  /** A person's own session. */
  own: boolean;
  hold: "" | "paused" | "stopped";
  held_by: Limit | null;
  /** How many files it has changed since its last review. */
  unreviewed: number;
  review_note: string;
}

export interface Usage {
  input: number;
  output: number;
  cache_read: number;
  cache_write_5m: number;
  cache_write_1h: number;
}

/** A quota, or a limit on work in progress, that holds an agent back. */
export interface Limit {
  name: string;
  unit: "agents" | "eur" | "tokens" | "calls";
  used: number;
  limit: number;
  /** How long a raise lasts, in seconds. */
  window: number;
}

/** One call's change to one file. */
export interface Change {
  at: number;
  path: string;
  action: "write" | "delete";
  /** The tool, or the command. */
  cause: string;
  /** Empty if it is not known. */
  diff: string;
}

/** An entry of the audit log, which leaves out what is empty. */
export interface Entry {
  seq: number;
  ts: number;
  event: string;
  decision: string;
  source: string;
  tool: string;
  summary: string;
  detail?: string;
  rule?: string;
  reason?: string;
  operator?: string;
  outcome?: string;
  mode?: string;
  sid?: string;
  kind?: string;
  project?: string;
}

export interface Specialist {
  id: string;
  label?: string;
  color?: string;
  unit?: string;
}

export interface Profile {
  short?: string;
  label?: string;
  units?: string[];
  specialists?: Specialist[];
}

/** What one config.json says about the board. */
export interface Config {
  /** The project that it belongs to. */
  dir?: string;
  project: string | null;
  active_profile: string | null;
  profiles: Record<string, Profile>;
  wip_limit: number | { agents?: number } | null;
  columns: string[] | null;
}

/** A part of a long list, newest first. */
export interface Page<T> {
  items: T[];
  more: boolean;
}

export interface Request {
  req_id: string;
  sid: string;
  tool: string;
  /** The tool and the start of each argument. */
  summary: string;
  /** The command, path or address, if the call has one. */
  detail: string;
  /** The agent's own words. */
  note: string;
  /** Why the gate asked. */
  reason: string;
  effects: string[] | null;
  destructive: boolean;
  cwd: string;
  payload_hash: string;
  /** What approving can also grant, or else why nothing. */
  grant: { project?: string; texts?: string[]; why_not?: string };
  created: number;
  expires: number;
  /** The terminal's dialog is live too. */
  races_terminal: boolean;
  status: "pending" | Decision | "expired" | "withdrawn" | "terminal" | "gone";
  /** An operator's name, or "grant". */
  decided_by: string;
  /** The first of two people who must approve it. */
  endorsed_by?: string;
  /** Only a team's server can approve it. */
  for_team?: boolean;
  /** Two people must approve it, whatever the settings say by now. */
  needs_two?: boolean;
  /** On that server: the joined machine that it comes from. */
  machine?: string;
  answer_reason: string;
  /** What became of a call whose answer raced the terminal. */
  outcome: "" | "unconfirmed" | "ran" | "refused" | "unknown";
  /** Only if tool.risk was consulted. In shadow it can come later. */
  risk?: Risk;
}

/** One node that a flow visited. A rule has no backend, or "-". */
export interface Step {
  node: string;
  port: string;
  backend?: string;
  model?: string;
  answer?: unknown;
}

/** One run of a flow or a capability. */
export interface FlowRun {
  trace_id: string;
  ts: number;
  client?: string;
  capability?: string;
  flow?: string;
  status: string;
  outcome?: string;
  verdict?: string;
  code?: string;
  elapsed_ms: number;
  path?: Step[] | null;
}

export interface Risk {
  verdict: string;
  reason: string;
  probabilities?: Record<string, number>;
  path?: Step[];
  elapsed_ms: number;
  /** How many pieces a large input was judged in. */
  pieces?: number;
  shadow?: boolean;
}

/** A part of a command that caused the ask, in UTF-16 offsets. */
export interface Mark {
  start: number;
  end: number;
  why: string;
}

export interface Evidence {
  kind: "command" | "diff" | "text" | "json";
  label: string;
  text: string;
  marks?: Mark[] | null;
}

export interface RequestDetail extends Request {
  evidence?: Evidence[] | null;
}

export interface Grant {
  id: string;
  project: string;
  scope: Scope;
  /** Its one agent, if it has one. */
  sid?: string;
  /** The rule in words. */
  text: string;
  operator: string;
  created: number;
  /** Missing if it lasts until it is revoked. */
  expires?: number;
}

/** A project's own files, by name, and how they stand to what was trusted. */
export interface Project {
  project: string;
  folder: string;
  state: "untrusted" | "trusted" | "changed";
  hash: string;
  files: Record<string, string> | null;
  /** Only if they have changed. */
  trusted_files?: Record<string, string>;
  /** Any of them bars trust. */
  problems: string[] | null;
  /** Trusting the files would change something. */
  waiting: boolean;
}

export interface Status {
  version: string;
  mode: string;
  preset: string;
  routing: string;
  demo: boolean;
  /** Every side effect is switched off. */
  halted: boolean;
  prices_date: string;
  eur_per_usd: number;
  /** Two people must approve a destructive call. */
  two_approvers?: boolean;
  problems: string[] | null;
}

export interface Stats {
  spawned: number;
  done: number;
  failed: number;
  tokens: number;
  cost_eur: number;
  /** Some of the cost is. */
  estimated: boolean;
}

/** A snapshot holds everything; an update, what changed. */
export interface News {
  now: number;
  status?: Status | null;
  stats?: Stats | null;
  agents?: Card[] | null;
  requests?: Request[] | null;
  removed?: string[] | null;
  /** The ids of those that have changed. */
  tasks?: string[] | null;
  notices?: { kind: string; text: string }[] | null;
}

/** A board that was saved to a file. */
export interface Recording {
  /** When it was saved, or zero. */
  now: number;
  demo: boolean;
  stats: Stats;
  agents: Card[];
  requests: RequestDetail[];
  entries: Entry[];
  changes: (Change & { sid: string })[];
  configs: Config[];
}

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
