package worker

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
	"unicode/utf8"

	"github.com/dustin/go-humanize"

	"agentboard/internal/backlog"
	"agentboard/internal/call"
	"agentboard/internal/describe"
	"agentboard/internal/disk"
	"agentboard/internal/mask"
	"agentboard/internal/worktree"
)

const (
	// savedLimitVariable sets another limit than savedLimit, in bytes.
	savedLimitVariable = "KANBAN_ARTIFACTS_MAX_BYTES"
	savedLimit         = 500 << 20
	savedTimes         = 5
	// The broker gets a copy of the first small files, for the board.
	uploadedFiles, uploadedBytes = 150, 32 << 20
)

// tidy puts away the worktree of a task at rest, unless that would lose something.
func (r *run) tidy(ctx context.Context) error {
	if _, err := os.Lstat(string(r.a.Task.Worktree)); err != nil && !r.a.Run.Worktree {
		return nil // it has gone with its repository
	}
	if err := r.open(ctx); err != nil {
		return err
	}
	var lost []string
	if r.tree.Attached() {
		var err error
		if lost, err = r.secure(ctx); r.remote != nil && (err == nil || errors.Is(err, errNeeded)) {
			r.shareRest(ctx)
		}
		if err != nil {
			return err
		}
	}
	err := r.tree.Remove(ctx)
	if err == nil && lost != nil {
		r.tell("Not kept, of what git ignores: %s", worktree.Few(lost))
	}
	return err
}

// errNeeded keeps the worktree of a task that is to go on.
var errNeeded = errors.New("the work is not over, and may need what git ignores there")

// secure puts what the worktree holds in a safe place, and returns the names of the rest.
func (r *run) secure(ctx context.Context) (lost []string, _ error) {
	err := r.tree.Attach(ctx, "")
	if err == nil {
		err = r.reclaim(ctx)
	}
	if err == nil {
		_, err = r.tree.Commit(ctx, r.message("Unfinished: "+r.title()), "")
	}
	if err != nil {
		return nil, err
	}
	if modules, err := r.tree.Submodules(ctx); err != nil || modules != nil {
		return nil, cmp.Or(err, fmt.Errorf("the submodule %s may hold work that is nowhere else", strings.Join(modules, ", ")))
	}
	ignored, err := r.tree.Ignored(ctx)
	if err != nil || ignored.Repositories != nil {
		return nil, cmp.Or(err, fmt.Errorf("the repository %s may hold work that is nowhere else", worktree.Few(ignored.Repositories)))
	}
	var needed error
	if r.a.Task.Status == backlog.Blocked && ignored.Own != nil {
		if needed = fmt.Errorf("%w: %s", errNeeded, worktree.Few(ignored.Own)); r.a.Run.ID == "" { // a stray, which is looked at every minute
			return nil, needed
		}
	}
	saved := map[string]bool{}
	if ignored.Files != nil {
		err = r.save(ctx, ignored.Files, saved)
	}
	return append(slices.DeleteFunc(ignored.Own, func(name string) bool { return saved[name] }), ignored.Rebuilt...), cmp.Or(err, needed)
}

// save copies the files that git ignores to the home, without their secrets, and marks those that it has saved.
func (r *run) save(ctx context.Context, names []string, saved map[string]bool) error {
	var total int64
	for _, name := range names {
		if info, err := os.Lstat(filepath.Join(r.tree.Path, name)); err == nil {
			total += info.Size()
		}
	}
	if limit := r.savedLimit(); total > limit {
		return fmt.Errorf("the files that git ignores take %s, and %s can be saved", humanize.IBytes(uint64(total)), humanize.IBytes(uint64(limit)))
	}
	folder := filepath.Join(r.Home.SavedFiles(), r.a.Task.ID, time.Now().UTC().Format("20060102T150405.000000Z"))
	uploaded, sent := 0, 0
	for _, name := range names {
		whole, err := saveFile(ctx, filepath.Join(r.tree.Path, name), filepath.Join(folder, name))
		if errors.Is(err, errSecret) {
			r.note("%s was not saved, since it may hold secrets.", name)
			continue
		} else if err != nil {
			return errors.Join(fmt.Errorf("save %s: %w", name, err), os.RemoveAll(folder))
		}
		if r.result.Saved, saved[name] = folder, true; whole == nil || r.a.Run.ID == "" || uploaded == uploadedFiles || sent+len(whole) > uploadedBytes {
			continue
		}
		if err := r.keep(ctx, backlog.SavedFile, name, whole); err != nil && !isRefusal(err) { // the folder has it
			return err
		}
		uploaded, sent = uploaded+1, sent+len(whole)
	}
	times, _ := disk.Files{}.List(filepath.Dir(folder)) // there is none if all were secret
	slices.Sort(times)
	for _, old := range times[:max(0, len(times)-savedTimes)] {
		_ = os.RemoveAll(filepath.Join(filepath.Dir(folder), old)) // or else the next time
	}
	return nil
}

func (r *run) savedLimit() int64 {
	for _, entry := range slices.Backward(r.Env) {
		if text, ok := strings.CutPrefix(entry, savedLimitVariable+"="); ok {
			if limit, err := strconv.ParseInt(text, 10, 64); err == nil && limit >= 0 {
				return limit
			}
		}
	}
	return savedLimit
}

var errSecret = errors.New("it may hold secrets")

// saveFile copies a file, with the secrets in its text masked. It returns the copy too, if the broker could keep it.
func saveFile(ctx context.Context, from, to string) (whole []byte, _ error) {
	// As if it were in a home, where more names are those of secrets.
	if name := "/home/" + filepath.Base(from); describe.HoldsSecrets(call.Path{Name: from, Alias: name}, describe.Env{Home: "/home"}) {
		return nil, errSecret
	}
	source, err := os.OpenFile(from, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return nil, err
	}
	err = disk.WriteStream(to, 0o600, func(w io.Writer) error {
		lines := bufio.NewReader(source)
		for first := true; ctx.Err() == nil; first = false {
			part, last, err := readPart(lines)
			if err != nil {
				return err
			}
			if masked := mask.Text(string(part)); masked != string(part) && !utf8.Valid(part) {
				return errSecret // masking would only break it
			} else if masked != string(part) {
				part = []byte(masked)
			}
			if _, err := w.Write(part); err != nil || last {
				if first && len(part) <= backlog.MaxFile {
					whole = part
				}
				return err
			}
		}
		return ctx.Err()
	})
	return whole, err
}

// readPart reads as much as the broker keeps, and on to the end of a line of any usual length.
func readPart(r *bufio.Reader) (part []byte, last bool, _ error) {
	part, err := io.ReadAll(io.LimitReader(r, backlog.MaxFile))
	if err != nil {
		return nil, false, err
	}
	rest, err := r.ReadSlice('\n')
	if last = errors.Is(err, io.EOF); last || errors.Is(err, bufio.ErrBufferFull) {
		err = nil
	}
	return append(part, rest...), last, err
}
