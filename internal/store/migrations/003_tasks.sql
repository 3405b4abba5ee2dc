-- A task, a run or an event is its JSON body. The other columns are copies, to search by.

CREATE TABLE tasks (
    id         TEXT PRIMARY KEY,
    project    TEXT NOT NULL,
    created    BIGINT NOT NULL,
    status     TEXT NOT NULL,
    priority   INTEGER NOT NULL,
    claimable  BOOLEAN NOT NULL,
    approved   BOOLEAN NOT NULL,
    planning   BOOLEAN NOT NULL,
    not_before BIGINT NOT NULL,
    body       TEXT NOT NULL
);
CREATE INDEX tasks_by_status ON tasks (project, status, created);
CREATE INDEX claimable_tasks ON tasks (project, status, priority DESC, created, not_before, approved, planning) WHERE claimable;
CREATE INDEX delayed_tasks ON tasks (not_before) WHERE claimable AND not_before > 0;

CREATE TABLE task_needs (
    task  TEXT NOT NULL,
    needs TEXT NOT NULL, -- after an import, there may be no such task
    PRIMARY KEY (task, needs)
);
CREATE INDEX task_dependants ON task_needs (needs);

CREATE TABLE task_runs (
    id      TEXT PRIMARY KEY,
    task    TEXT NOT NULL,
    project TEXT NOT NULL,
    started BIGINT NOT NULL,
    open    BOOLEAN NOT NULL,
    body    TEXT NOT NULL
);
CREATE INDEX runs_by_task ON task_runs (task, started);
CREATE UNIQUE INDEX open_runs ON task_runs (task) WHERE open;

CREATE TABLE task_events (
    seq     INTEGER PRIMARY KEY,
    task    TEXT NOT NULL,
    project TEXT NOT NULL,
    role    TEXT NOT NULL,
    body    TEXT NOT NULL
);
CREATE INDEX events_by_task ON task_events (task, seq);
CREATE INDEX events_by_project ON task_events (project, seq);

CREATE TABLE task_files (
    id   TEXT PRIMARY KEY,
    task TEXT NOT NULL,
    run  TEXT NOT NULL,
    role TEXT NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    size BIGINT NOT NULL,
    at   BIGINT NOT NULL,
    data BLOB NOT NULL
);
CREATE INDEX files_by_task ON task_files (task, at);

CREATE TABLE workers (
    id        TEXT PRIMARY KEY,
    hash      TEXT NOT NULL UNIQUE, -- of its token
    host      TEXT NOT NULL,
    pid       BIGINT NOT NULL,
    project   TEXT NOT NULL,
    started   BIGINT NOT NULL,
    heartbeat BIGINT NOT NULL
);
