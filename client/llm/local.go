package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"syscall"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"agentboard/client"
)

// usualLocalURL is Ollama's. Tests point it at a server of their own.
var usualLocalURL = "http://localhost:11434"

func askLocal(ctx context.Context, req Request) (Response, error) {
	named := os.Getenv("AGENT_BOARD_LOCAL_URL")
	base := strings.TrimSuffix(strings.TrimRight(cmp.Or(named, usualLocalURL), "/"), "/v1")
	if !strings.HasPrefix(base, "http://") && !strings.HasPrefix(base, "https://") {
		return Response{}, fmt.Errorf("AGENT_BOARD_LOCAL_URL is %q; it must start with http:// or https://", named)
	}
	params := chatParams(req)
	params.MaxTokens = openai.Int(int64(req.MaxTokens)) // not all such servers know its newer name
	// The SDK's defaults are left out, as they would send this server OpenAI's key.
	options := []option.RequestOption{option.WithBaseURL(base + "/v1/"), option.WithMaxRetries(0)}
	if key := os.Getenv("AGENT_BOARD_LOCAL_KEY"); key != "" {
		options = append(options, option.WithAPIKey(key))
	}
	resp, err := chat(ctx, params, options...)
	switch {
	case named == "" && errors.Is(err, syscall.ECONNREFUSED):
		return Response{}, errNotSetUp
	case !notFound(err):
		return resp, err
	}
	resp, nativeErr := askOllama(ctx, base, req)
	if notFound(nativeErr) { // either can be the one that says that the model is missing
		return resp, fmt.Errorf("%w; at /api/generate, %w", err, nativeErr)
	}
	return resp, nativeErr
}

func notFound(err error) bool {
	failure, ok := errors.AsType[*APIError](err)
	return ok && failure.Status == http.StatusNotFound
}

// askOllama uses Ollama's own route, for a server that has no other.
func askOllama(ctx context.Context, base string, req Request) (Response, error) {
	body, _ := json.Marshal(map[string]any{ // strings and numbers cannot fail
		"model": req.Model, "system": req.System, "prompt": req.Prompt, "stream": false,
		"options": map[string]int{"num_predict": req.MaxTokens},
	})
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, base+"/api/generate", bytes.NewReader(body))
	if err != nil {
		return Response{}, err
	}
	post.Header.Set("Content-Type", "application/json")
	if key := os.Getenv("AGENT_BOARD_LOCAL_KEY"); key != "" {
		post.Header.Set("Authorization", "Bearer "+key)
	}
	raw, err := http.DefaultClient.Do(post)
	if err != nil {
		return Response{}, err
	}
	defer raw.Body.Close()
	if body, err = io.ReadAll(raw.Body); err != nil {
		return Response{}, err
	} else if raw.StatusCode != http.StatusOK {
		return Response{}, apiError(raw.StatusCode, body)
	}
	var reply struct {
		Response string `json:"response"`
		Done     bool   `json:"done"`
		Reason   string `json:"done_reason"`
		Input    int64  `json:"prompt_eval_count"`
		Output   int64  `json:"eval_count"`
	}
	if json.Unmarshal(body, &reply) != nil || !reply.Done {
		return Response{}, errNoAnswer
	}
	return Response{Text: reply.Response, Truncated: reply.Reason == "length", Usage: client.Usage{Input: reply.Input, Output: reply.Output}}, nil
}
