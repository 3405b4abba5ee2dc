package notify

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"time"

	"agentboard/internal/settings"
	"agentboard/internal/wire"
)

// render returns an event as one attempt sends it to a webhook.
func render(w settings.Webhook, e event, now time.Time) (header http.Header, body []byte, err error) {
	header = http.Header{"User-Agent": {"agentboard/" + wire.Version}, "Content-Type": {"application/json"}}
	if w.Token != "" {
		header.Set("Authorization", "Bearer "+w.Token)
	}
	switch w.Format {
	case settings.FormatSlack:
		body, err = slackBody(e)
	case settings.FormatNtfy:
		body = ntfyMessage(e, header)
	default:
		body, err = standardMessage(e, w.Key, now, header)
	}
	return header, body, err
}

// standardMessage follows https://www.standardwebhooks.com.
func standardMessage(e event, key []byte, now time.Time, header http.Header) ([]byte, error) {
	body, err := json.Marshal(struct {
		Type      string    `json:"type"`
		Timestamp time.Time `json:"timestamp"`
		Data      eventData `json:"data"`
	}{e.kind, e.at.UTC(), e.data})
	sent := strconv.FormatInt(now.Unix(), 10)
	header.Set("Webhook-Id", e.id)
	header.Set("Webhook-Timestamp", sent)
	if key != nil {
		header.Set("Webhook-Signature", sign(key, e.id, sent, body))
	}
	return body, err
}

func sign(key []byte, id, sent string, body []byte) string {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(id + "." + sent + "."))
	mac.Write(body)
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

var slackEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// slackBody keeps an agent's text to plain_text blocks, since anywhere else
// Slack turns even a bare address or @here into a link or a mention.
func slackBody(e event) ([]byte, error) {
	type object = map[string]any
	heading := "*" + e.title + "*"
	if e.data.Link != "" {
		heading += "  <" + slackEscaper.Replace(e.data.Link) + "|Open the board>"
	}
	blocks := []object{{"type": "section", "text": object{"type": "mrkdwn", "text": heading, "verbatim": true}}}
	for _, line := range e.lines() {
		blocks = append(blocks, object{"type": "section", "text": object{"type": "plain_text", "text": slackEscaper.Replace(line), "emoji": false}})
	}
	return json.Marshal(object{"text": e.title, "blocks": blocks, "unfurl_links": false, "unfurl_media": false})
}

// ntfyMessage keeps an agent's text to the body, since ntfy's headers can add
// buttons and attachments, or forward the message.
func ntfyMessage(e event, header http.Header) []byte {
	header.Set("Content-Type", "text/plain; charset=utf-8")
	header.Set("Title", e.title)
	if e.data.Link != "" {
		header.Set("Click", e.data.Link)
	}
	if e.data.Destructive {
		header.Set("Priority", "high")
		header.Set("Tags", "warning")
	}
	return []byte(strings.Join(e.lines(), "\n"))
}
