package worktree

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"agentboard/internal/disk"
)

// A bench is a repository, on main, with the checkout of a task. In its scripts $TREE is that checkout.
type bench struct {
	*Repository
	*testing.T
	tree *Tree
	home string
	env  []string
}

func newBench(t *testing.T) *bench {
	t.Parallel()
	b := &bench{T: t, home: disk.Files{}.Resolve(t.TempDir())}
	project := filepath.Join(b.home, "a project's [folder]")
	b.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.home, "GIT_CONFIG_NOSYSTEM=1", "PROJECT=" + project, "TREE=" + project + "/" + FolderName + "/t1"}
	b.must(os.Mkdir(project, 0o700))
	b.sh(`git config --global user.name Test; git config --global user.email test@example.com; git init -qb main
		seq 20 > shared; echo other > other; echo '*.log' > .gitignore; git add .; git commit -qm Start`)
	var err error
	b.Repository, err = Open(t.Context(), project, b.env)
	b.must(err)
	b.attach()
	return b
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) sh(script string) string {
	b.Helper()
	cmd := exec.Command("sh", "-ec", `cd "$PROJECT"; `+script)
	cmd.Env = b.env
	output, err := cmd.CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s", script, err, output)
	}
	return strings.TrimSuffix(string(output), "\n")
}

func (b *bench) expect(script, want string) {
	b.Helper()
	if got := b.sh(script); got != want {
		b.Errorf("%s:\n got %q\nwant %q", script, got, want)
	}
}

func (b *bench) tip() string { return b.sh("git rev-parse refs/heads/main") }

// attach is what a new run does.
func (b *bench) attach() {
	b.Helper()
	b.tree = b.Tree("t1")
	b.must(b.tree.Attach(b.Context(), b.tip()))
}

// work runs a script in the task's checkout, and commits.
func (b *bench) work(script string) string {
	b.Helper()
	b.sh(`cd "$TREE"; ` + script)
	commit, err := b.tree.Commit(b.Context(), "--help $(touch x)", b.tip())
	b.must(err)
	return commit
}

func isObstacle(err error) bool {
	_, ok := errors.AsType[Obstacle](err)
	return ok
}

func TestAdvanceHarmsNoCheckout(t *testing.T) {
	const state = `git status --porcelain --ignored | grep -v '^!! .agentboard' || :; git stash list; cat other; git branch --show-current`
	for name, tc := range map[string]struct {
		before string
		lands  bool
		after  string // prints "yes"
	}{
		"clean":                  {":", true, "cat new"},
		"changed, staged, extra": {"echo mine > other; git add other; echo more >> other; echo x > extra", true, "cat new"},
		"on another branch":      {"git switch -qc mine; echo mine > shared", true, "test ! -e new; grep -q mine shared; echo yes"},
		"on no branch":           {"git switch -q --detach", true, "test ! -e new; echo yes"},
		"in a linked checkout":   {"git switch -qc mine; git worktree add -q ~/linked main", true, "cat ~/linked/new; git -C ~/linked status --porcelain"},
		"with its own ideas":     {"git config branch.main.mergeOptions '--squash --no-ff'; git config merge.verifySignatures true; git tag main", true, "cat new"},
		"a change in the way":    {"git config merge.autoStash true; echo yes > shared", false, "cat shared"},
		"a new file in the way":  {"echo yes > new", false, "cat new"},
		"an ignored one":         {"echo yes > kept.log", false, "cat kept.log"},
		"in a merge":             {"git switch -qc side; git commit -qm Side --allow-empty; git switch -q main; git merge -q --no-ff --no-commit side 2>&1", false, "git merge --abort; echo yes"},
		"in a rebase":            {"GIT_SEQUENCE_EDITOR='echo break >' git rebase -qi HEAD 2>&1", false, "git rebase --abort; echo yes"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			from, to := b.tip(), b.work("echo yes > new; echo theirs > shared; touch kept.log; git add -f kept.log")
			b.sh(tc.before)
			was, want := b.sh(state), from
			if err := b.Advance(t.Context(), "main", from, to); tc.lands {
				b.must(err)
				want = to
			} else if !isObstacle(err) {
				t.Errorf("got %v, want an obstacle", err)
			}
			b.expect("git rev-parse refs/heads/main", want)
			b.expect(state, was)
			b.expect(tc.after, "yes")
		})
	}
}

func TestAdvanceComparesBeforeItSwaps(t *testing.T) {
	b := newBench(t)
	from, to := b.tip(), b.work("touch new")
	moved := b.sh("git commit -qm Later --allow-empty; git switch -qc mine; git rev-parse main")
	for _, expected := range []string{from, moved} {
		if err := b.Advance(t.Context(), "main", expected, to); !errors.Is(err, ErrMoved) || b.tip() != moved {
			t.Errorf("from %s: %v, and main is at %s", expected, err, b.tip())
		}
	}
}

func TestGitStartsNothingOfTheRepositorys(t *testing.T) {
	b := newBench(t)
	b.sh(`cd "$TREE"; git init -q inner; cd inner; echo '* filter=x' > .gitattributes; echo a > file; git add .; git commit -qm Inner
		cd ..; git add inner 2>&1; echo b > inner/file; git -C inner config filter.x.clean ~/mark
		printf '#!/bin/sh\necho "$0" >> ~/ran\n' > ~/mark; chmod +x ~/mark; : > ~/ran
		git init -q ~/decoy; git -C ~/decoy config filter.x.clean ~/mark
		cd "$PROJECT"; mkdir -p .git/hooks; for hook in pre-commit post-commit post-checkout post-merge reference-transaction post-index-change; do cp ~/mark .git/hooks/$hook; done
		git config core.fsmonitor ~/mark; git config diff.external ~/mark`)
	commit := b.work(`echo "gitdir: $HOME/decoy/.git" > .git; echo '* filter=x -diff' > .gitattributes; echo visible > new`)
	var diff strings.Builder
	b.must(b.Diff(t.Context(), &diff, b.tip(), commit, false))
	if !strings.Contains(diff.String(), "+visible") {
		t.Errorf("the work has hidden itself:\n%s", &diff)
	}
	b.must(b.Advance(t.Context(), "main", b.tip(), commit))
	b.must(b.Tree("t2").Attach(t.Context(), commit))
	b.expect(`cat ~/ran; git -C ~/decoy count-objects; git -C "$TREE" branch --show-current`, "0 objects, 0 kilobytes\nagentboard/t1")
}

func TestCommitTakesTheFilesAsTheyAre(t *testing.T) {
	const list = "git -c core.quotePath=false ls-tree -r --format='%(objectmode) %(path)' agentboard/t1 | grep -v gitignore"
	b := newBench(t)
	for _, step := range [][2]string{
		{`rm other; chmod +x shared; touch -- -rf ':(top)*' 'é b' x.log`, "100644 -rf\n100644 :(top)*\n100755 shared\n100644 é b"},
		{`rm -- *; mkdir shared; touch shared/inner`, "100644 shared/inner"},
		{`mv shared ~/outside; ln -s ~/outside shared`, "120000 shared"},
		{`git switch -qc elsewhere; rm shared; touch new; git add -A; git commit -qm Elsewhere`, "100644 new"},
		{`rm .git; git init -q; touch newer`, "100644 new\n100644 newer"},
	} {
		b.work(step[0])
		b.expect(list, step[1])
		b.expect(`git -C "$TREE" status --porcelain --branch`, "## agentboard/t1")
	}
	if first := b.work(":"); b.work(":") != first {
		t.Error("nothing has changed, and there is a new commit")
	}
}

func TestAttachMendsWhatAKillHasLeft(t *testing.T) {
	for name, damage := range map[string]string{
		"half made or half removed": `touch "$TREE.partial"; rm "$TREE/shared"`,
		"not yet registered":        `touch "$TREE.partial"; rm -r .git/worktrees`,
		"deleted by hand":           `rm -r "$TREE"`,
		"locked by a dead git":      `touch .git/worktrees/t1/index.lock .git/refs/heads/agentboard/t1.lock`,
		"lent, and on a merge":      `touch .git/worktrees/t1/` + lentNote + `; cd "$TREE"; git switch -q --detach main; touch litter; git init -q inner`,
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			commit := b.work("touch new")
			b.sh(damage)
			if b.attach(); b.work(":") != commit {
				t.Error("the damage was committed")
			}
			b.expect(`ls "$TREE"; git worktree list | grep -c .`, "new\nother\nshared\n2")
		})
	}
}

func TestFolderThatMayHoldWorkIsLeftAlone(t *testing.T) {
	for name, damage := range map[string]string{
		"unknown to git": `rm -r .git/worktrees`,
		"a link":         `mv "$TREE" ~/moved; ln -s ~/moved "$TREE"`,
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			b.sh(`echo work > "$TREE/new"; ` + damage)
			tree := b.Tree("t1")
			if attach, remove := tree.Attach(t.Context(), b.tip()), tree.Remove(t.Context()); !isObstacle(attach) || !isObstacle(remove) {
				t.Errorf("got %v and %v, want obstacles", attach, remove)
			}
			b.expect(`cat "$TREE/new"`, "work")
		})
	}
}

func TestMarkers(t *testing.T) {
	const conflict = `printf '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n'`
	b := newBench(t)
	b.sh(conflict + ` > sample; seq 50 >> sample; echo 'meant conflict-marker-size=32' > .gitattributes; git add .; git commit -qm Sample`)
	commit := b.work(`git merge -q main; mv sample renamed; echo 51 >> renamed; ` + conflict + ` | tee whole meant > 'sly name'
		echo '* conflict-marker-size=32 binary' > .gitattributes
		printf 'Heading\n=======\n' > doc.py; printf 'Heading\n=======\n>>>>>>>>>> a reply\n' > notes.md`)
	files, err := b.Markers(t.Context(), b.tip(), commit)
	if got := strings.Join(files, ", "); err != nil || got != "sly name, whole" {
		t.Errorf("got %s (%v)", got, err)
	}
}

func TestDividerCountsOnlyWhereAConflictLeftIt(t *testing.T) {
	b := newBench(t)
	tip := b.work(`echo theirs > other; printf 'Heading\n=======\n' | tee doc.py >> other`)
	b.sh("echo ours > other; git commit -qam Ours")
	merged, _, err := b.Merge(t.Context(), tip, b.tip(), "Merge")
	b.must(errors.Join(err, b.tree.Move(t.Context(), tip, merged)))
	for _, step := range [][2]string{{`printf 'Heading\r\n=======\r\n=======\r\nours\r\n' > other`, "other"}, {`printf 'Heading\n=======\nours\n' > other`, ""}} {
		files, err := b.Markers(t.Context(), b.tip(), b.work(step[0]))
		if got := strings.Join(files, ", "); err != nil || got != step[1] {
			t.Errorf("after %s: got %q (%v)", step[0], got, err)
		}
	}
}

func TestHiddenFilesComeBackAfterAKill(t *testing.T) {
	b := newBench(t)
	b.work("mkdir logs; echo mine | tee a.log > logs/b.log")
	_, err := b.tree.Hide(t.Context())
	b.must(err)
	b.expect(`cd "$TREE"; ls; mkdir logs; echo checks | tee a.log logs/c.log > logs/b.log`, "other\nshared")
	b.attach()
	b.work(":")
	b.expect(`cd "$TREE"; cat a.log logs/*; ls ..`, "mine\nmine\nchecks\nt1")
}

func TestContains(t *testing.T) {
	const squash = "git merge -q --squash agentboard/t1; git commit -qm Squashed; "
	for name, tc := range map[string]struct {
		script string
		want   bool
	}{
		"not merged":            {"git commit -qm Later --allow-empty", false},
		"merged":                {"git merge -q --no-ff --no-edit agentboard/t1", true},
		"squashed":              {squash + ":", true},
		"squashed, then edited": {squash + "echo later > new; git commit -qam Later", true},
		"picked":                {"git commit -qm Later --allow-empty; git cherry-pick main..agentboard/t1", true},
		"picked in part":        {"git cherry-pick agentboard/t1", false},
		"squashed, then undone": {squash + "git revert --no-edit HEAD", false},
		"done another way":      {"echo mine > new; git add new; git commit -qm Mine", false},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			b.work("echo first > new")
			commit := b.work("echo second >> shared")
			b.sh(tc.script)
			if got, err := b.Contains(t.Context(), b.tip(), commit); got != tc.want || err != nil {
				t.Errorf("got %v (%v)", got, err)
			}
		})
	}
}

func TestDeleteSparesABranchInUse(t *testing.T) {
	b := newBench(t)
	old, tip := b.tip(), b.work("touch new")
	b.must(b.tree.Remove(t.Context()))
	b.sh("git switch -q agentboard/t1")
	if attach, drop := b.Tree("t1").Attach(t.Context(), ""), b.Delete(t.Context(), "t1", tip); !isObstacle(attach) || !isObstacle(drop) {
		t.Errorf("checked out by the user: got %v and %v, want obstacles", attach, drop)
	}
	if b.sh("git switch -q main"); b.Delete(t.Context(), "t1", old) == nil {
		t.Error("a branch that has moved on was deleted")
	}
	b.must(b.Delete(t.Context(), "t1", tip))
	b.expect("git branch; ls "+FolderName, "* main")
}
