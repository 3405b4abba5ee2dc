package e2e

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"agentboard/internal/rig"
)

type webhookMessage struct {
	path, body string
	header     http.Header
}

// listenForWebhooks returns an address, and a function that waits for the next message to it.
func listenForWebhooks(t *testing.T) (url string, next func() webhookMessage) {
	messages := make(chan webhookMessage, 100)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, req *http.Request) {
		body, _ := io.ReadAll(req.Body) // a torn body fails the test's checks
		messages <- webhookMessage{req.URL.Path, string(body), req.Header}
	}))
	t.Cleanup(server.Close)
	return server.URL, func() (m webhookMessage) {
		t.Helper()
		select {
		case m = <-messages:
		case <-time.After(rig.Patience):
			t.Fatal("gave up waiting for a webhook")
		}
		return m
	}
}

func TestWebhookBringsAPersonToAHeadlessAgent(t *testing.T) {
	t.Parallel()
	url, next := listenForWebhooks(t)
	key := []byte("a made-up key of thirty-two bytes")
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "webhook",
		"webhooks": [{"url": "`+url+`", "secret": "whsec_`+base64.StdEncoding.EncodeToString(key)+`"}]}`)
	r.Hook("PreToolUse", rig.Bash("ls"), rig.Headless).Expect("allow", "")
	hook := r.Hook("PreToolUse", rig.Bash("API_TOKEN=made-up-value ./deploy"), rig.Headless)

	m := next()
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(m.header.Get("webhook-id") + "." + m.header.Get("webhook-timestamp") + "." + m.body))
	equal(t, "signature", m.header.Get("webhook-signature"), "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)))
	var message struct {
		Type string
		Data struct {
			ID                string `json:"req_id"`
			Tool, Detail, URL string
		}
	}
	r.Must(json.Unmarshal([]byte(m.body), &message))
	equal(t, "event", message.Type+" "+message.Data.Tool, "request Bash")
	contains(t, "detail", message.Data.Detail, "./deploy")
	equal(t, "the secret was sent", strings.Contains(m.body, "made-up-value"), false)
	equal(t, "link", message.Data.URL, r.URL()+"/#request="+message.Data.ID)
	r.Decide(message.Data.ID, "allow", "")
	hook.Expect("allow", "")
}

func TestProjectCannotNameAWebhook(t *testing.T) {
	t.Parallel()
	url, next := listenForWebhooks(t)
	r := rig.Start(t)
	r.Configure("config.json", `{"webhooks": [{"url": "`+url+`/user", "format": "ntfy"}]}`)
	r.Write(".agentboard/config.json", `{"webhooks": [{"url": "`+url+`/project", "format": "ntfy"}]}`)
	report := r.Run("validate")
	contains(t, "validate", report, ".agentboard/config.json:1:14: a project's webhooks are never used")
	equal(t, "warnings", strings.Count(report, "WARN"), 1)
	for i, name := range []string{"untrusted.txt", "trusted.txt", "last.txt"} {
		if i == 1 {
			r.Run("trust", "--yes")
		}
		r.Hook("PreToolUse", rig.Tool("Write", fields{"file_path": r.Project + "/" + name, "content": "private words"}), rig.Interactive).Expect("ask", "")
		m := next()
		equal(t, "webhook", m.path, "/user")
		contains(t, "message", m.body, name)
		equal(t, "the payload was sent", strings.Contains(m.body, "private words"), false)
	}
}

func TestWebhookTellsOfAnAgentOutOfBudget(t *testing.T) {
	t.Parallel()
	url, next := listenForWebhooks(t)
	r := rig.Start(t)
	r.Configure("config.json", `{"webhooks": [{"url": "`+url+`", "events": ["held"]}]}`)
	r.Configure("models.json", euroPerThousand)
	r.Configure("policy.json", `{"quotas": [{"name": "spend", "tool": "*", "window": "1d", "limit": 1, "amount_field": "cost_eur", "on_exceed": "deny"}]}`)
	r.Ask("a", "deploy", nil) // of which this webhook is not told
	call := rig.With(look, "transcript_path", r.UserHome+"/s.jsonl")
	r.Hook("PreToolUse", call).Expect("allow", "")
	respond(r, r.UserHome+"/s.jsonl", "m1", "big", 2000, 0)
	r.Pending()
	held := r.Hook("PreToolUse", call)

	var message struct {
		Type string
		Data struct{ Sid, Project, URL string }
	}
	r.Must(json.Unmarshal([]byte(next().body), &message))
	equal(t, "message", message.Type+" "+message.Data.Project+" "+message.Data.URL, "held project "+r.URL()+"/")
	r.Post("/api/raise", fields{"sid": message.Data.Sid, "by": 5})
	held.Expect("allow", "")
}
