-- On a team's server: the joined machine that an agent or a request is on, or ''.
ALTER TABLE agents ADD COLUMN machine TEXT NOT NULL DEFAULT '';
ALTER TABLE requests ADD COLUMN machine TEXT NOT NULL DEFAULT '';
ALTER TABLE requests ADD COLUMN for_team BOOLEAN NOT NULL DEFAULT FALSE;
-- The first of two people who must approve.
ALTER TABLE requests ADD COLUMN endorsed_by TEXT NOT NULL DEFAULT '';
-- What a joined machine made of the call, as JSON. The server cannot read its files.
ALTER TABLE payloads ADD COLUMN evidence TEXT NOT NULL DEFAULT '';

CREATE TABLE machines (
    name    TEXT PRIMARY KEY,
    joined  BIGINT NOT NULL,
    seen    BIGINT NOT NULL,
    version TEXT NOT NULL,
    chain   TEXT NOT NULL -- the state of its copy, with the key that is pinned to it
);

CREATE TABLE machine_entries (
    machine TEXT NOT NULL,
    seq     BIGINT NOT NULL,
    line    TEXT NOT NULL,
    PRIMARY KEY (machine, seq)
);

-- What operators have decided, until its machine has acted on it.
CREATE TABLE orders (
    id      TEXT PRIMARY KEY,
    machine TEXT NOT NULL,
    place   BIGINT NOT NULL,
    body    TEXT NOT NULL
);
CREATE INDEX orders_by_machine ON orders (machine, place);

-- On a joined machine: what the server has yet to be told.
CREATE TABLE outbox (
    id      TEXT PRIMARY KEY,
    queued  BIGINT NOT NULL,
    version BIGINT NOT NULL,
    body    TEXT NOT NULL
);

-- In a shared database: when a caller was last waiting for a request, on any broker.
CREATE TABLE waits (
    request TEXT PRIMARY KEY,
    heard   BIGINT NOT NULL
);

-- In a shared database: the key with which its brokers sign the chain.
CREATE TABLE signing_key (
    pair TEXT NOT NULL
);
