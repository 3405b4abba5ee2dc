package e2e

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"agentboard/internal/rig"
)

// Both mostly wait for the product's own time limits, so they share one of the few parallel slots.
func TestStallsHoldUpNobody(t *testing.T) {
	t.Parallel()
	var both sync.WaitGroup
	both.Go(func() { t.Run("browser", stalledBrowser) })
	both.Go(func() { t.Run("broker", stalledBroker) })
	both.Wait()
}

// openUnread opens a stream, and reads no more than the head of the reply.
func openUnread(t *testing.T, r *rig.Rig, path, headers string, status int) {
	address := strings.TrimPrefix(r.URL(), "http://")
	dialer := net.Dialer{Control: func(_, _ string, raw syscall.RawConn) error {
		return raw.Control(func(fd uintptr) { r.Must(syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 4096)) })
	}}
	conn, err := dialer.Dial("tcp", address)
	r.Must(err)
	t.Cleanup(func() { _ = conn.Close() })
	_, err = fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: %s\r\nX-Operator-Token: %s\r\n%s\r\n", path, address, rig.Token, headers)
	r.Must(err)
	resp, err := http.ReadResponse(bufio.NewReader(conn), nil) //nolint:bodyclose // closing would read it
	r.Must(err)
	equal(t, "the status of "+path, resp.StatusCode, status)
}

func stalledBrowser(t *testing.T) {
	r, flow := rig.Start(t), strings.Repeat("long", 50)
	r.Configure("flows/"+flow+".yaml", longFlow())
	r.Configure("policy.json", allowTouch)
	r.Hook("PreToolUse", touch).Expect("allow", "")
	r.Agent("POST", "/v1/decide/"+flow, fields{"state": 1})
	sockets := socketsOf(r)
	const tabs = 3
	for range tabs {
		openUnread(t, r, "/api/events", "", http.StatusOK)
		openUnread(t, r, "/events", "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n", http.StatusSwitchingProtocols)
	}

	// More news than any socket holds. A broker that waited for a reader would drop it before this ended.
	for range 50 {
		r.Agent("POST", "/v1/decide/"+flow, fields{"state": 1})
	}
	for i := range 600 {
		r.Agent("POST", "/api/v1/gate", rig.With(rig.Bash(fmt.Sprint("mkdir ", i, strings.Repeat(" '<<<<<<<<<<<<<<<<<<'", 100))), "session_id", fmt.Sprint(i)))
	}
	id := r.Ask("a", "deploy", nil)
	r.Decide(id, "allow", "")
	equal(t, "an approval", r.Poll(id), "allow")
	r.Hook("PreToolUse", touch).Expect("allow", "")
	if open := socketsOf(r) - sockets; open < 2*tabs {
		t.Errorf("the work ended only after %d streams had been dropped", 2*tabs-open)
	}
	r.Until("the streams to be dropped", func() bool { return socketsOf(r) <= sockets && !r.Broker().Connected })
}

func stalledBroker(t *testing.T) {
	r := rig.New(t)
	r.Configure("policy.json", `{"rules": [{"command": "git push", "decision": "deny"}, {"tool": "mcp__shop__look", "decision": "allow"}]}`)
	r.Serve()
	hosts := []otherHost{codexHost, crushHost, geminiHost}
	for _, h := range hosts {
		h.setUp(r)
	}
	proxy := startRaw(t, r)
	proxy.call("look", "")
	contains(t, "the server's reply", proxy.reply(), "input_required")
	request, pid := r.Ask("a", "deploy", nil), r.Broker().Pid

	// The kernel goes on accepting connections for a process that is stopped.
	r.Must(syscall.Kill(pid, syscall.SIGSTOP))
	defer func() { _ = syscall.Kill(pid, syscall.SIGCONT) }()
	_, err := syscall.Wait4(pid, nil, syscall.WUNTRACED, nil)
	r.Must(err)

	const why = "the broker does not answer"
	var all sync.WaitGroup
	all.Go(func() { r.Hook("PreToolUse", touch).Expect("ask", why) })
	all.Go(func() { r.Hook("PreToolUse", look).Expect("pass", "") })
	all.Go(func() { r.Hook("PreToolUse", rig.Bash("git push")).Expect("deny", "") })
	all.Go(func() {
		r.Hook("PreToolUse", rig.Tool("Write", fields{"file_path": "a", "content": strings.Repeat("x", 1<<20)})).Expect("ask", why)
	})
	all.Go(func() { r.Hook("PermissionRequest", touch).Expect("pass", "") })
	all.Go(func() { contains(t, "a new session's notice", r.Hook("SessionStart", nil).Output(), why) })
	for _, h := range hosts {
		all.Go(func() { expectDenial(t, h.runs(t, r, "touch one")(), why) })
	}
	for _, command := range [][]string{{"status"}, {"pending"}, {"board", "--print"}, {"doctor"}, {"serve"}} {
		all.Go(func() { contains(t, command[0], failure(t, r, command...), r.Home.Discovery()) })
	}
	proxy.call("look", "")
	contains(t, "the proxy's reply", proxy.reply(), "This call was not run")
	all.Wait()

	r.Must(syscall.Kill(pid, syscall.SIGCONT))
	equal(t, "the request", r.Poll(request), "pending")
	r.Until("the hooks' own decisions to be in the log", func() bool {
		return len(slices.DeleteFunc(r.Chain(), func(e rig.Entry) bool { return !e.Offline })) == 4+len(hosts)
	})
	equal(t, "requests, of which a hook that has given up leaves none", len(r.Pending()), 1)
}

// socketsOf counts the broker's sockets, but for those of callers that have just left.
func socketsOf(r *rig.Rig) int {
	pid := r.Broker().Pid
	fewest := r.Vitals(pid).Sockets
	for range 10 {
		time.Sleep(10 * time.Millisecond)
		fewest = min(fewest, r.Vitals(pid).Sockets)
	}
	return fewest
}
