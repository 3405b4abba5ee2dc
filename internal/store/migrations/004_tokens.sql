-- Named tokens. A revoked one is deleted; the chain remembers it.
CREATE TABLE tokens (
    id      TEXT PRIMARY KEY,
    hash    TEXT NOT NULL UNIQUE,
    name    TEXT NOT NULL,
    kind    TEXT NOT NULL,
    role    TEXT NOT NULL,
    units   TEXT NOT NULL,
    issuer  TEXT NOT NULL,
    created BIGINT NOT NULL,
    expires BIGINT NOT NULL -- 0 for never
);

-- In the three tables below, token is the id of the named token whose rights the
-- row borrows. It is empty for the administrator's.
ALTER TABLE credentials ADD COLUMN token TEXT NOT NULL DEFAULT '';

CREATE TABLE codes (
    hash    TEXT PRIMARY KEY,
    origin  TEXT NOT NULL,
    token   TEXT NOT NULL,
    expires BIGINT NOT NULL
);

CREATE TABLE enlistments (
    worker TEXT PRIMARY KEY,
    token  TEXT NOT NULL
);
