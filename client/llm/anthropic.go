package llm

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/anthropics/anthropic-sdk-go"
	"github.com/anthropics/anthropic-sdk-go/option"

	"agentboard/client"
)

func askAnthropic(ctx context.Context, req Request) (Response, error) {
	if cmp.Or(os.Getenv("ANTHROPIC_API_KEY"), os.Getenv("ANTHROPIC_AUTH_TOKEN")) == "" {
		return Response{}, errNotSetUp
	}
	params := anthropic.MessageNewParams{
		Model: req.Model, MaxTokens: int64(req.MaxTokens),
		Messages: []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(req.Prompt))},
	}
	if req.System != "" {
		params.System = []anthropic.TextBlockParam{{Text: req.System}}
	}
	// Without a timeout of our own, the SDK refuses a large MaxTokens.
	messages := anthropic.NewMessageService(append(anthropic.DefaultClientOptions(), option.WithMaxRetries(retries), option.WithRequestTimeout(timeLimit))...)
	message, err := messages.New(ctx, params)
	if failure, ok := errors.AsType[*anthropic.Error](err); ok {
		return Response{}, apiError(failure.StatusCode, []byte(failure.RawJSON()))
	} else if err != nil {
		return Response{}, err
	} else if message == nil || message.StopReason == "" {
		return Response{}, errNoAnswer
	}

	// Input already leaves out the cache, and output includes thinking.
	u, forAnHour := message.Usage, message.Usage.CacheCreation.Ephemeral1hInputTokens
	resp := Response{
		Truncated: message.StopReason == anthropic.StopReasonMaxTokens || message.StopReason == anthropic.StopReasonModelContextWindowExceeded,
		Usage: client.Usage{
			Model: message.Model, Input: u.InputTokens, Output: u.OutputTokens, CacheRead: u.CacheReadInputTokens,
			CacheWrite5m: max(0, u.CacheCreationInputTokens-forAnHour), CacheWrite1h: forAnHour,
		},
	}
	for _, block := range message.Content {
		resp.Text += block.Text // which other kinds of block do not have
	}
	if message.StopReason == anthropic.StopReasonRefusal {
		return resp, ErrRefused
	}
	return resp, nil
}
