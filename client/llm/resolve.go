package llm

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/anthropics/anthropic-sdk-go"
)

// A Provider is who runs a model.
type Provider string

// The providers.
const (
	Anthropic Provider = "anthropic"
	OpenAI    Provider = "openai"
	Google    Provider = "google"
	Local     Provider = "local"
)

// families are tried in order. Open models come first, since some have a vendor's
// name in theirs, and a prompt that was meant to stay here must not leave.
var families = []struct {
	provider Provider
	names    *regexp.Regexp
}{
	{Local, regexp.MustCompile(`llama|mistral|mixtral|qwen|deepseek|gemma|gpt-oss|\blocal\b|\bphi(\d|\b)`)},
	{OpenAI, regexp.MustCompile(`^(ft:)?(gpt|chatgpt|o\d)`)},
	{Google, regexp.MustCompile(`^(models/)?gemini`)},
	{Anthropic, regexp.MustCompile(`^(claude|opus|sonnet|haiku|fable)`)},
}

// aliases are the latest of each family that the SDK knows.
var aliases = map[string]string{
	"opus":   anthropic.ModelClaudeOpus5_5,
	"sonnet": anthropic.ModelClaudeSonnet5_5,
	"haiku":  anthropic.ModelClaudeHaiku5_5,
	"fable":  anthropic.ModelClaudeFable5_1,
}

// Resolve returns a model's provider, and the id that is sent to it. The name is
// PROVIDER/ID, or one of a known family, such as opus, gpt-5, gemini-2.5-flash or
// llama3.2.
func Resolve(model string) (Provider, string, error) {
	provider, id := providerOf(strings.TrimSpace(model))
	if provider == "" || id == "" {
		return "", "", fmt.Errorf("no provider is known for the model %q; write it as anthropic/ID, openai/ID, google/ID or local/ID", model)
	}
	if provider == Anthropic {
		lower := strings.ToLower(id)
		if family, _, versioned := strings.Cut(lower, "-"); versioned && aliases[family] != "" {
			id = "claude-" + strings.ReplaceAll(lower, ".", "-")
		}
		id = cmp.Or(os.Getenv("AGENT_BOARD_ANTHROPIC_MODEL"), aliases[lower], id)
	}
	return provider, id, nil
}

func providerOf(model string) (Provider, string) {
	prefix, id, prefixed := strings.Cut(model, "/")
	named := Provider(strings.ToLower(prefix))
	if _, known := providers[named]; prefixed && known {
		return named, id
	}
	for _, family := range families {
		if family.names.MatchString(strings.ToLower(model)) {
			return family.provider, model
		}
	}
	return "", ""
}
