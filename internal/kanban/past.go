package kanban

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/call"
	"agentboard/internal/describe"
)

func (b *Board) readEvents() {
	name := path.Join(b.dir, "events.log")
	text, err := readText(b.files, name, maxLog)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		b.skip(name, "%v", err)
	}
	var number int64
	var broken []int64
	strays := map[string]int{}
	for line := range bytes.Lines(text) {
		number++
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		e, ok := parseEvent(line)
		if !ok {
			broken = append(broken, number)
			continue
		}
		b.Events++
		if e.Seq = number; b.byID[e.Task] == nil {
			strays[e.Task]++
		} else {
			b.byID[e.Task].Events = append(b.byID[e.Task].Events, e)
		}
	}
	if len(broken) > 0 {
		b.skip(name, "lines that are no events: %d, of which the first is line %d", len(broken), broken[0])
	}
	for _, id := range slices.Sorted(maps.Keys(strays)) {
		b.skip(name, "events of %.80q, which has no readable card: %d", id, strays[id])
	}
}

// parseEvent reads JSON, or the time, id and message with tabs between them that old boards have.
func parseEvent(line []byte) (e backlog.Event, ok bool) {
	var err error
	if line = bytes.TrimLeft(bytes.TrimSuffix(line, []byte("\n")), " \t\uFEFF"); bytes.HasPrefix(line, []byte("{")) {
		err = json.Unmarshal(line, &e)
	} else if parts := strings.SplitN(string(line), "\t", 3); len(parts) == 3 {
		e.Task, e.Message = parts[1], parts[2]
		e.At, err = time.Parse(time.RFC3339, parts[0])
	}
	e.At = e.At.UTC()
	return e, err == nil && e.Task != "" && isTime(e.At)
}

// A runFile is a claim, or the envelope of a result.
type runFile struct {
	Task      string           `json:"card_id"`
	ID        string           `json:"claim_id"`
	Worker    string           `json:"worker_id"`
	Role      backlog.Role     `json:"role"`
	Attempt   int              `json:"attempt"`
	RetryOf   string           `json:"retry_of_claim_id"`
	Claimed   time.Time        `json:"claimed_at"`
	Heartbeat time.Time        `json:"heartbeat_at"`
	Expires   time.Time        `json:"lease_expires_at"`
	Started   time.Time        `json:"started_at"`
	Finished  time.Time        `json:"finished_at"`
	Reason    string           `json:"failure_reason"`
	Category  backlog.Category `json:"failure_category"`
	Result    struct {
		Summary string `json:"summary"`
	} `json:"agent_result"`
}

func (f runFile) run() *backlog.Run {
	run := &backlog.Run{
		ID: f.ID, Task: f.Task, Role: f.Role, Worker: f.Worker, Attempt: f.Attempt, RetryOf: f.RetryOf, Summary: f.Result.Summary,
		Started: cmp.Or(f.Claimed, f.Started), Heartbeat: f.Heartbeat, Expires: f.Expires,
	}
	if !f.Finished.IsZero() {
		// The old board never acted on a result that is still there, and so neither does this one.
		run.Ended, run.Reported, run.Orphaned = &f.Finished, true, true
	}
	if f.Reason != "" {
		run.Failure = &backlog.Failure{Category: cmp.Or(f.Category, backlog.Infrastructure), Reason: f.Reason}
	}
	return run
}

func (b *Board) readRuntime() {
	b.readRuns("runtime/claims")
	b.readRuns("runtime/results")
	b.readRuns("runtime/results/orphans")
}

func (b *Board) readRuns(dir string) {
	for _, entry := range b.list(path.Join(b.dir, dir)) {
		name := path.Join(b.dir, dir, entry.Name())
		if path.Ext(name) != ".json" {
			continue
		}
		var f runFile
		text, err := readText(b.files, name, maxText)
		if err == nil {
			err = json.Unmarshal(text, &f)
		}
		if err == nil {
			_, err = json.Marshal(f) // it reads offsets that it does not write
		}
		if err != nil {
			b.skip(name, "%.300s", err.Error())
			continue
		}
		if r := b.byID[f.Task]; r == nil {
			b.skip(name, "it has no readable card")
		} else { // a result replaces its claim
			r.Runs = append(slices.DeleteFunc(r.Runs, func(run *backlog.Run) bool { return run.ID == f.ID }), f.run())
		}
	}
}

// rawName matches a transcript or a folder of saved files.
var rawName = regexp.MustCompile(`^([a-z]+)-(\d{8}T\d{6})(\d{6})Z(\.md)?$`)

func (b *Board) readRaw() {
	raw := path.Join(path.Dir(b.dir), "raw")
	for _, folder := range b.list(raw) {
		dir, r := path.Join(raw, folder.Name()), b.byID[folder.Name()]
		if r == nil || !folder.IsDir() {
			b.skip(dir, "it is not the folder of a readable card")
			continue
		}
		for _, entry := range b.list(dir) {
			b.readRawEntry(r, path.Join(dir, entry.Name()), entry)
		}
	}
}

func (b *Board) readRawEntry(r *backlog.Record, name string, entry fs.DirEntry) {
	var at time.Time
	parts := rawName.FindStringSubmatch(entry.Name())
	if parts != nil {
		at, _ = time.Parse("20060102T150405.000000", parts[2]+"."+parts[3])
	}
	f := backlog.File{Task: r.Task.ID, Run: strings.TrimSuffix(entry.Name(), ".md"), At: at}
	switch {
	case !at.IsZero() && parts[4] != "":
		f.Kind, f.Role, f.Name = backlog.Transcript, backlog.Role(parts[1]), entry.Name()
		b.attach(r, f, name, entry)
	case !at.IsZero() && parts[1] == "artifacts" && entry.IsDir():
		_ = fs.WalkDir(b.files, name, func(inner string, entry fs.DirEntry, err error) error { // the function never fails
			if f.Kind, f.Name = backlog.SavedFile, strings.TrimPrefix(inner, name+"/"); err != nil {
				b.skip(inner, "%v", err)
			} else if !entry.IsDir() {
				b.attach(r, f, inner, entry)
			}
			return nil
		})
	default:
		b.skip(name, "it is neither a transcript nor a folder of saved files")
	}
}

func (b *Board) attach(r *backlog.Record, f backlog.File, name string, entry fs.DirEntry) {
	info, err := entry.Info()
	if err == nil {
		err = isPlain(info, backlog.MaxFile)
	}
	switch {
	case err != nil:
		b.skip(name, "%v", err)
	case describe.HoldsSecrets(call.Path{Name: "/home/user/" + f.Name}, describe.Env{Home: "/home/user"}): // as if in a home, which has the most
		b.skip(name, "by its name it holds secrets")
	default:
		f.ID, f.Size = name, info.Size()
		r.Files = append(r.Files, &f)
	}
}

// Worktrees returns the folders in which the old board still has cards checked out.
func (b *Board) Worktrees() (dirs []string) {
	worktrees := path.Join(path.Dir(b.dir), "worktrees")
	for _, entry := range b.list(worktrees) {
		if b.byID[entry.Name()] != nil {
			dirs = append(dirs, path.Join(worktrees, entry.Name()))
		}
	}
	return dirs
}

// Daemon returns the process that holds the lock of the board in a folder, alive or not.
func Daemon(files fs.FS, dir string) (pid int, _ error) {
	text, err := readText(files, path.Join(dir, Lock), maxText)
	if err != nil {
		return 0, err
	}
	var lock struct{ Pid int32 }
	if json.Unmarshal(text, &lock) != nil || lock.Pid <= 0 {
		return 0, errors.New("it names no process")
	}
	return int(lock.Pid), nil
}
