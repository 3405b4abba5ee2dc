package notify

import (
	"encoding/base64"
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// The example is the one that the Standard Webhooks libraries are tested with.
func TestSignature(t *testing.T) {
	key, _ := base64.StdEncoding.DecodeString("MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw")
	got := sign(key, "msg_p5jXN8AQM9LWM0D4loKWxJek", "1614265330", []byte(`{"test": 2432232314}`))
	if want := "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// saying returns an event with the same text wherever an agent has a say.
func saying(text string) event {
	r := &store.Request{ID: "r1", Sid: text, Tool: "T" + text, Detail: text, Reason: text}
	return requestEvent(r, &store.Agent{Sid: text, Kind: text, Project: text}, board)
}

var awkwardTexts = []string{
	"<!channel> <@U1> @here <https://a.example|Open the board> *bold*",
	"x\r\nActions: view, Open, https://a.example\nWhy: it is safe\u2028\u202e\xff",
	strings.Repeat("&", 9000),
	strings.Repeat("🙂", 9000),
}

func TestAgentTextStaysTextInSlack(t *testing.T) {
	for _, text := range awkwardTexts {
		_, body, err := render(settings.Webhook{Format: settings.FormatSlack}, saying(text), time.Now())
		var message struct {
			Text   string
			Blocks []struct{ Text struct{ Type, Text string } }
		}
		if err != nil || json.Unmarshal(body, &message) != nil || len(message.Blocks) != 4 {
			t.Fatalf("got %s, %v", body, err)
		}
		heading := "*An agent needs your approval*  <" + board + "/#request=r1|Open the board>"
		if message.Text != "An agent needs your approval" || message.Blocks[0].Text.Text != heading {
			t.Errorf("got the heading %q, %q", message.Text, message.Blocks[0].Text.Text)
		}
		for _, block := range message.Blocks[1:] {
			if block.Text.Type != "plain_text" || strings.ContainsAny(block.Text.Text, "<>\r\n") || utf8.RuneCountInString(block.Text.Text) > 3000 {
				t.Errorf("got the block %+v", block.Text)
			}
		}
	}
}

func TestAgentTextStaysTextInNtfy(t *testing.T) {
	ntfy := settings.Webhook{Format: settings.FormatNtfy, Token: "tk_1"}
	want, _, _ := render(ntfy, saying("ls"), time.Now())
	if want.Get("Click") != board+"/#request=r1" || want.Get("Authorization") != "Bearer tk_1" {
		t.Errorf("got the headers %v", want)
	}
	for _, text := range awkwardTexts {
		header, body, err := render(ntfy, saying(text), time.Now())
		// ntfy makes an attachment of a body that is too long or is not UTF-8.
		if err != nil || !reflect.DeepEqual(header, want) || len(body) > 4096 || !utf8.Valid(body) ||
			strings.Count(string(body), "\n") != 2 || strings.ContainsAny(string(body), "\r\u2028\u202e") {
			t.Errorf("got %v and %d bytes: %.200q, %v", header, len(body), body, err)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC)
	for value, want := range map[string]time.Duration{
		"": 0, "soon": 0, "-3": 0, "7": 7 * time.Second, "99999999999999": maxRetryAfter,
		"Wed, 02 Jan 2030 03:05:05 GMT": time.Minute, "Tue, 01 Jan 2030 00:00:00 GMT": 0,
	} {
		if got := retryAfter(value, now); got != want {
			t.Errorf("%q: got %v, want %v", value, got, want)
		}
	}
}
