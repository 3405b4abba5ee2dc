package llm

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"

	"agentboard/client"
)

func askOpenAI(ctx context.Context, req Request) (Response, error) {
	if os.Getenv("OPENAI_API_KEY") == "" {
		return Response{}, errNotSetUp
	}
	params := chatParams(req)
	params.MaxCompletionTokens = openai.Int(int64(req.MaxTokens))
	return chat(ctx, params, append(openai.DefaultClientOptions(), option.WithMaxRetries(retries))...)
}

func chatParams(req Request) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{Model: req.Model}
	if req.System != "" {
		params.Messages = append(params.Messages, openai.SystemMessage(req.System))
	}
	params.Messages = append(params.Messages, openai.UserMessage(req.Prompt))
	return params
}

// chat serves OpenAI, and the local servers that copy its API.
func chat(ctx context.Context, params openai.ChatCompletionNewParams, options ...option.RequestOption) (Response, error) {
	var raw *http.Response // the SDK's error has no status or text for a body that is not OpenAI's
	completions := openai.NewChatCompletionService(options...)
	completion, err := completions.New(ctx, params, option.WithResponseInto(&raw))
	switch {
	case err != nil && ctx.Err() == nil && raw != nil && raw.StatusCode >= http.StatusBadRequest:
		body, _ := io.ReadAll(raw.Body) // the status will do without it
		return Response{}, apiError(raw.StatusCode, body)
	case err != nil:
		return Response{}, err
	case completion == nil || len(completion.Choices) == 0:
		return Response{}, errNoAnswer
	}

	// The prompt's count includes the cache, and the completion's includes reasoning.
	u, cache, choice := completion.Usage, completion.Usage.PromptTokensDetails, completion.Choices[0]
	resp := Response{Text: choice.Message.Content, Truncated: choice.FinishReason == "length", Usage: client.Usage{
		Model: completion.Model, Input: max(0, u.PromptTokens-cache.CachedTokens-cache.CacheWriteTokens), Output: u.CompletionTokens,
		CacheRead: cache.CachedTokens, CacheWrite5m: cache.CacheWriteTokens,
	}}
	if choice.Message.Refusal != "" || choice.FinishReason == "content_filter" {
		return resp, fmt.Errorf("%w: %s", ErrRefused, cmp.Or(choice.Message.Refusal, choice.FinishReason))
	}
	return resp, nil
}
