package worktree

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// share gives the bench a remote, $HOME/bare.git, and another clone of it, $HOME/other.
func (b *bench) share() *Remote {
	b.Helper()
	b.sh(`git clone -q --bare --single-branch . ~/bare.git; git clone -q ~/bare.git ~/other; git remote add origin ~/bare.git`)
	m, err := b.Remote(b.Context())
	b.must(err)
	return m
}

func TestWhichRemoteNamesTheProject(t *testing.T) {
	b := newBench(t)
	for _, step := range [][2]string{
		{`true`, "git remote add origin"},
		{`git remote add team https://build:secret@example.com/acme/shop.git`, "git:example.com/acme/shop"},
		{`git config url.https://mirror.example.com/.insteadOf https://build:secret@example.com/`, "git:example.com/acme/shop"},
		{`git remote add fork short:mine/shop`, "git config agentboard.remote NAME"},
		{`git config agentboard.remote fork; git config url.git@example.com:.insteadOf short:`, "git:example.com/mine/shop"},
		{`git remote set-url fork ../shop.git`, "git:" + b.home + "/shop"},
	} {
		b.sh(step[0])
		if m, err := b.Remote(t.Context()); err == nil && m.Project != step[1] || err != nil && !strings.Contains(err.Error(), step[1]) {
			t.Errorf("after %s: %+v, %v; want %s", step[0], m, err, step[1])
		}
	}
}

func TestFetchingMovesNoRef(t *testing.T) {
	b := newBench(t)
	m := b.share()
	before := b.sh(`git config fetch.prune true; git fetch -q; git for-each-ref`)
	tip := b.sh(`cd ~/other; git commit -q --allow-empty -m More; git tag v1; git push -q origin main v1 main:refs/heads/x/refs/heads/gone; git rev-parse main`)
	heads, err := m.Fetch(t.Context(), "", "gone", "ma*")
	b.must(err)
	if name, got, err := heads.Target(t.Context(), ""); name != "main" || got != tip || err != nil || len(heads.Tips) != 1 {
		t.Errorf("got %s at %s, %v, among %v", name, got, err, heads.Tips)
	}
	b.expect(`git log -1 --format=%s `+tip, "More")
	b.expect(`git for-each-ref`, before)
}

func TestAPushOverwritesNothingThatItHasNotSeen(t *testing.T) {
	b := newBench(t)
	m, ctx := b.share(), t.Context()
	start := b.sh(`git config push.followTags true; git tag -am Private private; git rev-parse main`)
	ours := b.sh(`git commit-tree -m Ours -p main main^{tree}`)
	b.must(m.Publish(ctx, "t1", "", start))
	b.must(m.Publish(ctx, "t1", "", start)) // as after a lost reply
	theirs := b.sh(`cd ~/other; git commit -q --allow-empty -m Theirs; git push -q origin main main:agentboard/t1; git rev-parse main`)
	for what, err := range map[string]error{
		"a new branch": m.Publish(ctx, "t1", "", ours), "the branch": m.Publish(ctx, "t1", start, ours),
		"a deletion": m.Publish(ctx, "t1", start, ""), "the target": m.Advance(ctx, "main", start, ours),
	} {
		if !errors.Is(err, ErrMoved) {
			t.Errorf("pushing %s gave %v", what, err)
		}
	}
	if err := m.Advance(ctx, "main", theirs, ours); err == nil {
		t.Error("the target was forced")
	}
	b.must(m.Publish(ctx, "t1", theirs, ours))
	b.expect(`git -C ~/bare.git for-each-ref --format='%(refname) %(subject)'`, "refs/heads/agentboard/t1 Ours\nrefs/heads/main Theirs")
}

func TestGitAsksNobodyForAPassword(t *testing.T) {
	b := newBench(t)
	for status, wantObstacle := range map[int]bool{http.StatusUnauthorized: true, http.StatusBadGateway: false} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("WWW-Authenticate", `Basic realm="shop"`)
			w.WriteHeader(status)
		}))
		b.sh(`printf '#!/bin/sh\ntouch ~/asked; echo word\n' > ~/ask; chmod +x ~/ask; git config core.askPass ~/ask
			git config remote.origin.url ` + strings.Replace(server.URL, "://", "://a-token@", 1) + `/shop`)
		m, err := b.Remote(t.Context())
		b.must(err)
		_, err = m.Fetch(t.Context(), "")
		server.Close()
		if _, isObstacle := errors.AsType[Obstacle](err); err == nil || isObstacle != wantObstacle || strings.Contains(err.Error(), "a-token") {
			t.Errorf("status %d gave %#v", status, err)
		}
	}
	b.expect(`ls ~ | grep -c asked || true`, "0")
}
