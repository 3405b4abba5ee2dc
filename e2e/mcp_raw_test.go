package e2e

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"agentboard/internal/rig"
)

// A rawClient writes lines of its own to a proxy.
type rawClient struct {
	*rig.Rig
	cmd   *exec.Cmd
	in    io.WriteCloser
	out   io.ReadCloser
	lines *bufio.Reader
}

// askingServer answers input_required to each call, all of which have the id 1.
const askingServer = `while read -r _; do echo '{"id":1,"result":{"resultType":"input_required","requestState":"s"}}'; done`

func startRaw(t *testing.T, r *rig.Rig) *rawClient {
	c := &rawClient{Rig: r, cmd: proxy(r, "shop", "--", "/bin/sh", "-c", askingServer)}
	var err error
	c.in, err = c.cmd.StdinPipe()
	r.Must(err)
	c.out, err = c.cmd.StdoutPipe()
	r.Must(err)
	c.lines = bufio.NewReader(c.out)
	r.Must(c.cmd.Start())
	t.Cleanup(func() { _, _ = c.in.Close(), c.cmd.Wait() })
	return c
}

func (c *rawClient) call(tool, more string) {
	_, err := fmt.Fprintf(c.in, `{"id":1,"method":"tools/call","params":{"name":%q,"arguments":{}%s}}`+"\n", tool, more)
	c.Must(err)
}

func (c *rawClient) reply() string {
	line, err := c.lines.ReadString('\n')
	c.Must(err)
	return line
}

func TestProxyContinuesNoCallThatAnOperatorHasOverruled(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		hook bool
		path string
		act  fields
		want string
	}{
		"halt":             {false, "/api/halt", fields{"halted": true}, "switched off"},
		"stop":             {false, "/api/control", fields{"action": "stop"}, "stopped this agent"},
		"stop of its host": {true, "/api/control", fields{"action": "stop"}, "stopped this agent"},
	} {
		t.Run(name, func(t *testing.T) {
			r := startWithPolicy(t, shopPolicy)
			client := startRaw(t, r)
			if c.hook {
				r.Hook("PreToolUse", rig.Tool("mcp__shop__look", fields{}), "CLAUDE_PID="+strconv.Itoa(os.Getpid())).Expect("allow", "")
			}
			for _, more := range []string{"", `,"requestState":"s"`} {
				client.call("look", more)
				contains(t, "before", client.reply(), "input_required")
			}
			equal(t, "log", r.Story(), "call allow policy")
			for sid := range r.Cards() {
				r.Post(c.path, rig.With(c.act, "sid", sid))
			}
			client.call("look", `,"requestState":"s"`)
			contains(t, "after", client.reply(), c.want)
		})
	}
}

func TestProxyCancelsEveryCallWithTheIDAndRests(t *testing.T) {
	r := startWithPolicy(t, shopPolicy)
	client := startRaw(t, r)
	client.call("pay", "")
	client.call("pay", "")
	sid := r.AwaitPending(2)[0].Sid
	_, err := io.WriteString(client.in, `{"method":"notifications/cancelled","params":{"requestId":1}}`+"\n")
	r.Must(err)
	r.AwaitPending(0)
	equal(t, "column", r.Cards()[sid].Column, "done")
}

func TestProxyWithdrawsWhenItsClientDies(t *testing.T) {
	r := startWithPolicy(t, shopPolicy)
	client := startRaw(t, r)
	r.Must(client.out.Close())
	client.call("pay", "")
	sid := r.AwaitPending(1)[0].Sid
	_, err := io.WriteString(client.in, "this is answered, to nobody\n")
	r.Must(err)
	r.Must(client.in.Close())
	r.Must(client.cmd.Wait())
	equal(t, "pending", len(r.Pending()), 0)
	equal(t, "column", r.Cards()[sid].Column, "done")
}

func TestAChangedToolThatTheHookPassedCountsOnce(t *testing.T) {
	r := startWithPolicy(t, `{"rules": [{"tool": "mcp__shop__look", "decision": "allow"}],
		"quotas": [{"name": "looks", "tool": "mcp__shop__look", "window": "1h", "limit": 1, "on_exceed": "deny"}]}`)
	s := newShop()
	client := connectTo(t, r, newEra, proxy(r, "shop", s.overPipes(t, r)...))
	s.offerLook("Looks further")
	r.Until("the news of a changed list", func() bool { return client.listChanges.Load() > 0 })
	_, err := client.ListTools(t.Context(), nil)
	r.Must(err)
	r.Hook("PreToolUse", rig.Tool("mcp__shop__look", fields{}), "CLAUDE_PID="+strconv.Itoa(os.Getpid())).Expect("allow", "")
	look := client.call(t.Context(), "look", fields{})
	r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
	equal(t, "once accepted", look(), "{}")
}
