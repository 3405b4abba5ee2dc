package demo

import "agentboard/internal/backlog"

// A chore is a task, with what the scripted agents make of it.
type chore struct {
	title, goal string
	priority    backlog.Priority
	criteria    []string // the planner's
	checks      []string // really run, so they only read
	needs       []int    // earlier chores
	paused      bool
	landed      bool // by the demo, so that something is done

	command   step       // what the worker tries first
	drafts    [][]change // what it writes in each round
	summary   string
	objection string // the reviewer's, to the first draft
	surrender string // why the worker gives up
}

type change struct{ path, content string }

const (
	notesHead = "#!/bin/sh\n# Keeps short notes in one text file.\nfile=${NOTES_FILE:-notes.txt}\n\ncase $1 in\n" +
		"add) shift; echo \"$*\" >>\"$file\" ;;\nlist) cat -n \"$file\" ;;\n"
	usageHead = "# Using notes\n\n| Command | Effect |\n|---|---|\n| `notes add TEXT` | Adds a note |\n| `notes list` | Shows them all |\n"
)

// repository is the first commit of the project that the chores belong to.
var repository = []change{
	{"bin/notes", notesHead + "*) echo \"usage: notes add TEXT | list\" >&2; exit 2 ;;\nesac\n"},
	{"docs/usage.md", usageHead},
	{".gitignore", "/out/\n"},
}

var chores = []chore{
	{
		title: "Add a --version flag", goal: "Bug reports should be able to say which release they are about.", landed: true,
		criteria: []string{"notes --version prints the name and the version", "The usage line names the flag"},
		checks:   []string{"sh bin/notes --version | grep 'notes 0.9'"},
		command:  bash("git log --oneline -5", "Read the history"),
		drafts: [][]change{{
			{"bin/notes", notesHead + "--version) echo \"notes 0.9\" ;;\n*) echo \"usage: notes add TEXT | list | --version\" >&2; exit 2 ;;\nesac\n"},
			{"out/report.txt", "Simulated report\n\n--version prints: notes 0.9\n"},
		}},
		summary: "Added --version, and named it in the usage line.",
	},
	{
		title: "Document the flag and NOTES_FILE", goal: "The manual lacks --version, and does not say where the notes are kept.", needs: []int{0},
		criteria: []string{"docs/usage.md lists --version", "It says what NOTES_FILE does, and its default"},
		checks:   []string{"grep -n -e --version docs/usage.md"},
		command:  bash("cat bin/notes", "See what the program does"),
		drafts: [][]change{
			{{"docs/usage.md", usageHead + "| `notes --version` | Shows the release |\n"}},
			{
				{"docs/usage.md", usageHead + "| `notes --version` | Shows the release |\n\nSee [storage](storage.md) for where the notes are kept.\n"},
				{"docs/storage.md", "# Storage\n\nNotes are lines of `notes.txt` in the current folder.\nSet `NOTES_FILE` to keep them elsewhere:\n\n    export NOTES_FILE=~/notes.txt\n"},
			},
		},
		summary: "Listed --version in the manual, and added a page on storage.", objection: "The manual still does not mention NOTES_FILE.",
	},
	{
		title: "Search the notes", goal: "Find the notes that hold a word, in any letter case.", priority: backlog.High,
		criteria: []string{"notes-search WORD prints each matching note with its number"},
		checks:   []string{"sh -n bin/notes-search"},
		command:  bash("curl -sS https://example.com/sample-notes.txt", "Fetch sample notes to test with"),
		drafts:   [][]change{{{"bin/notes-search", "#!/bin/sh\ngrep -in -e \"$1\" \"${NOTES_FILE:-notes.txt}\"\n"}}},
		summary:  "Added notes-search.",
	},
	{
		title: "Sync notes between machines", goal: "A note that is added on one machine should show on the others.",
		criteria:  []string{"A note reaches a second machine within a minute"},
		command:   grep("sync"),
		surrender: "The goal names no server. Say whether to sync through git or over SSH",
	},
	{title: "Write the release notes for 1.0", goal: "List what has changed since 0.9.", needs: []int{1, 2}},
	{title: "Colour the list in a terminal", priority: backlog.Low, paused: true},
}
