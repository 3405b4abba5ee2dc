package client_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"syscall"
	"testing"
	"time"

	"agentboard/client"
	"agentboard/internal/home"
	"agentboard/internal/rig"
)

func serve(t *testing.T) *rig.Rig {
	t.Helper()
	r := rig.New(t)
	r.Configure("policy.json", policy)
	r.Serve()
	return r
}

func start(t *testing.T, r *rig.Rig, job client.Job) *client.Agent {
	t.Helper()
	job.Dir = r.Project
	agent, err := (&client.Client{URL: r.URL()}).Start(t.Context(), job)
	r.Must(err)
	return agent
}

func inBackground(f func() error) <-chan error {
	result := make(chan error, 1)
	go func() { result <- f() }()
	return result
}

// waiting returns once the broker has said that a call waits.
func waiting(ctx context.Context, t *testing.T, agent *client.Agent, call client.Call) <-chan error {
	t.Helper()
	told, tell := context.WithCancel(t.Context())
	call.Waiting = func(string) { tell() }
	result := inBackground(func() error { return agent.Gate(ctx, call) })
	select {
	case <-told.Done():
	case err := <-result:
		t.Fatalf("%s did not wait, but ended with %v", call.Tool, err)
	}
	return result
}

func wantDenial(t *testing.T, err error, inReason string) {
	t.Helper()
	if denial, ok := errors.AsType[*client.DeniedError](err); !ok || !strings.Contains(denial.Reason, inReason) {
		t.Errorf("got %v, want a denial with %q", err, inReason)
	}
}

var (
	look = client.Call{Tool: "look"}
	pay  = client.Call{Tool: "pay", Input: map[string]int{"eur": 20}, Summary: "the invoice"}
)

func TestRulesDecide(t *testing.T) {
	t.Parallel()
	r := serve(t)
	agent := start(t, r, client.Job{})
	r.Must(agent.Gate(t.Context(), look))
	wantDenial(t, agent.Gate(t.Context(), client.Call{Tool: "refund", Input: rig.Fields{"eur": 101}}), "Refunds end at 100 euros.")
	wantDenial(t, agent.Gate(t.Context(), client.Call{Tool: "deploy"}), "role")
	r.Must(start(t, r, client.Job{Role: "admin"}).Gate(t.Context(), client.Call{Tool: "deploy"}))

	r.Write(".agentboard/policy.json", `{"rules": [{"tool": "look", "agent_type": "intern", "decision": "deny", "reason": "Not here."}]}`)
	intern := start(t, r, client.Job{Kind: "intern"})
	r.Until("the project's rule to apply", func() bool { return intern.Gate(t.Context(), look) != nil })
	wantDenial(t, intern.Gate(t.Context(), look), "Not here.")
}

func TestAPersonDecides(t *testing.T) {
	t.Parallel()
	r := serve(t)
	agent, runs := start(t, r, client.Job{}), 0
	gated := client.Gated(agent, "pay", func(context.Context, rig.Fields) (int, error) { runs++; return runs, nil })
	answer := func(decision string) error {
		result := inBackground(func() error { _, err := gated(t.Context(), rig.Fields{"eur": 20}); return err })
		request := r.AwaitPending(1)[0]
		if request.Sid != agent.ID() || request.Tool != "pay" {
			t.Errorf("the request is %+v", request)
		}
		r.Decide(request.ID, decision, "Because.")
		return <-result
	}
	r.Must(answer("allow"))
	wantDenial(t, answer("deny"), "Because.")
	if runs != 1 {
		t.Errorf("the function ran %d times for one approval", runs)
	}

	insisted := waiting(t.Context(), t, agent, client.Call{Tool: "look", Ask: true})
	r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
	r.Must(<-insisted)
}

func TestCancellingWithdraws(t *testing.T) {
	t.Parallel()
	r := serve(t)
	ctx, cancel := context.WithCancelCause(t.Context())
	agent, cause := start(t, r, client.Job{}), errors.New("changed my mind")
	result := waiting(ctx, t, agent, pay)
	cancel(cause)
	if err := <-result; !errors.Is(err, cause) {
		t.Errorf("got %v, want the context's cause", err)
	}
	if pending := r.Pending(); len(pending) != 0 {
		t.Errorf("still pending: %+v", pending)
	}
	if err := agent.Gate(ctx, look); !errors.Is(err, cause) {
		t.Errorf("a call whose context had ended got %v", err)
	}
}

func TestAWaitOutlastsARestart(t *testing.T) {
	r := serve(t)
	t.Setenv(home.Variable, string(r.Home))
	agent, err := new(client.Client).Start(t.Context(), client.Job{Dir: r.Project})
	r.Must(err)
	for _, end := range []func(){r.Kill, func() { r.Run("stop") }} {
		result := waiting(t.Context(), t, agent, pay)
		id := r.AwaitPending(1)[0].ID
		end()
		r.Serve() // on another port
		r.Decide(id, "allow", "")
		r.Must(<-result)
		r.AwaitPending(0)
	}
}

func TestNothingRunsWithoutAnAnswer(t *testing.T) {
	t.Parallel()
	refused := func(t *testing.T, c *client.Client) error {
		t.Helper()
		_, err := client.Gated(c.Server("s", client.Job{}), "look", func(context.Context, struct{}) (any, error) {
			t.Error("the function ran")
			return nil, nil
		})(t.Context(), struct{}{})
		return err
	}
	unavailable := func(t *testing.T, err error) {
		t.Helper()
		if !errors.Is(err, client.ErrUnavailable) || errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want only ErrUnavailable", err)
		}
	}

	t.Run("stalled", func(t *testing.T) {
		r := serve(t)
		c, pid := &client.Client{URL: r.URL(), Timeout: 100 * time.Millisecond}, r.Broker().Pid
		r.Must(syscall.Kill(pid, syscall.SIGSTOP))
		defer func() { r.Must(syscall.Kill(pid, syscall.SIGCONT)) }()
		var status syscall.WaitStatus // a signal is not in force until the child reports it
		_, err := syscall.Wait4(pid, &status, syscall.WUNTRACED, nil)
		r.Must(err)
		unavailable(t, refused(t, c))
	})
	for name, impostor := range map[string]http.HandlerFunc{
		"a page":       func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<p>allow")) },
		"other JSON":   func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(`{"ok": true}`)) },
		"half a reply": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(`{"decision": "allow"`)) },
		"a failure": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"decision": "allow"}`, http.StatusInternalServerError)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := httptest.NewServer(impostor)
			defer server.Close()
			unavailable(t, refused(t, &client.Client{URL: server.URL}))
		})
	}
	t.Run("a redirect", func(t *testing.T) {
		server := httptest.NewServer(http.RedirectHandler(serve(t).URL()+"/api/v1/gate", http.StatusTemporaryRedirect))
		defer server.Close()
		if refusal, ok := errors.AsType[*client.APIError](refused(t, &client.Client{URL: server.URL})); !ok || refusal.Status != http.StatusTemporaryRedirect {
			t.Errorf("got %v", refusal)
		}
	})
}

func TestMalformedCalls(t *testing.T) {
	t.Parallel()
	agent := start(t, serve(t), client.Job{})
	refusal, ok := errors.AsType[*client.APIError](agent.Gate(t.Context(), client.Call{}))
	if !ok || refusal.Status != http.StatusBadRequest || !strings.Contains(refusal.Message, "tool_name") {
		t.Errorf("a call with no tool got %v", refusal)
	}
	type hidden struct{ path string }
	for _, test := range []struct {
		input any
		want  string
	}{
		{"", "must be a JSON object"},
		{[]int{}, "must be a JSON object"},
		{func() {}, "unsupported type"},
		{hidden{"notes.txt"}, "export them"},
		{&hidden{"notes.txt"}, "export them"},
	} {
		if err := agent.Gate(t.Context(), client.Call{Tool: "look", Input: test.input}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("an input of %T got %v, want %q", test.input, err, test.want)
		}
	}
}

func TestAChangedToolAsks(t *testing.T) {
	t.Parallel()
	r := serve(t)
	server := (&client.Client{URL: r.URL()}).Server("eyes", client.Job{Dir: r.Project})
	first, second := &client.Definition{Source: "eyes", Hash: "1"}, &client.Definition{Source: "eyes", Hash: "2"}
	for want, definition := range []*client.Definition{first, second} {
		if changed, err := server.Declare(t.Context(), map[string]*client.Definition{"look": definition}); err != nil || len(changed) != want {
			t.Fatalf("definition %s: changed %v, %v", definition.Hash, changed, err)
		}
	}
	result := waiting(t.Context(), t, server, client.Call{Tool: "look", Definition: second})
	r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
	r.Must(<-result)
	r.Must(server.Gate(t.Context(), client.Call{Tool: "look", Definition: second}))
}
