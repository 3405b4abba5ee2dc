-- When a tool was last listed or called, and when a session last had an agent; 0 until retention dates it.
ALTER TABLE pins ADD COLUMN seen BIGINT NOT NULL DEFAULT 0;
ALTER TABLE secret_readers ADD COLUMN seen BIGINT NOT NULL DEFAULT 0;
