-- What tool.risk made of a request's call, as JSON.
ALTER TABLE requests ADD COLUMN risk TEXT NOT NULL DEFAULT 'null';
