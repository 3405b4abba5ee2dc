package federation

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"iter"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/mod/sumdb/note"

	"agentboard/internal/audit"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func newSigner(tb testing.TB) audit.Signer {
	private, public, err := note.GenerateKey(rand.Reader, "test")
	must(tb, err)
	signer, err := note.NewSigner(private)
	must(tb, err)
	return audit.Signer{Signer: signer, Key: public}
}

// A history is a log's lines.
type history [][]byte

// grown returns a history with more entries. Every fifth is a checkpoint, if there is a signer.
func (h history) grown(tb testing.TB, more int, label string, signer *audit.Signer) history {
	var v audit.Verifier
	h = append(history(nil), h...)
	for i := range len(h) + more {
		if i == len(h) {
			e := audit.Entry{Event: audit.Call, Time: time.Unix(1, 0), Tool: "Bash", Detail: fmt.Sprint("echo ", i), Deployment: label}
			line, _ := e.Seal(v.Size+1, (&chain{Segment: v.State}).tip().Head)
			if signer != nil && i%5 == 4 {
				var err error
				line, _, err = v.Sign(*signer, audit.Stamp{Time: e.Time})
				must(tb, err)
			}
			h = append(h, line)
		}
		if broken := v.Add(h[i]); broken != nil {
			tb.Fatal(broken)
		}
	}
	return h
}

func (h history) text() []byte {
	if len(h) == 0 {
		return nil
	}
	return append(bytes.Join(h, []byte("\n")), '\n')
}

func (h history) source(after int64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for _, line := range h[min(int(after), len(h)):] {
			if !yield(line, nil) {
				return
			}
		}
	}
}

func (h history) file(tb testing.TB) Source {
	path := tb.TempDir() + "/export.log"
	must(tb, os.WriteFile(path, h.text(), 0o600))
	return File(path)
}

func send(tb testing.TB, log Source, to Destination) error {
	_, _, err := Send(tb.Context(), log, to)
	return err
}

func wantCopy(tb testing.TB, f Folder, name string, want history) {
	tb.Helper()
	if got, _ := os.ReadFile(f.Path(name)); !bytes.Equal(got, want.text()) {
		tb.Fatalf("%s has %d lines in %d bytes, want %d in %d", name, bytes.Count(got, []byte("\n")), len(got), len(want), len(want.text()))
	}
}

func wantError(tb testing.TB, err error, want string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		tb.Errorf("got %v, want an error with %q", err, want)
	}
}

type testCollector struct {
	*Collector
	tb  testing.TB
	url string
}

func newCollector(tb testing.TB, adjust ...func(*Collector)) testCollector {
	c := &Collector{Folder: Folder(tb.TempDir()), MaxRequest: MaxRequest, MaxChain: MaxChain, Log: slog.New(slog.DiscardHandler)}
	for _, change := range adjust {
		change(c)
	}
	server := httptest.NewServer(c)
	tb.Cleanup(server.Close)
	return testCollector{c, tb, server.URL}
}

func anonymous(c *Collector) { c.Anonymous = true }

func (c testCollector) enrolled(name string, signer audit.Signer) *Remote {
	token, err := c.Folder.Enroll(name, signer.Key)
	must(c.tb, err)
	return &Remote{URL: c.url, Name: name, Token: token, Signer: signer}
}

// post sends lines as Q Agent Board's forwarder does, and checks the status.
func (c testCollector) post(path string, lines history, want int, headers ...string) {
	c.tb.Helper()
	request, err := http.NewRequestWithContext(c.tb.Context(), http.MethodPost, c.url+path, bytes.NewReader(lines.text()))
	must(c.tb, err)
	request.Header.Set("Content-Type", contentType)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	must(c.tb, err)
	defer response.Body.Close()
	if response.StatusCode != want {
		c.tb.Fatalf("got %s, want %d", response.Status, want)
	}
}
