ALTER TABLE requests ADD COLUMN needs_two BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE machines ADD COLUMN left_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE machines ADD COLUMN fork TEXT NOT NULL DEFAULT '';

-- Each version of the team's files that has been in force. The one with the highest place is.
CREATE TABLE charters (
    hash  TEXT PRIMARY KEY,
    place BIGINT NOT NULL,
    body  TEXT NOT NULL
);

-- On a joined machine: the orders that it has carried out, and the agents that the team holds.
CREATE TABLE obeyed (
    id TEXT PRIMARY KEY,
    at BIGINT NOT NULL
);
CREATE TABLE team_holds (
    sid  TEXT PRIMARY KEY,
    hold TEXT NOT NULL
);
