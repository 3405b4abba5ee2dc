package hub

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/flow"
)

type bench struct {
	*Hub
	t   *testing.T
	dir string
}

func open(t *testing.T, allowExec bool) bench {
	config := new(Config)
	config.CapabilitiesDir, config.AllowExec = filepath.Join(t.TempDir(), "not/yet"), allowExec
	h := Open(Options{Config: func() *Config { return config }, Watch: true})
	t.Cleanup(h.Close)
	return bench{h, t, config.CapabilitiesDir}
}

// save writes as editors do: beside the file, and then over it.
func (b bench) save(name, text string) {
	path := filepath.Join(b.dir, name)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path+"~", []byte(text), 0o600), os.Rename(path+"~", path)); err != nil {
		b.t.Fatal(err)
	}
}

func manifestWith(provider string) string {
	return `{manifest_version: "2", namespace: test, version: "1", defaults: {deadline_ms: 20000}, input_schema: {type: object},
		decision_schema: {required: [verdict]}, provider: {id: p, ` + provider + `}}`
}

func TestProviders(t *testing.T) {
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch body, _ := io.ReadAll(r.Body); r.URL.Path {
		case "/moved":
			http.Redirect(w, r, "/echo", http.StatusTemporaryRedirect)
		case "/slow":
			<-r.Context().Done()
		default:
			_, _ = w.Write(body)
		}
	}))
	defer mock.Close()
	t.Setenv("NOT_LISTED", "leak")
	web := func(path string) string { return `http: {url: "` + mock.URL + path + `"}` }
	const verdict = `{"verdict":"go"}`
	for _, c := range []struct {
		provider, input, want string
		deadline              time.Duration
	}{
		{provider: web("/echo"), input: verdict, want: "ok " + verdict},
		{provider: web("/echo"), input: `[]`, want: InvalidInput},
		{provider: web("/echo"), input: `{}`, want: InvalidDecision},
		{provider: web("/echo"), input: `{"status":"abstain"}`, want: Abstained},
		{provider: web("/echo") + `, abstain_when: "response.n > 1"`, input: `{"n":2}`, want: Abstained},
		{provider: web("/echo") + `, abstain_when: "response.n > 1"`, input: verdict, want: "ok " + verdict},
		{provider: web("/echo") + `, error_when: "response.n > 1"`, input: verdict, want: ProviderFailed},
		{provider: web("/moved"), input: verdict, want: "HTTP 307"},
		{provider: web("/slow"), input: verdict, want: DeadlineExceeded, deadline: 20 * time.Millisecond},
		{provider: `exec: {command: [cat]}`, input: verdict, want: "ok " + verdict},
		{provider: `exec: {command: [sh, -c, 'echo "[$NOT_LISTED]" >&2; exit 3']}`, input: verdict, want: "exit status 3: []"},
		{provider: `exec: {command: [head, -c, "2000000", /dev/zero]}`, input: verdict, want: "larger than 1 MiB"},
		{provider: `exec: {command: [sh, -c, "sleep 60 & wait"]}`, input: verdict, want: DeadlineExceeded, deadline: 20 * time.Millisecond},
		{provider: `exec: {command: ["${UNSET_HERE}"]}`, input: verdict, want: "${UNSET_HERE}, which is not set"},
	} {
		b := open(t, true)
		b.save("a.b.yaml", manifestWith(c.provider))
		input, _ := flow.DecodeJSON([]byte(c.input))
		r := b.Call(t.Context(), Caller{}, Request{"1", "a.b", "1", input, c.deadline})
		if got := fmt.Sprintf("%s %s %v", r.Status, r.Decision, r.Error); !strings.Contains(got, c.want) || strings.Contains(got, mock.URL) {
			t.Errorf("%s given %s: got %s, want %s", c.provider, c.input, got, c.want)
		}
	}
}

func TestChecksComeInOrder(t *testing.T) {
	b := open(t, false)
	b.save("a.b.yaml", manifestWith(`exec: {command: [cat]}`))
	for code, request := range map[string]Request{
		UnknownCapability: {Capability: "a.c"},
		VersionMismatch:   {Capability: "a.b", Version: "1.0"},
		InvalidInput:      {Capability: "a.b", Version: "1"},
		ProviderDisabled:  {Capability: "a.b", Version: "1", Input: map[string]any{}},
	} {
		if got := b.Call(t.Context(), Caller{}, request).Error; got == nil || got.Code != code || got.Retryable {
			t.Errorf("got %v, want %s", got, code)
		}
	}
}

func TestManifestMistakes(t *testing.T) {
	mock := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a $ref was fetched") }))
	defer mock.Close()
	catalog := open(t, false).Catalog()
	for _, c := range [][3]string{
		{`{type: object}`, `{$ref: "` + mock.URL + `/s.json"}`, "nothing is fetched"},
		{`{type: object}`, `{$file: ../s.json}`, "below the manifest's folder"},
		{`{type: object}`, `{type: thing}`, "not a valid JSON Schema"},
		{`namespace`, `namspace`, `unknown field "namspace"`},
		{`"2"`, `"1"`, "manifest_version"},
		{`id: p`, `id: p, flow: f`, "exactly one"},
		{`exec: {command: [cat]}`, `flow: absent`, `"absent" is missing`},
		{`[cat]`, `[run.CMD]`, "needs a shell"},
	} {
		text := strings.Replace(manifestWith(`exec: {command: [cat]}`), c[0], c[1], 1)
		if _, err := catalog.ParseManifest("a.b", "a.b.yaml", []byte(text)); !strings.Contains(textOf(err), c[2]) {
			t.Errorf("with %s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func TestCatalogFollowsItsFiles(t *testing.T) {
	b := open(t, false)
	b.Catalog()
	stream := b.options.Bus.Stream()
	expect := func(want string) *Capability {
		t.Helper()
		select {
		case <-stream.Woken():
		case <-time.After(time.Minute):
		}
		if events := stream.Take(); len(events) != 1 || events[0].Payload.EventType() != want {
			t.Fatalf("got %+v, want %s", events, want)
		}
		return b.Catalog().Capabilities.Served["a.b"]
	}
	loaded := bus.CapabilityLoaded{}.EventType()
	text := strings.Replace(manifestWith(`exec: {command: [cat]}`), `{type: object}`, `{$file: schemas/in.json}`, 1)
	b.save("schemas/in.json", "\uFEFF{}\r\n")
	b.save("a.b.yaml", text)
	b.Catalog() // a new folder is found at the next use
	first := expect(loaded)

	b.save("a.b.yaml", text+"# this changes nothing")
	b.saved()
	if events := stream.Take(); len(events) > 0 {
		t.Errorf("a comment gave %+v", events)
	}
	b.save("a.b.yaml", strings.Replace(text, "cat", "tac", 1))
	if expect(loaded).Digest != first.Digest {
		t.Error("another provider changed the digest")
	}
	b.save("schemas/in.json", `{"type": "array"}`)
	second := expect(loaded)
	if second.Digest == first.Digest {
		t.Error("another schema kept the digest")
	}
	b.save("a.b.yaml", "{")
	if expect("CAPABILITY_INVALID").Digest != second.Digest {
		t.Error("the last good version is not served")
	}
	if err := os.Remove(filepath.Join(b.dir, "a.b.yaml")); err != nil || expect("CAPABILITY_REMOVED") != nil {
		t.Error("a deleted manifest is still served", err)
	}
}
