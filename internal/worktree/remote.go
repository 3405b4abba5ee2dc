package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/mask"
)

const (
	// remoteSetting, in a clone's git configuration, names the remote that the team shares.
	remoteSetting = "agentboard.remote"
	// A remote that has gone silent is given so long to list its branches, and to send or take commits.
	listLimit, transferLimit = time.Minute, 15 * time.Minute
	saidWidth                = 600
)

// A Remote is where the clones of a shared project exchange its branches. Fetching from it moves
// none of the clone's own branches, and what it has of a target is never overwritten.
type Remote struct {
	Name    string
	Project string // as every clone calls it

	repository *Repository
}

// Remote returns the one that git's configuration names, or else origin, or else the only one.
func (r *Repository) Remote(ctx context.Context) (*Remote, error) {
	chosen, _, err := r.main.holds(ctx, "config", "--get", remoteSetting)
	list, listErr := r.main.git(ctx, "remote")
	if err := cmp.Or(err, listErr); err != nil {
		return nil, err
	}
	names, m := strings.Fields(list), &Remote{Name: cmp.Or(chosen, "origin"), repository: r}
	switch {
	case len(names) == 0:
		return nil, obstacle("%s has no git remote, by which other machines would know it; run git remote add origin URL, and push a branch there", r.main.path)
	case len(names) == 1 && chosen == "":
		m.Name = names[0]
	case !slices.Contains(names, m.Name):
		return nil, obstacle("%s has no remote %.80s; name the one that the team shares: git config %s NAME", r.main.path, m.Name, remoteSetting)
	}
	address, err := m.address(ctx)
	if m.Project = backlog.SharedProject(address, r.inside); err == nil && m.Project == "" {
		err = obstacle("the address of the remote %s cannot be read; set it to one like https://example.com/team/name, or git@example.com:team/name", m.Name)
	}
	return m, err
}

// namesHost is false of an address that starts with a short name of one person's, such as gh:team/name.
var namesHost = regexp.MustCompile(`^git:[^/]*\.`)

// address returns the remote's as it is written, since url.insteadOf may lead this machine alone to a mirror.
func (m *Remote) address(ctx context.Context) (string, error) {
	at := m.repository.main
	written, _, err := at.holds(ctx, "config", "--get-all", "remote."+m.Name+".url")
	if written, _, _ = strings.Cut(written, "\n"); err != nil || namesHost.MatchString(backlog.SharedProject(written, ".")) {
		return written, err
	}
	address, err := at.git(ctx, "remote", "get-url", "--", m.Name)
	if !strings.Contains(address, ":") && !filepath.IsAbs(address) {
		address = filepath.Join(at.path, address)
	}
	return address, err
}

// Check refuses a clone in which no work could be exchanged, and tries the way to the remote.
func (m *Remote) Check(ctx context.Context) error {
	at := m.repository.main
	if shallow, err := at.git(ctx, "rev-parse", "--is-shallow-repository"); err != nil || shallow == "true" {
		return cmp.Or(err, obstacle("%s is a shallow clone, in which work cannot be merged; run git fetch --unshallow", at.path))
	}
	_, err := m.list(ctx, nil)
	return err
}

// call runs a git that talks to the remote, and can put no question to anybody.
func (m *Remote) call(ctx context.Context, limit time.Duration, args ...string) (string, error) {
	at := m.repository.main
	at.locks = nil // a credential helper may stay behind, and would keep them
	at.env = slices.Concat(at.env, []string{"GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never"})
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	output, err := at.git(bounded, args...)
	if err != nil && ctx.Err() == nil && bounded.Err() != nil {
		err = &gitError{args[0], "no answer in " + limit.String(), err}
	}
	return output, err
}

var (
	credentials = regexp.MustCompile(`://[^/\s]*@`)
	shutOut     = regexp.MustCompile(`(?i)authentication failed|could not read (username|password)|permission (to \S+ )?denied|access denied|` +
		`not allowed to push|returned error: 40[134]|repository (\S+ )?not found|host key verification failed`)
)

// saidBy returns git's words, fit for the team's board.
func saidBy(err error) string {
	said := err.Error()
	if failed, ok := errors.AsType[*gitError](err); ok {
		said = failed.said
	}
	said, _, _ = strings.Cut(credentials.ReplaceAllString(said, "://"), " error: failed to push some refs")
	return mask.Clip(strings.TrimSuffix(said, " Please make sure you have the correct access rights and the repository exists."), saidWidth)
}

// unreached tells a remote that is away, and may be back, from one that does not let this machine in.
func (m *Remote) unreached(err error) error {
	if _, ofGit := errors.AsType[*gitError](err); !ofGit {
		return err
	} else if said := saidBy(err); shutOut.MatchString(said) {
		return obstacle("the remote %s does not let git in (%s); give the worker an ssh key or a credential helper that works with no prompt", m.Name, said)
	}
	return fmt.Errorf("the remote %s cannot be reached (%s)", m.Name, saidBy(err))
}

// Heads are some of a remote's branches, at one moment.
type Heads struct {
	Tips map[string]string // of those that it has

	usual, remote string
}

// list returns the branches that are named. The empty name is the remote's default branch.
func (m *Remote) list(ctx context.Context, branches []string) (Heads, error) {
	h, args := Heads{Tips: map[string]string{}, remote: m.Name}, []string{"ls-remote", "--symref", "--", m.Name, "HEAD"}
	for _, branch := range branches {
		args = append(args, heads+branch)
	}
	output, err := m.call(ctx, listLimit, args...)
	for line := range strings.SplitSeq(output, "\n") {
		value, ref, _ := strings.Cut(line, "\t")
		alias, isAlias := strings.CutPrefix(value, "ref: "+heads)
		switch branch, isBranch := strings.CutPrefix(ref, heads); {
		case ref == "HEAD" && isAlias: // which comes before its commit
			h.usual = alias
		case ref == "HEAD" && h.usual != "" && slices.Contains(branches, ""):
			h.Tips[h.usual] = value
		case isBranch && !isAlias && slices.Contains(branches, branch): // it was taken as a pattern
			h.Tips[branch] = value
		}
	}
	return h, m.unreached(err)
}

// Fetch returns where the remote has some branches, and brings their commits here. The empty name is its default branch.
func (m *Remote) Fetch(ctx context.Context, branches ...string) (Heads, error) {
	const tries = 3 // a branch may be rewritten or deleted between the two steps
	for try := 1; ; try++ {
		h, err := m.list(ctx, branches)
		if err != nil || m.hasAll(ctx, h) {
			return h, err
		}
		args := []string{"fetch", "--quiet", "--refmap=", "--no-tags", "--no-prune", "--no-write-fetch-head", "--no-recurse-submodules", "--", m.Name}
		for branch := range h.Tips {
			args = append(args, heads+branch)
		}
		if _, err = m.call(ctx, transferLimit, args...); err == nil && m.hasAll(ctx, h) {
			return h, nil
		} else if try == tries || err != nil && !strings.Contains(err.Error(), "couldn't find remote ref") {
			return h, cmp.Or(m.unreached(err), fmt.Errorf("the branches of the remote %s keep changing", m.Name))
		}
	}
}

// hasAll is false too of a commit whose history a broken fetch has left out.
func (m *Remote) hasAll(ctx context.Context, h Heads) bool {
	args := []string{"rev-list", "--quiet", "--objects", "--missing=allow-promisor"}
	for _, tip := range h.Tips {
		args = append(args, tip)
	}
	return len(h.Tips) == 0 || m.repository.main.run(ctx, append(args, "--not", "--all")...) == nil
}

// Tip implements [Branches].
func (h Heads) Tip(_ context.Context, branch string) (string, error) { return h.Tips[branch], nil }

// Target implements [Branches]. For "" it is the remote's default branch.
func (h Heads) Target(_ context.Context, branch string) (name, tip string, _ error) {
	const fix = "or give the task another target branch"
	switch name = cmp.Or(branch, h.usual); {
	case name == "":
		return "", "", obstacle("the remote %s has no default branch with a commit; push one, %s", h.remote, fix)
	case strings.HasPrefix(name, branchPrefix):
		return "", "", obstacle("%s is a task's branch, and nothing lands there; give the task another target branch", name)
	case h.Tips[name] == "":
		return "", "", obstacle("the remote %s has no branch %s; push it, %s", h.remote, name, fix)
	}
	return name, h.Tips[name], nil
}
