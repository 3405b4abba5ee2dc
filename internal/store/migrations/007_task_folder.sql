-- Without worktrees, a task whose work has begun keeps the project's folder.

ALTER TABLE tasks ADD COLUMN holds_folder BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX folder_holders ON tasks (project) WHERE holds_folder;
