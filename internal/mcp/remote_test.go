package mcp

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestEveryRequestToARemoteGetsOneReply(t *testing.T) {
	const reply = `{"id":1,"result":{}}`
	events := func(w http.ResponseWriter, text string) {
		w.Header().Set("Content-Type", "text/event-stream")
		_, _ = io.WriteString(w, text)
	}
	for want, serve := range map[string]http.HandlerFunc{
		reply: func(w http.ResponseWriter, r *http.Request) { // only once it is resumed
			if r.Header.Get("Last-Event-ID") == "7" {
				events(w, ": a comment\r\ndata: {\"id\":1,\r\ndata:\"result\":{}}\r\n\r\n")
			} else {
				events(w, "id: 7\ndata:\n\n")
			}
		},
		`"its own"`: func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "{\"id\":1,\n\"error\":{\"message\":\"its own\"}}", http.StatusBadRequest)
		},
		"did not answer":     func(w http.ResponseWriter, _ *http.Request) { events(w, "") },
		"502 Bad Gateway":    func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) },
		"wants a credential": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
		"307 Temporary": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/other", http.StatusTemporaryRedirect)
		},
		"reach the server": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		web := httptest.NewServer(serve)
		server, err := Remote(web.URL+"?key=SECRET", http.Header{})
		if err != nil {
			t.Fatal(err)
		}
		var out bytes.Buffer
		err = (&Proxy{Server: server}).Run(t.Context(), strings.NewReader(`{"id":1,"method":"ping"}`), &out)
		if got := out.String(); err != nil || !strings.Contains(got, want) || strings.Count(got, "\n") != 1 || strings.Contains(got, "SECRET") {
			t.Errorf("got %q (%v), want one line with %s", got, err, want)
		}
		web.Close()
	}
}

func TestRequestsWithOneIDAreEachAnswered(t *testing.T) {
	const ping, reply = `{"id":1,"method":"ping"}` + "\n", `{"id":1,"result":{}}` + "\n"
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, reply) }))
	defer web.Close()
	server, err := Remote(web.URL, http.Header{})
	if err != nil {
		t.Fatal(err)
	}
	var out bytes.Buffer
	if err := (&Proxy{Server: server}).Run(t.Context(), strings.NewReader(ping+ping), &out); err != nil || out.String() != reply+reply {
		t.Errorf("got %q (%v), want two replies", &out, err)
	}
}
