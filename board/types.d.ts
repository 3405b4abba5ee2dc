// The shapes that the broker sends, then the page's own. The broker's times are Unix seconds with a fraction.

export type Column = "queued" | "capped" | "working" | "needs" | "review" | "done";
export type Decision = "allow" | "deny";
export type Scope = "once" | "agent" | "hour" | "project";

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
  cost_eur: number;
  /** The current action. */
  last: string;
  note: string;
  verdict: null | "ok" | "fail" | "stale";
  unit: string | null;
  profile: string | null;
  created_at: number;
  last_activity: number;
  elapsed: number;
  state: "working" | "waiting" | "idle" | "finished" | "capped";
  host: string;
  /** An absolute folder, or empty. */
  project: string;
  parent_sid: string;
  pending: number;
  /** Its oldest pending request. */
  reqId: string | null;
  /** A prompt waits in the agent's terminal. */
  in_terminal: boolean;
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
  status: "pending" | Decision | "expired" | "withdrawn" | "terminal";
  /** An operator's name, or "grant". */
  decided_by: string;
  answer_reason: string;
  /** What became of a call whose answer raced the terminal. */
  outcome: "" | "unconfirmed" | "ran" | "refused" | "unknown";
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
  problems: string[] | null;
}

export interface Stats {
  spawned: number;
  done: number;
  failed: number;
  tokens: number;
}

/** A snapshot holds everything; an update, what changed. */
export interface News {
  now: number;
  status?: Status | null;
  stats?: Stats | null;
  agents?: Card[] | null;
  requests?: Request[] | null;
  removed?: string[] | null;
  notices?: { kind: string; text: string }[] | null;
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
  link: "connecting" | "live" | "lost" | "signed-out";
  /** Why the last sign-in failed. */
  signInError: string;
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
  open: Open | null;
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
  /** What it shows, in order. */
  parts: View[];
  /** A number for its tab, with what it counts. Zero is not shown. */
  badge?(): { count: number; means: string };
  /** Runs each time that the operator goes there. */
  opened?(): void;
}

/** The node of one item in a list. */
export interface Row<T> {
  node: HTMLElement;
  update(item: T): void;
}
