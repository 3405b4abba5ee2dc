package llm

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"agentboard/client"
)

// Each format has what one vendor's API takes and gives. An answer has a %s for why it ended.
var formats = []struct {
	model    string
	provider Provider

	path, keyHeader, key, request string
	answer, done, cut, refused    string
	usage                         client.Usage
	failure                       string
	retried                       bool
}{{
	model: "haiku", provider: Anthropic, path: "/v1/messages", keyHeader: "X-Api-Key", key: "anthropic-key",
	request: `{"model": "claude-haiku-5-5", "max_tokens": 30000, "system": [{"type": "text", "text": "Be brief."}],
		"messages": [{"role": "user", "content": [{"type": "text", "text": "Hi"}]}]}`,
	answer: `{"id": "msg_1", "type": "message", "role": "assistant", "model": "claude-haiku-5-5", "stop_reason": "%s",
		"content": [{"type": "thinking", "thinking": "Hm", "signature": "s"}, {"type": "text", "text": "Hel"}, {"type": "text", "text": "lo"}],
		"usage": {"input_tokens": 10, "output_tokens": 50, "output_tokens_details": {"thinking_tokens": 30}, "cache_read_input_tokens": 200,
			"cache_creation_input_tokens": 70, "cache_creation": {"ephemeral_5m_input_tokens": 30, "ephemeral_1h_input_tokens": 40}}}`,
	done: "end_turn", cut: "max_tokens", refused: "refusal",
	usage:   client.Usage{Model: "claude-haiku-5-5", Input: 10, Output: 50, CacheRead: 200, CacheWrite5m: 30, CacheWrite1h: 40},
	failure: `{"type": "error", "error": {"type": "api_error", "message": "Not now (%d)."}, "request_id": "req_1"}`, retried: true,
}, {
	model: "gpt-4o", provider: OpenAI, path: "/chat/completions", keyHeader: "Authorization", key: "Bearer openai-key",
	request: `{"model": "gpt-4o", "max_completion_tokens": 30000, "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hi"}]}`,
	answer: `{"id": "chatcmpl-1", "object": "chat.completion", "model": "gpt-4o-2024-08-06",
		"choices": [{"index": 0, "message": {"role": "assistant", "content": "Hello", "refusal": null}, "finish_reason": "%s"}],
		"usage": {"prompt_tokens": 240, "completion_tokens": 50, "total_tokens": 290,
			"prompt_tokens_details": {"cached_tokens": 200, "cache_write_tokens": 30}, "completion_tokens_details": {"reasoning_tokens": 30}}}`,
	done: "stop", cut: "length", refused: "content_filter",
	usage:   client.Usage{Model: "gpt-4o-2024-08-06", Input: 10, Output: 50, CacheRead: 200, CacheWrite5m: 30},
	failure: `{"error": {"message": "Not now (%d).", "type": "invalid_request_error", "param": null, "code": null}}`, retried: true,
}, {
	model: "gemini-2.5-flash", provider: Google, path: "/v1/models/gemini-2.5-flash:generateContent", keyHeader: "X-Goog-Api-Key", key: "gemini-key",
	request: `{"contents": [{"role": "user", "parts": [{"text": "Hi"}]}], "generationConfig": {"maxOutputTokens": 30000},
		"systemInstruction": {"role": "user", "parts": [{"text": "Be brief."}]}}`,
	answer: `{"modelVersion": "gemini-2.5-flash",
		"candidates": [{"content": {"role": "model", "parts": [{"text": "Hm", "thought": true}, {"text": "Hello"}]}, "finishReason": "%s"}],
		"usageMetadata": {"promptTokenCount": 210, "cachedContentTokenCount": 200, "candidatesTokenCount": 20, "thoughtsTokenCount": 30, "totalTokenCount": 260}}`,
	done: "STOP", cut: "MAX_TOKENS", refused: "SAFETY",
	usage:   client.Usage{Model: "gemini-2.5-flash", Input: 10, Output: 50, CacheRead: 200},
	failure: `{"error": {"code": %[1]d, "message": "Not now (%[1]d).", "status": "RESOURCE_EXHAUSTED"}}`, retried: true,
}, {
	model: "llama3.2", provider: Local, path: "/v1/chat/completions", keyHeader: "Authorization", key: "", // and so not OpenAI's
	request: `{"model": "llama3.2", "max_tokens": 30000, "messages": [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hi"}]}`,
	answer: `{"id": "chatcmpl-1", "object": "chat.completion", "model": "llama3.2",
		"choices": [{"index": 0, "message": {"role": "assistant", "content": "Hello"}, "finish_reason": "%s"}],
		"usage": {"prompt_tokens": 10, "completion_tokens": 50, "total_tokens": 60}}`,
	done: "stop", cut: "length", refused: "content_filter",
	usage:   client.Usage{Model: "local/llama3.2", Input: 10, Output: 50},
	failure: `{"error": "Not now (%d)."}`,
}}

func greet(ctx context.Context, model string) (Response, error) {
	return Generate(ctx, Request{Model: model, System: "Be brief.", Prompt: "Hi", MaxTokens: 30_000})
}

func TestAnswers(t *testing.T) {
	for _, f := range formats {
		for _, end := range []string{f.done, f.cut, f.refused} {
			t.Run(f.model+" "+end, func(t *testing.T) {
				v := newVendor(t, reply{200, fmt.Sprintf(f.answer, end)})
				got, err := greet(t.Context(), f.model)
				if end == f.refused && !errors.Is(err, ErrRefused) || end != f.refused && err != nil {
					t.Fatal("got the error", err)
				}
				if want := (Response{f.provider, "Hello", end == f.cut, f.usage}); got != want {
					t.Errorf("got %+v, want %+v", got, want)
				}
				v.got()[0].expect(t, f.path, f.request)
				if key := v.got()[0].header.Get(f.keyHeader); key != f.key {
					t.Errorf("the key was %q, want %q", key, f.key)
				}
			})
		}
	}
}

func wantStatus(t *testing.T, got Response, err error, status int, message string) {
	t.Helper()
	failure, ok := errors.AsType[*APIError](err)
	if !ok || *failure != (APIError{status, message}) || got.Text != "" || got.Usage != (client.Usage{Model: got.Usage.Model}) {
		t.Errorf("got %+v and %v, want only status %d: %s", got, err, status, message)
	}
}

func TestAnErrorStaysAnError(t *testing.T) {
	for _, f := range formats {
		for _, status := range []int{401, 429} {
			t.Run(fmt.Sprint(f.model, " ", status), func(t *testing.T) {
				v, tries := newVendor(t, reply{status, fmt.Sprintf(f.failure, status)}), 1
				got, err := greet(t.Context(), f.model)
				wantStatus(t, got, err, status, fmt.Sprintf("Not now (%d).", status))
				if status == 429 && f.retried {
					tries = 3
				}
				if len(v.got()) != tries {
					t.Errorf("it tried %d times, want %d", len(v.got()), tries)
				}
			})
		}
		t.Run(f.model+" behind a gateway", func(t *testing.T) {
			newVendor(t, reply{403, "Ask your administrator.\n"})
			got, err := greet(t.Context(), f.model)
			wantStatus(t, got, err, 403, "Ask your administrator.")
		})
		for _, body := range []string{"{}", "<p>Welcome", `{"choices": [`} {
			t.Run(f.model+" answers "+body, func(t *testing.T) {
				newVendor(t, reply{200, body})
				if got, err := greet(t.Context(), f.model); err == nil || got.Usage.Simulated {
					t.Errorf("got %+v, %v", got, err)
				}
			})
		}
	}
}

func TestAPassingFailureIsRetried(t *testing.T) {
	for _, f := range formats {
		if f.retried {
			newVendor(t, reply{503, fmt.Sprintf(f.failure, 503)}, reply{200, fmt.Sprintf(f.answer, f.done)})
			if got, err := greet(t.Context(), f.model); err != nil || got.Usage != f.usage {
				t.Errorf("%s: got %+v, %v", f.model, got, err)
			}
		}
	}
}

func TestCancellingEndsTheRequest(t *testing.T) {
	for _, f := range formats {
		ctx, cancel := context.WithCancel(t.Context())
		returned := make(chan struct{})
		stalled := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { cancel(); <-returned }))
		newVendor(t, reply{})
		for _, name := range addresses {
			t.Setenv(name, stalled.URL)
		}
		if _, err := greet(ctx, f.model); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", f.model, err)
		}
		close(returned)
		stalled.Close()
	}
}

func TestABlockedPromptIsARefusal(t *testing.T) {
	newVendor(t, reply{200, `{"promptFeedback": {"blockReason": "SAFETY"}, "usageMetadata": {"promptTokenCount": 7, "totalTokenCount": 7}}`})
	if got, err := greet(t.Context(), "gemini-2.5-pro"); !errors.Is(err, ErrRefused) || got.Usage.Input != 7 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestOllamasOwnRoute(t *testing.T) {
	noRoute := reply{404, "404 page not found"}
	v := newVendor(t, noRoute, reply{200, `{"model": "qwen3", "response": "Hello", "done": true, "done_reason": "length", "prompt_eval_count": 10, "eval_count": 50}`})
	t.Setenv("AGENT_BOARD_LOCAL_URL", v.URL+"/v1/")
	t.Setenv("AGENT_BOARD_LOCAL_KEY", "local-key")
	got, err := greet(t.Context(), "qwen3")
	if want := (Response{Local, "Hello", true, client.Usage{Model: "local/qwen3", Input: 10, Output: 50}}); got != want || err != nil {
		t.Fatalf("got %+v, %v", got, err)
	}
	v.got()[1].expect(t, "/api/generate", `{"model": "qwen3", "system": "Be brief.", "prompt": "Hi", "stream": false, "options": {"num_predict": 30000}}`)
	for _, request := range v.got() {
		if key := request.header.Get("Authorization"); key != "Bearer local-key" {
			t.Errorf("%s got the key %q", request.path, key)
		}
	}

	newVendor(t, noRoute, reply{404, `{"error": "model 'qwen3' not found"}`})
	if _, err := greet(t.Context(), "qwen3"); err == nil || !strings.Contains(err.Error(), "model 'qwen3' not found") {
		t.Errorf("a missing model got %v", err)
	}
}

func TestOnlyWhatIsNotSetUpIsSimulated(t *testing.T) {
	gone := httptest.NewServer(nil)
	gone.Close()
	defer func(url string) { usualLocalURL = url }(usualLocalURL)
	usualLocalURL = gone.URL
	t.Setenv("AGENT_BOARD_LOCAL_URL", "")
	for _, f := range formats {
		got, err := greet(t.Context(), f.model)
		if err != nil || !got.Usage.Simulated || !strings.HasPrefix(got.Text, "[simulated") || got.Provider != f.provider || got.Usage.Input != 2 {
			t.Errorf("%s: got %+v, %v", f.model, got, err)
		}
	}
	for _, url := range []string{gone.URL, "no-scheme"} {
		t.Setenv("AGENT_BOARD_LOCAL_URL", url)
		if got, err := greet(t.Context(), "llama3.2"); err == nil || got.Usage.Simulated {
			t.Errorf("a server named %s: got %+v, %v", url, got, err)
		}
	}
	for _, req := range []Request{{Model: "oracle"}, {Model: "opus", MaxTokens: -1}} {
		if got, err := Generate(t.Context(), req); err == nil {
			t.Errorf("%+v got %+v", req, got)
		}
	}
}
