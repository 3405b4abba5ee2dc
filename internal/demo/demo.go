// Package demo plays scripted agents against a real broker. They speak to it as
// Claude Code's hooks do, write made-up usage to transcripts of their own, and
// run nothing. Three made-up deployments give the capital views a past, and a
// scripted backend answers the real flows.
//
// One project is a real git repository, whose tasks a real worker takes on. Only
// their agents are scripted, and that script is reached through [Stage.Work] alone.
package demo

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"agentboard/internal/home"
)

// A Stage is the demo's own home, and the projects that its agents work on.
type Stage struct {
	Home    home.Dir
	root    string
	backend net.Listener
}

// Set creates a stage in an empty folder.
func Set(root string) (Stage, error) {
	root, err := filepath.EvalSymlinks(root) // as the broker names projects
	if err != nil {
		return Stage{}, err
	}
	backend, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return Stage{}, err
	}
	s := Stage{home.Dir(filepath.Join(root, "home")), root, backend}
	chains := filepath.Join(root, "chains")
	config, _ := json.Marshal(fields{ // only strings and numbers
		"approval_routing": "board", "gate_timeout_seconds": 1800, "wip_limit": 5, "chains_dir": chains, "tasks": fields{"wip": 3},
		"backends": fields{"scripted": fields{"url": "http://" + backend.Addr().String()}},
	})
	err = appendTo(filepath.Join(string(s.Home), "config.json"), string(config))
	for _, d := range deployments {
		err = errors.Join(err, appendTo(filepath.Join(chains, d.name+".log"), d.past(time.Now())))
	}
	for name, content := range scenery {
		err = errors.Join(err, appendTo(filepath.Join(root, name), content))
	}
	for _, sc := range scripts {
		err = errors.Join(err, appendTo(filepath.Join(s.project(sc), ".git", "HEAD"), "ref: refs/heads/"+sc.branch+"\n"))
	}
	return s, err
}

func (s Stage) project(sc script) string { return filepath.Join(s.root, "projects", sc.project) }

func appendTo(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}

// Play runs the scripts over and over, until ctx ends.
func (s Stage) Play(ctx context.Context, pace time.Duration) {
	var sessions sync.WaitGroup
	for _, sc := range scripts {
		sessions.Go(func() {
			for ctx.Err() == nil {
				a := actor{ctx: ctx, home: s.Home, pace: pace, project: s.project(sc), session: "demo-" + newID()}
				a.transcript = filepath.Join(s.root, "transcripts", a.session+".jsonl")
				a.playSession(sc)
				a.rest(20)
			}
		})
	}
	sessions.Wait()
}

func newID() string { return strings.ToLower(rand.Text()[:8]) }
