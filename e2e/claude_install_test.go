//go:build e2e

package e2e

import (
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"agentboard/internal/fakeapi"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
	"agentboard/internal/wire"
)

const pluginID = "agent-board@agent-board"

func distFile(t *testing.T, name string) string {
	dist := filepath.Join(reference.Root(t), "dist")
	rig.Need(t, filepath.Join(dist, "marketplace/bin", runtime.GOOS+"-"+runtime.GOARCH, "agentboard"))
	return filepath.Join(dist, name)
}

func (c *claude) manage(args ...string) {
	c.t.Helper()
	cmd := exec.Command(c.path, append([]string{"plugin"}, args...)...)
	cmd.Dir, cmd.Env = c.Project, c.env
	if output, err := cmd.CombinedOutput(); err != nil {
		c.t.Fatalf("claude plugin %s: %v\n%s", args[0], err, output)
	}
}

func (c *claude) install(source string) {
	c.plugin = ""
	c.manage("marketplace", "add", source)
	c.manage("install", pluginID)
}

// gatesAWrite needs a script whose one call writes new.txt.
func (c *claude) gatesAWrite(whileWaiting func()) {
	c.t.Helper()
	c.Pending()
	wait := c.headless("acceptEdits")
	id := c.AwaitPending(1)[0].ID
	whileWaiting()
	equal(c.t, "written before the approval", c.exists("new.txt"), false)
	c.Decide(id, "allow", "")
	wait()
	equal(c.t, "written", c.exists("new.txt"), true)
}

func TestClaudeInstallsARelease(t *testing.T) {
	t.Run("marketplace", func(t *testing.T) {
		r := rig.Start(t)
		unpacked := filepath.Join(r.UserHome, "a download")
		r.Must(os.Mkdir(unpacked, 0o700))
		r.Must(exec.Command("tar", "-xzf", distFile(t, "agent-board-marketplace-"+wire.Version+".tar.gz"), "-C", unpacked).Run())
		c := newClaude(t, r, doing(writes(r, "new.txt")))
		c.manage("validate", "--strict", unpacked+"/marketplace")
		c.install(unpacked + "/marketplace")
		c.gatesAWrite(func() {})
		c.manage("uninstall", pluginID)
	})
	t.Run("zip", func(t *testing.T) {
		r := rig.Start(t)
		c := newClaude(t, r, doing(writes(r, "new.txt")))
		c.plugin = distFile(t, "agent-board-plugin-"+wire.Version+"-"+runtime.GOOS+"-"+runtime.GOARCH+".zip")
		c.gatesAWrite(func() {})
	})
}

// serveSource serves a repository of the sources as they are now, and returns
// its folder and its URL.
func serveSource(t *testing.T, r *rig.Rig) (dir, url string) {
	dir = filepath.Join(t.TempDir(), "agentboard.git")
	git(r, filepath.Dir(dir), "init", dir)
	git(r, reference.Root(t), "--git-dir", dir+"/.git", "--work-tree", ".", "add", ".")
	git(r, dir, "commit", "-m", "first")
	git(r, dir, "checkout", ".")
	server := httptest.NewServer(&cgi.Handler{
		Path: rig.Need(t, "git"), Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + filepath.Dir(dir), "GIT_HTTP_EXPORT_ALL=1"},
	})
	t.Cleanup(server.Close)
	return dir, server.URL + "/agentboard.git"
}

// withGo gives Claude Code this machine's Go and its caches, and no way to download.
func (c *claude) withGo() {
	output, err := exec.Command("go", "env", "GOROOT", "GOCACHE", "GOMODCACHE").Output()
	c.Must(err)
	paths := strings.Split(string(output), "\n")
	c.env = append(c.env, "PATH="+paths[0]+"/bin:/usr/bin:/bin", "GOCACHE="+paths[1], "GOMODCACHE="+paths[2], "GOPROXY=off")
}

func (c *claude) awaitBuild(version string) {
	c.t.Helper()
	for range 5 { // a cold build takes longer than anything else here
		if c.Within(func() bool {
			built, _ := filepath.Glob(c.UserHome + "/.claude/plugins/data/*/" + version + "/bin/agentboard")
			return len(built) == 1
		}) {
			return
		}
	}
	c.t.Fatal("the plugin did not build itself")
}

func TestClaudeInstallsFromGitAndUpgrades(t *testing.T) {
	r := rig.Start(t)
	r.Kill() // its token stays valid, and the plugin starts a broker of its own
	source, url := serveSource(t, r)
	c := newClaude(t, r, doing(writes(r, "new.txt")))
	c.withGo()
	c.install(url)

	c.headless("acceptEdits")()
	equal(t, "written while it was being built", c.exists("new.txt"), false)
	c.awaitBuild(wire.Version)
	idle := *c
	idle.prompt = "nothing to do"
	idle.headless("default")()

	c.gatesAWrite(func() {
		const next = "99.0.0"
		for _, file := range []string{".claude-plugin/plugin.json", "hooks/launch", "internal/wire/wire.go"} {
			content, err := os.ReadFile(filepath.Join(source, file))
			r.Must(err)
			r.Write(filepath.Join(source, file), strings.ReplaceAll(string(content), wire.Version, next))
		}
		git(r, source, "commit", "-am", "next")
		c.manage("marketplace", "update", "agent-board")
		c.manage("update", pluginID)
		idle.headless("default")()
		c.awaitBuild(next)
		idle.headless("default")()
		equal(t, "the broker's version", r.Broker().Version, next)
	})
	contains(t, "log", r.Story(), "call ask preset, decision allow operator")
}

func TestClaudeRunsSetupUnderTheGate(t *testing.T) {
	r := rig.Start(t)
	c := newClaude(t, r, doing(
		fakeapi.Use{Tool: "Bash", Input: fields{"command": "agentboard setup --dry-run"}},
		fakeapi.Use{Tool: "Bash", Input: fields{"command": "agentboard setup --template legal --yes"}},
		fakeapi.Use{Tool: "Bash", Input: fields{"command": "agentboard validate"}},
		fakeapi.Use{Tool: "Bash", Input: fields{"command": "agentboard doctor"}},
	))
	term := c.interactive("acceptEdits")
	term.submit("/setup " + mainKey)
	request := r.AwaitPending(1)[0]
	c.expectTold(mainKey, 0, "Nothing was changed")
	contains(t, "prompt", c.api.Prompt(mainKey), "The agentboard program is "+r.Bin)
	equal(t, "written before the approval", c.exists(".agentboard"), false)
	r.Decide(request.ID, "allow", "")
	c.expectTold(mainKey, 2, "OK")
	c.expectTold(mainKey, 3, "they reached the broker from this session")
	equal(t, "what doctor finds afterwards", diagnose(r).troubles(), "project warning")
}

func TestClaudeKeepsThePluginsAuditorReadOnly(t *testing.T) {
	r := rig.Start(t)
	const key = "SURVEY"
	scripts := doing(fakeapi.Use{Tool: "Agent", Input: fields{"description": "Survey", "prompt": key, "subagent_type": "agent-board:auditor", "run_in_background": false}})
	scripts[key] = fakeapi.Script{{{Tool: "Bash", Input: fields{"command": "touch new.txt"}}}}
	c := newClaude(t, r, scripts)
	c.headless("acceptEdits")()
	c.expectTold(key, 0, "read-only")
	contains(t, "the skills on offer", c.api.Prompt(mainKey), "board-workflow")
}
