package settings

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"

	"agentboard/internal/jsonfile"
)

// The formats of a webhook.
const (
	FormatJSON  = "json"
	FormatSlack = "slack"
	FormatNtfy  = "ntfy"
)

// The events that a webhook can be told of.
const (
	EventRequest = "request" // a call waits for a person
	EventHeld    = "held"    // an agent is out of budget
	EventTask    = "task"    // a task is blocked, or waits to be landed
)

const (
	maxWebhooks = 20
	// The sizes of key that Standard Webhooks allows.
	minKeyBytes, maxKeyBytes = 24, 64
)

// A Webhook is an address that is told of events. Its URL, Key and Token are
// all secrets, so no message may quote them.
type Webhook struct {
	URL    string
	Format string
	Key    []byte // signs the JSON format; nil for no signature
	Token  string // sent as a bearer token
	Events []string
}

func (s *Settings) readWebhooks(root jsonfile.Node) {
	if list := root.Get("webhooks"); list.Present() {
		s.Webhooks = nil
		for _, item := range list.Optional().List() {
			w := readWebhook(item)
			if w.URL != "" && slices.ContainsFunc(s.Webhooks, func(other Webhook) bool { return other.URL == w.URL }) {
				item.Get("url").Fail(`keep one, and give it all the "events"`, "another webhook has the same url")
			}
			if s.Webhooks = append(s.Webhooks, w); len(s.Webhooks) > maxWebhooks {
				item.Fail("", "more than %d webhooks", maxWebhooks)
				break
			}
		}
	}
	notified := slices.ContainsFunc(s.Webhooks, func(w Webhook) bool { return slices.Contains(w.Events, EventRequest) })
	if routing := root.Get("approval_routing"); routing.Present() && s.Routing == RouteWebhook && !notified {
		routing.Warn(`add "webhooks" to the config.json in agentboard's home`, "no webhook is told of requests, so they only wait on the board")
	}
}

func readWebhook(n jsonfile.Node) Webhook {
	w := Webhook{Format: FormatJSON, Events: []string{EventRequest}}
	if !n.Object("url", "format", "secret", "token", "events") {
		return w
	}
	w.URL = readWebhookURL(n.Need("webhook", "url"))
	if format, ok := n.Get("format").Optional().Choice("format", FormatJSON, FormatSlack, FormatNtfy); ok {
		w.Format = format
	}
	if secret := n.Get("secret").Optional(); w.Format == FormatJSON {
		w.Key = readSigningKey(secret)
	} else if secret.Present() {
		secret.Warn(`for an access token, use "token"`, "only the json format is signed, so this secret has no effect")
	}
	if token, ok := n.Get("token").Optional().Name(); ok {
		if w.Token = strings.TrimSpace(token); strings.ContainsFunc(w.Token, notInToken) {
			n.Get("token").Fail(`give the token alone, without "Bearer"`, "a token must be printable ASCII with no spaces")
		}
	}
	if events := n.Get("events").Optional(); events.Present() {
		w.Events = nil
		for _, item := range events.OneOrMore() {
			event, _ := item.Choice("event", EventRequest, EventHeld, EventTask)
			w.Events = append(w.Events, event)
		}
	}
	return w
}

func readWebhookURL(n jsonfile.Node) string {
	text, ok := n.Name()
	if !ok {
		return ""
	}
	text = strings.TrimSpace(text)
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http" {
		n.Fail("give the whole address, from https:// on", "this is not a web address")
		return ""
	}
	if unencrypted(u) {
		n.Warn("use https://", "this webhook's messages cross the network unencrypted")
	}
	return text
}

func readSigningKey(n jsonfile.Node) []byte {
	text, ok := n.Text()
	if !ok {
		return nil
	}
	encoded, prefixed := strings.CutPrefix(strings.TrimSpace(text), "whsec_")
	key, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(encoded, "="))
	if !prefixed || err != nil || len(key) < minKeyBytes || len(key) > maxKeyBytes {
		n.Fail("make one with: echo whsec_$(openssl rand -base64 32)", "a secret must be whsec_ and then %d to %d bytes in base64", minKeyBytes, maxKeyBytes)
		return nil
	}
	return key
}

// CheckProject warns of what a project's config.json sets to no effect.
func CheckProject(name string, data []byte) (problems jsonfile.Problems) {
	root := jsonfile.Read(name, data).Root
	for _, own := range []struct{ key, what, them string }{
		{"webhooks", "webhooks are", "them"},
		{"forward", "forward is", "it"},
		{"server", "server is", "it"},
		{"backends", "backends are", "them"},
		{"routes", "routes are", "them"},
		{"default_backend", "default_backend is", "it"},
		{"flows_dir", "flows_dir is", "it"},
		{"hub", "hub is", "it"},
		{"sessions", "sessions are", "them"},
	} {
		if n := root.Get(own.key).Optional(); n.Present() {
			problems = append(problems, n.Locate(jsonfile.Problem{
				Msg: "a project's " + own.what + " never used", Hint: "move " + own.them + " to the config.json in agentboard's home", Warning: true,
			}))
		}
	}
	return problems
}
