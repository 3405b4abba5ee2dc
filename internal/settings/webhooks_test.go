package settings

import (
	"reflect"
	"strings"
	"testing"
)

func TestWebhooks(t *testing.T) {
	s, err := Parse("config.json", []byte(`{"approval_routing": "webhook", "webhooks": [
		{"url": " https://a.example/x ", "secret": "whsec_`+strings.Repeat("YWJj", 8)+`"},
		{"url": "http://127.0.0.1:9/y", "format": "Ntfy", "token": "tk_1", "events": "held"}]}`), Default())
	want := []Webhook{
		{URL: "https://a.example/x", Format: FormatJSON, Key: []byte(strings.Repeat("abc", 8)), Events: []string{EventRequest}},
		{URL: "http://127.0.0.1:9/y", Format: FormatNtfy, Token: "tk_1", Events: []string{EventHeld}},
	}
	if err != nil || len(s.Warnings) > 0 || !reflect.DeepEqual(s.Webhooks, want) {
		t.Errorf("got %+v, %v, %v", s.Webhooks, s.Warnings, err)
	}
}

func TestWebhookProblems(t *testing.T) {
	const url = `"url": "https://a.example/hush"`
	for _, tc := range []struct {
		list, want string
		fails      bool
	}{
		{`{` + url + `}`, "square brackets", true},
		{`["https://a.example/hush"]`, "must be an object", true},
		{`[{}]`, `this webhook has no "url"`, true},
		{`[{"url": "a.example/hush"}]`, "not a web address", true},
		{`[{"url": "file:///hush"}]`, "not a web address", true},
		{`[{"url": "https://a.example:hush"}]`, "not a web address", true},
		{`[{` + url + `}, {` + url + `}]`, "the same url", true},
		{`[{` + url + `, "format": "slak"}]`, `did you mean "slack"?`, true},
		{`[{` + url + `, "events": ["requests"]}]`, `did you mean "request"?`, true},
		{`[{` + url + `, "events": []}]`, "must not be empty", true},
		{`[{` + url + `, "secret": "hush"}]`, "openssl rand", true},
		{`[{` + url + `, "secret": "whsec_hush"}]`, "24 to 64 bytes", true},
		{`[{` + url + `, "token": "Bearer hush"}]`, "no spaces", true},
		{`[{` + url + `, "format": "slack", "secret": "hush"}]`, "has no effect", false},
		{`[{"url": "http://a.example/hush"}]`, "unencrypted", false},
		{`[{` + url + `, "events": ["held"]}]`, "no webhook is told of requests", false},
		{`null`, "no webhook is told of requests", false},
	} {
		s, err := Parse("config.json", []byte(`{"approval_routing": "webhook", "webhooks": `+tc.list+`}`), Default())
		got := s.Warnings.Error()
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, tc.want) || (err != nil) != tc.fails || strings.Contains(got, "hush") {
			t.Errorf("%s: got %q, want %q and no secret, failing: %v", tc.list, got, tc.want, tc.fails)
		}
	}
}
