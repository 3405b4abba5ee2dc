package e2e

import (
	"bufio"
	"bytes"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"agentboard/internal/ledger"
	"agentboard/internal/rig"
)

// collect starts a collector on a free port. kill ends it without warning.
func collect(t *testing.T, r *rig.Rig, dir string, flags ...string) (url string, kill func()) {
	t.Helper()
	cmd := r.Command(append([]string{"audit", "collect", dir, "--listen", "127.0.0.1:0"}, flags...)...)
	cmd.Stderr = t.Output()
	out, err := cmd.StdoutPipe()
	r.Must(err)
	r.Must(cmd.Start())
	kill = sync.OnceFunc(func() { _ = cmd.Process.Kill(); _ = cmd.Wait() })
	t.Cleanup(kill)
	line, err := bufio.NewReader(out).ReadString('\n')
	r.Must(err)
	return strings.TrimSpace(line[strings.LastIndex(line, " "):]), kill
}

// enroll starts a deployment's broker, and returns its token at a collector.
func enroll(t *testing.T, hub *rig.Rig, dir, name string) (*rig.Rig, string) {
	t.Helper()
	r := rig.Start(t)
	r.Hook("PreToolUse", rig.Bash("echo "+name)).Expect("allow", "")
	var key string
	r.Until("the log's key", func() bool { key, _ = ledger.PublicKey(r.Home); return key != "" })
	return r, strings.TrimSpace(hub.Run("audit", "enroll", dir, name, "--key", key))
}

func awaitCopy(r *rig.Rig, path string) {
	r.Until(path+" to be the whole log", func() bool {
		copied, _ := os.ReadFile(path)
		return string(copied) == r.Run("audit", "export")
	})
}

type mishap int

const (
	noMishap mishap = iota
	dropRequest
	dropHalfway
	dropAnswer // once the collector has written
	deliverTwice
)

// A badLine carries requests to a collector, and has each mishap that is planned.
type badLine struct {
	mu        sync.Mutex
	collector string
	planned   map[string]mishap // by deployment
}

func (l *badLine) with(change func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change()
}

func (l *badLine) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	l.mu.Lock()
	defer l.mu.Unlock()
	deliver := func(content io.Reader) (int, []byte) {
		request, _ := http.NewRequestWithContext(r.Context(), r.Method, l.collector, content)
		request.Header, request.ContentLength = r.Header, int64(len(body))
		response, err := http.DefaultTransport.RoundTrip(request)
		if err != nil {
			panic(http.ErrAbortHandler)
		}
		defer response.Body.Close()
		answer, _ := io.ReadAll(response.Body)
		return response.StatusCode, answer
	}
	name, next := r.Header.Get("Agentboard-Deployment"), noMishap
	if len(body) > 0 {
		next = l.planned[name]
		delete(l.planned, name)
	}
	switch next {
	case dropRequest:
		panic(http.ErrAbortHandler)
	case dropHalfway:
		deliver(io.MultiReader(bytes.NewReader(body[:len(body)/2]), iotest.ErrReader(io.ErrClosedPipe)))
	case dropAnswer:
		deliver(bytes.NewReader(body))
		panic(http.ErrAbortHandler)
	case deliverTwice:
		deliver(bytes.NewReader(body))
	}
	status, answer := deliver(bytes.NewReader(body))
	w.WriteHeader(status)
	_, _ = w.Write(answer)
}

func TestThreeBrokersForwardThroughDropsAndRestarts(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 7))
	hub, dir, names := rig.New(t), t.TempDir(), []string{"north", "south", "west"}
	url, kill := collect(t, hub, dir)
	line := &badLine{collector: url, planned: map[string]mishap{}}
	front := httptest.NewServer(line)
	t.Cleanup(front.Close)
	brokers, plans, made := map[string]*rig.Rig{}, map[string][]int{}, map[string][]string{}
	for _, name := range names {
		r, token := enroll(t, hub, dir, name)
		r.Configure("config.json", fmt.Sprintf(`{"forward": {"name": %q, "url": %q, "token": %q}}`, name, front.URL, token))
		brokers[name], plans[name], made[name] = r, random.Perm(int(deliverTwice)), []string{"echo " + name}
	}
	work := func(name string) {
		for range 1 + random.IntN(3) {
			command := fmt.Sprint("echo ", name, len(made[name]))
			brokers[name].Hook("PreToolUse", rig.Bash(command)).Expect("allow", "")
			made[name] = append(made[name], command)
		}
	}

	for round := range int(deliverTwice) {
		for _, name := range names {
			line.with(func() { line.planned[name] = mishap(1 + plans[name][round]) })
			work(name)
		}
		victim := names[round%len(names)]
		hub.Until("the mishaps", func() (over bool) {
			line.with(func() { over = len(line.planned) == 0 })
			return over
		})
		work(victim)
		brokers[victim].Kill()
		if round%2 == 1 {
			line.with(func() {
				kill()
				torn, err := os.OpenFile(filepath.Join(dir, victim+".log"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
				hub.Must(err)
				_, _ = torn.WriteString(`{"decision":"allow","det`)
				hub.Must(torn.Close())
				line.collector, kill = collect(t, hub, dir)
			})
		}
		brokers[victim].Serve()
	}

	for _, name := range names {
		path := filepath.Join(dir, name+".log")
		awaitCopy(brokers[name], path)
		var calls []string
		for text := range strings.Lines(brokers[name].Run("audit", "export")) {
			var entry rig.Entry
			if hub.Must(json.Unmarshal([]byte(text), &entry)); entry.Event == "call" {
				calls = append(calls, entry.Detail)
			}
		}
		if !slices.Equal(calls, made[name]) {
			t.Errorf("%s has %q, want %q", path, calls, made[name])
		}
		line.with(func() { hub.Run("audit", "verify", path) }) // so that no late checkpoint is half written
	}
	equal(t, "intact chains with no fork", strings.Count(hub.Run("audit", "fleet", dir), "intact\n"), len(names))
	hub.Write("seal.txt", hub.Run("audit", "seal", dir))
	equal(t, "sealed chains", strings.Count(hub.Run("audit", "seal", dir, "--check", "seal.txt"), "as sealed\n"), len(names))
}

func TestBrokerShowsAFailureToForwardAndRecovers(t *testing.T) {
	t.Parallel()
	hub, dir, projects := rig.New(t), t.TempDir(), t.TempDir()
	url, _ := collect(t, hub, dir)
	r, token := enroll(t, hub, dir, "lab")
	r.Write(".agentboard/config.json", fmt.Sprintf(`{"forward": {"name": "lab", "dir": %q}}`, projects))
	contains(t, "validate", r.Run("validate"), "a project's forward is never used")
	r.Run("trust", "--yes")
	forwardWith := func(token string) {
		r.Configure("config.json", fmt.Sprintf(`{"forward": {"name": "lab", "url": %q, "token": %q, "dir": %q}}`, url+"/private", token, dir+"/own"))
		r.Hook("PreToolUse", rig.Bash("ls")).Expect("allow", "")
	}

	forwardWith("abf_mistyped")
	r.Until("status to show the failure", func() bool { return strings.Contains(r.Run("status"), "the token is not that of lab") })
	doctor, _ := r.Command("doctor").Output()
	contains(t, "doctor", string(doctor), "failing since")
	equal(t, "the address's path is shown", strings.Contains(r.Run("status", "--json"), "private"), false)
	awaitCopy(r, dir+"/own/lab.log")

	forwardWith(token)
	awaitCopy(r, dir+"/lab.log")
	r.Until("status to recover", func() bool { return strings.Count(r.Run("status"), "up to entry") == 2 })
	files, _ := os.ReadDir(projects)
	equal(t, "files in the project's folder", len(files), 0)
}

func TestForwardOverTLS(t *testing.T) {
	t.Parallel()
	hub, dir := rig.New(t), t.TempDir()
	lender := httptest.NewTLSServer(nil) // for its certificate, which names loopback
	lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	hub.Must(err)
	hub.Write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	hub.Write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})))
	url, _ := collect(t, hub, dir, "--tls-cert", "cert.pem", "--tls-key", "key.pem")
	r, token := enroll(t, hub, dir, "lab")
	r.Run("stop")

	r.Env = append(r.Env, "AGENT_BOARD_FORWARD_TOKEN="+token)
	forward := []string{"audit", "forward", "--to-url", url, "--name", "lab"}
	untrusted, _ := r.Command(forward...).CombinedOutput()
	contains(t, "with an unknown certificate", string(untrusted), "certificate")
	r.Env = append(r.Env, "SSL_CERT_FILE="+hub.Project+"/cert.pem")
	r.Run(forward...)
	awaitCopy(r, dir+"/lab.log")
}
