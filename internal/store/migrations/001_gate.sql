-- Times are Unix microseconds and money is billionths of a euro. The triggers are
-- in a file of this name for each kind of database.

CREATE TABLE agents (
    sid            TEXT PRIMARY KEY,
    id             BIGINT NOT NULL UNIQUE,
    host           TEXT NOT NULL,
    parent_sid     TEXT NOT NULL,
    parent_id      TEXT NOT NULL,
    created        BIGINT NOT NULL,
    pid            BIGINT NOT NULL,
    transcript     TEXT NOT NULL,
    project        TEXT NOT NULL,
    branch         TEXT NOT NULL,
    workflow       TEXT NOT NULL,
    kind           TEXT NOT NULL,
    unit           TEXT NOT NULL,
    profile        TEXT NOT NULL,
    model          TEXT NOT NULL,
    job            TEXT NOT NULL,
    state          TEXT NOT NULL,
    verdict        TEXT NOT NULL,
    own            BOOLEAN NOT NULL,
    admitted       BOOLEAN NOT NULL,
    delegating     BOOLEAN NOT NULL,
    hold           TEXT NOT NULL,
    held_by        TEXT NOT NULL,
    in_terminal    BOOLEAN NOT NULL,
    capped         BOOLEAN NOT NULL,
    refused        BOOLEAN NOT NULL,
    unreviewed     BIGINT NOT NULL,
    review_note    TEXT NOT NULL,
    action         TEXT NOT NULL,
    turn_started   BIGINT NOT NULL,
    last_activity  BIGINT NOT NULL
);
-- A query uses a partial index only if it spells the condition out.
CREATE INDEX agents_by_parent ON agents (parent_sid);
CREATE INDEX working_agents ON agents (admitted, id) WHERE state = 'working';
CREATE INDEX live_agents ON agents (pid) WHERE state <> 'finished';
CREATE INDEX resting_agents ON agents (last_activity) WHERE state <> 'working';
CREATE INDEX unreviewed_agents ON agents (id) WHERE unreviewed > 0;

-- Apart from agents, whose row is rewritten on every call.
CREATE TABLE usage (
    sid               TEXT PRIMARY KEY,
    read_to           BIGINT NOT NULL,
    turn              BIGINT NOT NULL,
    total             BIGINT NOT NULL,
    tokens            TEXT NOT NULL,
    cost              BIGINT NOT NULL,
    foundational_cost BIGINT NOT NULL,
    estimated         BOOLEAN NOT NULL,
    simulated         BIGINT NOT NULL
);

-- One row of totals, which every update of the board carries. Triggers keep it,
-- so that reading it costs the same however many agents there have been.
CREATE TABLE totals (
    spawned BIGINT NOT NULL,
    done    BIGINT NOT NULL,
    failed  BIGINT NOT NULL,
    tokens  BIGINT NOT NULL,
    cost    BIGINT NOT NULL,
    estimates BIGINT NOT NULL -- agents whose cost is one
);
INSERT INTO totals VALUES (0, 0, 0, 0, 0, 0);

-- Each response of a model, so that one that is in two transcripts counts once.
CREATE TABLE responses (
    id     TEXT PRIMARY KEY,
    sid    TEXT NOT NULL,
    tokens TEXT NOT NULL,
    cost   BIGINT NOT NULL
);

-- What agents have changed and nobody has reviewed.
CREATE TABLE changes (
    sid    TEXT NOT NULL,
    at     BIGINT NOT NULL,
    path   TEXT NOT NULL,
    action TEXT NOT NULL,
    cause  TEXT NOT NULL,
    diff   TEXT NOT NULL
);
CREATE INDEX changes_by_agent ON changes (sid, at);

CREATE TABLE requests (
    id             TEXT PRIMARY KEY,
    sid            TEXT NOT NULL,
    ticket         TEXT NOT NULL,
    call_id        TEXT NOT NULL,
    tool           TEXT NOT NULL,
    payload_hash   TEXT NOT NULL,
    summary        TEXT NOT NULL,
    detail         TEXT NOT NULL,
    note           TEXT NOT NULL,
    reason         TEXT NOT NULL,
    effects        INTEGER NOT NULL,
    destructive    BOOLEAN NOT NULL,
    cwd            TEXT NOT NULL,
    origin         TEXT NOT NULL,
    offer          TEXT NOT NULL,
    races_terminal BOOLEAN NOT NULL,
    prompted       BOOLEAN NOT NULL,
    open           BOOLEAN NOT NULL,
    status         TEXT NOT NULL,
    decided_by     TEXT NOT NULL,
    answer_reason  TEXT NOT NULL,
    outcome        TEXT NOT NULL,
    created        BIGINT NOT NULL,
    expires        BIGINT NOT NULL,
    settled        BIGINT NOT NULL,
    used           BIGINT NOT NULL
);
CREATE INDEX requests_by_agent ON requests (sid, ticket);
CREATE INDEX open_requests ON requests (sid) WHERE open;
CREATE INDEX requests_by_settled ON requests (settled, created);

-- Apart from requests, so that changing one does not rewrite a large payload.
CREATE TABLE payloads (
    request_id TEXT PRIMARY KEY,
    body       TEXT NOT NULL
);

CREATE TABLE audit (
    seq     INTEGER PRIMARY KEY,
    hash    TEXT NOT NULL,
    sid     TEXT NOT NULL,
    notable BOOLEAN NOT NULL,
    line    TEXT NOT NULL
);
CREATE INDEX audit_by_agent ON audit (sid, seq);
CREATE INDEX notable_entries ON audit (seq) WHERE notable;

-- Spool files that are in the chain but may not have been deleted yet.
CREATE TABLE ingested (
    name TEXT PRIMARY KEY
);

CREATE TABLE spending (
    bucket  TEXT NOT NULL,
    at      BIGINT NOT NULL,
    amount  BIGINT NOT NULL,
    request TEXT NOT NULL,
    counted BOOLEAN NOT NULL
);
CREATE INDEX spending_by_bucket ON spending (bucket, at, counted, amount);
CREATE INDEX spending_by_request ON spending (request) WHERE request <> '';

-- The sum of what counts in each bucket of spending, so that a check does not add
-- up a whole window. An amount's halves are summed apart, and so cannot overflow.
CREATE TABLE buckets (
    bucket TEXT PRIMARY KEY,
    high   BIGINT NOT NULL,
    low    BIGINT NOT NULL
);

CREATE TABLE raises (
    bucket  TEXT NOT NULL,
    amount  BIGINT NOT NULL,
    expires BIGINT NOT NULL
);

CREATE TABLE switches (
    name TEXT PRIMARY KEY
);

CREATE TABLE credentials (
    hash    TEXT PRIMARY KEY,
    name    TEXT NOT NULL,
    expires BIGINT NOT NULL
);

CREATE TABLE grants (
    id       TEXT PRIMARY KEY,
    project  TEXT NOT NULL,
    scope    TEXT NOT NULL,
    sid      TEXT NOT NULL,
    rule     TEXT NOT NULL,
    text     TEXT NOT NULL,
    operator TEXT NOT NULL,
    created  BIGINT NOT NULL,
    expires  BIGINT NOT NULL
);
CREATE INDEX grants_by_project ON grants (project, sid);

CREATE TABLE secret_readers (
    session TEXT PRIMARY KEY
);

CREATE TABLE trusts (
    project  TEXT PRIMARY KEY,
    folder   TEXT NOT NULL,
    hash     TEXT NOT NULL,
    files    TEXT NOT NULL,
    operator TEXT NOT NULL,
    created  BIGINT NOT NULL
);

-- What clients were told, by their session and idempotency key.
CREATE TABLE answers (
    id           TEXT PRIMARY KEY,
    payload_hash TEXT NOT NULL,
    created      BIGINT NOT NULL,
    request      TEXT NOT NULL,
    verdict      INTEGER NOT NULL,
    reason       TEXT NOT NULL,
    given        BIGINT NOT NULL,
    caller       TEXT NOT NULL
);
CREATE INDEX answers_by_age ON answers (created);

CREATE TABLE pins (
    tool     TEXT PRIMARY KEY,
    accepted TEXT NOT NULL,
    flagged  TEXT NOT NULL
);

-- Spending that waits for its usage entry.
CREATE TABLE accruals (
    id        TEXT PRIMARY KEY,
    sid       TEXT NOT NULL,
    model     TEXT NOT NULL,
    class     TEXT NOT NULL,
    since     BIGINT NOT NULL,
    tokens    BIGINT NOT NULL,
    cost      BIGINT NOT NULL,
    estimated BIGINT NOT NULL,
    tasks     BIGINT NOT NULL
);

-- The entries of the chain that are checkpoints. An archive ends at one.
CREATE TABLE checkpoints (
    seq INTEGER PRIMARY KEY
);

-- Retention has dropped agents, with their responses, from before this time.
CREATE TABLE forgotten (
    up_to BIGINT NOT NULL
);
INSERT INTO forgotten VALUES (0);
CREATE INDEX responses_by_agent ON responses (sid);

-- The user's files, as the chain last recorded them.
CREATE TABLE rule_files (
    name TEXT PRIMARY KEY,
    hash TEXT NOT NULL
);
