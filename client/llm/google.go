package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"google.golang.org/genai"

	"agentboard/client"
)

func askGoogle(ctx context.Context, req Request) (Response, error) {
	key := cmp.Or(os.Getenv("GOOGLE_API_KEY"), os.Getenv("GEMINI_API_KEY"))
	if key == "" {
		return Response{}, errNotSetUp
	}
	// This SDK retries only when told to. The pauses are those of the other two.
	retry := &genai.HTTPRetryOptions{Attempts: new(int32(retries + 1)), InitialDelay: new(0.5), Jitter: new(0.25)}
	gemini, err := genai.NewClient(ctx, &genai.ClientConfig{APIKey: key, Backend: genai.BackendGeminiAPI, HTTPOptions: genai.HTTPOptions{RetryOptions: retry}})
	if err != nil {
		return Response{}, err
	}
	config := &genai.GenerateContentConfig{MaxOutputTokens: int32(req.MaxTokens)}
	if req.System != "" {
		config.SystemInstruction = genai.NewContentFromText(req.System, genai.RoleUser)
	}
	content, err := gemini.Models.GenerateContent(ctx, req.Model, genai.Text(req.Prompt), config)
	if failure, ok := errors.AsType[genai.APIError](err); ok {
		return Response{}, apiError(failure.Code, []byte(failure.Message))
	} else if err != nil {
		return Response{}, err
	}
	return readGemini(content)
}

func readGemini(content *genai.GenerateContentResponse) (Response, error) {
	// The prompt's count includes the cache, but thoughts are counted apart from the answer.
	u := cmp.Or(content.UsageMetadata, new(genai.GenerateContentResponseUsageMetadata))
	resp := Response{Usage: client.Usage{
		Model: content.ModelVersion, CacheRead: int64(u.CachedContentTokenCount),
		Input:  int64(max(0, u.PromptTokenCount-u.CachedContentTokenCount) + u.ToolUsePromptTokenCount),
		Output: int64(u.CandidatesTokenCount + u.ThoughtsTokenCount),
	}}
	if feedback := content.PromptFeedback; feedback != nil && feedback.BlockReason != "" {
		return resp, fmt.Errorf("%w: %s", ErrRefused, feedback.BlockReason)
	} else if len(content.Candidates) == 0 || content.Candidates[0] == nil {
		return resp, errNoAnswer
	}
	finish := content.Candidates[0].FinishReason
	resp.Text, resp.Truncated = content.Text(), finish == genai.FinishReasonMaxTokens
	if finish != "" && finish != genai.FinishReasonStop && !resp.Truncated {
		return resp, fmt.Errorf("%w: %s", ErrRefused, finish)
	}
	return resp, nil
}
