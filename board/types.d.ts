// The shapes that the broker sends. Its times are Unix seconds.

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
