package e2e

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"agentboard/internal/apiclient"
	"agentboard/internal/pgtest"
	"agentboard/internal/rig"
	"agentboard/internal/server"
)

// writeCertificate makes one for loopback, which is its own authority.
func writeCertificate(r *rig.Rig, certFile, keyFile string) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	r.Must(err)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true}
	cert, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	r.Must(err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	r.Must(err)
	r.Write(certFile, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})))
	r.Write(keyFile, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})))
}

func TestCommandsAndProxyWorkOverTLS(t *testing.T) {
	t.Parallel()
	r, laptop := rig.New(t), rig.New(t)
	cert, key := filepath.Join(r.Project, "cert.pem"), filepath.Join(r.Project, "key.pem")
	writeCertificate(r, cert, key)
	r.Serve(asTeam, "AGENT_BOARD_TLS_CERT="+cert, "AGENT_BOARD_TLS_KEY="+key)
	person, agent := "AGENT_BOARD_OP_TOKEN="+issue(t, r, "on-call", "operator"), "AGENT_BOARD_TOKEN="+issue(t, r, "laptop", "agent")
	laptop.Env = append(laptop.Env, "AGENT_BOARD_BROKER="+r.URL(), "AGENT_BOARD_CA_FILE="+cert)
	run := func(variable string, args ...string) string {
		cmd := laptop.Command(args...)
		cmd.Env = append(cmd.Env, person, variable)
		output, _ := cmd.CombinedOutput() // the output says
		return string(output)
	}

	cmd := proxy(laptop, "shop", append([]string{"--broker", r.URL(), "--"}, newShop().overPipes(t, laptop)...)...)
	cmd.Env = append(cmd.Env, agent)
	looked := connectTo(t, laptop, oldEra, cmd).call(t.Context(), "look", fields{"at": "this"})
	id := r.AwaitPending(1)[0].ID
	contains(t, "pending", run(person, "pending"), "mcp__shop__look")
	run(person, "approve", id)
	equal(t, "the call", looked(), `{"at":"this"}`)
	equal(t, "who decided", r.Request(id).DecidedBy, "on-call")
	contains(t, "the link", run(person, "board", "--print"), "https://127.0.0.1:")
	contains(t, "stop", run(person, "stop"), "only the broker's administrator")
	laptop.Env = append(laptop.Env, agent)
	run("AGENT_BOARD_OP_TOKEN=", "task", "add", "--project", "https://git.example.com/acme/shop", "--title", "From afar")
	contains(t, "who added the task", fmt.Sprint(r.Chain()), "agent@laptop")
	contains(t, "with no authority", run("AGENT_BOARD_CA_FILE=", "status"), "set AGENT_BOARD_CA_FILE")

	presented := func() string {
		conn, err := tls.Dial("tcp", strings.TrimPrefix(r.URL(), "https://"), &tls.Config{InsecureSkipVerify: true}) // only to see it
		r.Must(err)
		defer conn.Close()
		return conn.ConnectionState().PeerCertificates[0].SerialNumber.String()
	}
	first := presented()
	writeCertificate(r, cert, "other.pem")
	equal(t, "halfway through a renewal", presented(), first)
	writeCertificate(r, cert, key)
	equal(t, "after it, the same", presented() == first, false)
	contains(t, "status", run(person, "status"), "running")
}

func TestTeamServerKeepsItsAddressAndItsMode(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	r.Must(err)
	defer taken.Close()
	cmd := r.Command("serve", "--team")
	cmd.Env = append(cmd.Env, fmt.Sprint("AGENT_BOARD_PORT=", taken.Addr().(*net.TCPAddr).Port))
	output, _ := cmd.CombinedOutput() // the output says
	contains(t, "serve", string(output), "free that address")

	r.Serve(asTeam)
	r.Kill()
	r.Run("token", "list")
	equal(t, "the successor was started on demand", r.Broker().OnDemand, true)
	sendAs(t, r, "", "POST /api/event", nil, 403)
}

func TestRateLimits(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, asTeam, "AGENT_BOARD_RATE_LIMIT=1", "AGENT_BOARD_FAILURE_LIMIT=1")
	url, busy, calm := r.URL(), issue(t, r, "busy", "agent"), issue(t, r, "calm", "agent")
	sendAs(t, r, calm, "GET /api/me", nil, 200)
	for _, token := range []string{busy, "wrong"} {
		r.Until("a rate limit", func() bool {
			req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url+"/api/me", nil)
			r.Must(err)
			req.Header.Set(server.TokenHeader, token)
			resp, err := http.DefaultClient.Do(req)
			r.Must(err)
			defer resp.Body.Close()
			return resp.StatusCode == http.StatusTooManyRequests && resp.Header.Get("Retry-After") != ""
		})
	}
	sendAs(t, r, calm, "GET /api/me", nil, 200)
	sendAs(t, r, "", "POST /api/login", fields{"code": "guess"}, 429)
	sendAs(t, r, "", "GET /readyz", nil, 200)
}

func TestSignalLetsRequestsFinishAndWaitsReturn(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, asTeam)
	agent, status := issue(t, r, "laptop", "agent"), r.Broker()
	var waited struct{ Decision string }
	returned := make(chan error)
	go func() {
		returned <- apiclient.Local(r.Home, agent).Post(t.Context(), "/api/v1/gate", fields{"tool_name": "pay", "wait": true}, &waited)
	}()
	r.AwaitPending(1)
	board := watchAs(t, r, rig.Token)

	const body = `{"tool_name": "slow"}`
	slow, err := net.Dial("tcp", strings.TrimPrefix(status.URL, "http://"))
	r.Must(err)
	defer slow.Close()
	_, err = fmt.Fprintf(slow, "POST /api/request HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nX-Operator-Token: %s\r\nContent-Length: %d\r\n\r\n", agent, len(body))
	r.Must(err)
	replies := bufio.NewReader(slow)
	nextStatus := func() int {
		resp, err := http.ReadResponse(replies, nil)
		r.Must(err)
		defer resp.Body.Close()
		return resp.StatusCode
	}
	equal(t, "the slow request has begun", nextStatus(), http.StatusContinue)

	r.Must(syscall.Kill(status.Pid, syscall.SIGTERM))
	r.Must(<-returned)
	equal(t, "the wait", waited.Decision, "ask")
	<-board.ended
	_, err = io.WriteString(slow, body)
	r.Must(err)
	equal(t, "the slow request", nextStatus(), http.StatusOK)
	r.Serve(asTeam)
	equal(t, "still pending", len(r.Pending()), 2)
}

func TestSignalMakesUnreadyFirst(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, asTeam, "AGENT_BOARD_DRAIN_SECONDS=600")
	sendAs(t, r, "", "GET /readyz", nil, 200)
	r.Must(syscall.Kill(r.Broker().Pid, syscall.SIGTERM))
	r.Until("the broker to be unready", func() bool {
		status, _ := r.Send("GET", "/readyz", nil)
		return status == http.StatusServiceUnavailable
	})
	askAs(t, r, issue(t, r, "laptop", "agent"), "s")
}

func TestTokensHoldAcrossReplicas(t *testing.T) {
	t.Parallel()
	database := pgtest.Start(t)
	team := rig.StartTeam(t, database.URL, 2, nil)
	one, two := team.Replicas[0], team.Replicas[1]
	checkUnits(t, one)

	person := issue(t, one, "leaving", "operator")
	code := codeFor(t, one, person)
	browser := sendAs(t, two, "", "POST /api/login", code, 200)["token"].(string)
	sendAs(t, one, "", "POST /api/login", code, 403)
	board := watchAs(t, two, browser)
	one.Run("token", "revoke", "leaving")
	<-board.ended
	sendAs(t, two, browser, "GET /api/me", nil, 403)

	tokenless := rig.New(t)
	tokenless.Serve(asTeam, "AGENT_BOARD_DATABASE_URL="+database.URL, "AGENT_BOARD_OP_TOKEN=")
	sendAs(t, tokenless, rig.Token, "GET /api/me", nil, 403)
	sendAs(t, one, rig.Token, "GET /api/me", nil, 200)

	agent, url := issue(t, one, "late", "agent"), one.URL()
	answers := func() (statuses string) {
		for _, path := range []string{"/healthz", "/readyz", "/api/me"} {
			req, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url+path, nil)
			one.Must(err)
			req.Header.Set(server.TokenHeader, agent)
			resp, err := http.DefaultClient.Do(req)
			one.Must(err)
			one.Must(resp.Body.Close())
			statuses += fmt.Sprint(resp.StatusCode, " ")
		}
		return statuses
	}
	database.Crash()
	equal(t, "with no database", answers(), "200 503 503 ")
	database.Resume()
	one.Until("the database to be back", func() bool { return answers() == "200 200 200 " })
}
