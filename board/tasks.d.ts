// The shapes of the task routes. internal/backlog defines each field. Times are RFC 3339 text.

export type TaskStatus = "inbox" | "ready" | "doing" | "review" | "verify" | "landing" | "blocked" | "done" | "cancelled";
export type Priority = "LOW" | "MEDIUM" | "HIGH" | "CRITICAL";

export interface Reference {
  path: string;
  kind: string;
  note?: string;
}

export interface Revision {
  iteration: number;
  from_role: string;
  at: string;
  summary: string;
  hints: string[];
  failing_criteria: string[];
}

/** In a listing, its long texts and lists are empty. */
export interface Task {
  id: string;
  project: string;
  title: string;
  goal: string;
  summary: string;
  status: TaskStatus;
  priority: Priority;
  paused: boolean;
  /** Why nothing happens to it, in the broker's sentence and in a word. */
  waiting: string | null;
  waiting_for?: string;
  blocked_reason: string | null;
  owner_role: string | null;
  created_at: string;
  updated_at: string;
  depends_on: string[];
  acceptance_criteria: string[];
  checks: { command: string; proposed: boolean }[];
  context_refs: Reference[];
  outputs: Record<string, unknown>;
  revision_requests: Revision[];
  agent_profile: string | null;
  cost_eur: number;
  target_branch: string | null;
  worktree_branch: string | null;
  worktree_path: string | null;
  commit: string | null;
  landed_commit: string | null;
  schedule: { run?: string; unmet?: string[]; not_before?: string; approved?: boolean; simulated?: boolean };
}

export interface Run {
  id: string;
  card_id: string;
  role: string;
  worker_id: string;
  attempt: number;
  claimed_at: string;
  ended_at: string | null;
  waited_ms: number;
  summary?: string;
  failure?: { category: string; reason: string };
  checks?: { command: string; passed: boolean; output: string }[];
  tokens: number;
  cost_eur: number;
  session_id?: string;
  agent_profile?: string;
  fallback_from_profile?: string;
  backend_type?: string;
  backend_target?: string;
  gate_coverage?: string;
  routing_source?: string;
  routing_reason?: string;
  prompt_version?: string;
}

export interface TaskFile {
  id: string;
  run: string;
  kind: "transcript" | "diff" | "saved";
  name: string;
  size: number;
  at: string;
}

export interface Detail {
  task: Task;
  dependants: string[];
  runs: Run[];
  files: TaskFile[];
}

export interface TaskEvent {
  seq: number;
  at: string;
  message: string;
  role?: string;
  by?: string;
}

export interface TaskList {
  tasks: Task[];
  counts: Partial<Record<TaskStatus, number>>;
  projects: string[];
}

export interface Crew {
  workers: { worker_id: string; host: string; pid: number; project: string; heartbeat_at: string }[];
  claims: Run[];
}

export interface Action {
  action: "land" | "request-changes" | "block" | "requeue" | "cancel" | "pause" | "resume";
  to?: string;
  reason?: string;
  commit?: string;
}

/** The task whose panel is open. */
export interface OpenTask {
  /** Until the first answer, it may be the start of the task's id, or the sid of one of its agents. */
  id: string;
  section: string;
  detail: Detail | null;
  events: TaskEvent[];
  error: string;
}

export interface Backlog {
  /** Null until the first answer. */
  list: TaskList | null;
  crew: Crew;
  error: string;
  /** How many are blocked or to be landed, whatever the filter. */
  standing: number;
  filter: { q: string; project: string };
  /** How many cards a column shows, if more than at first. */
  lengths: Partial<Record<TaskStatus, number>>;
  open: OpenTask | null;
}

/** One of the panel's tabs. */
export interface Section {
  node: HTMLElement;
  show(detail: Detail, open: OpenTask): void;
}

/** A part of the form. Its values are those of the routes' JSON. */
export interface Field<T> {
  node: HTMLElement;
  read(): T;
  write(value: T): void;
}
