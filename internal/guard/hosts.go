package guard

// otherHostFiles are the [controlFiles] of Gemini CLI, Codex and Crush. Their
// folders are not guarded whole, since they also hold plans and worktrees.
var otherHostFiles = [][]string{
	{".gemini", "settings.json"}, {".gemini", "trusted*.json"}, {".gemini", ".env"}, {".gemini", "hooks"}, {".gemini", "extensions"},
	{".gemini", "policies"}, {".gemini", "agents"}, {".gemini", "skills"}, {".gemini", "commands"},
	{"gemini-cli", "settings.json"}, {"gemini-cli", "system-defaults.json"}, {"geminicli", "settings.json"}, {"geminicli", "system-defaults.json"},
	{".codex", "*.toml"}, {".codex", "hooks*"}, {".codex", ".env"}, {".codex", "rules"}, {".codex", "plugins"}, {".codex", "agents"}, {".codex", "skills"},
	{"etc", "codex"}, {".agents", "skills"},
	{"crush.json"}, {".crush.json"}, {"crushrc"}, {".crushrc"}, {".config", "crush"}, {".crush", "skills"},
}

// plainStarts are the first steps of control files that are not hidden.
var plainStarts = []string{managedSettings, "gemini-cli", "geminicli", "etc", "crush.json", "crushrc"}
