package transcript

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
	"time"

	"agentboard/internal/cost"
)

const (
	interruptionMark = "[Request interrupted by user"

	// A response beyond these limits, each far above real use, is not believed.
	maxTokenCount  = 100_000_000
	maxWebSearches = 10_000
	maxNameBytes   = 512
)

// A usageLine is what usage needs from a line of a transcript.
type usageLine struct {
	Type      string `json:"type"`
	Timestamp string `json:"timestamp"`
	Message   struct {
		ID    string         `json:"id"`
		Model string         `json:"model"`
		Usage *reportedUsage `json:"usage"`
	} `json:"message"`
}

type reportedUsage struct {
	Input      int64  `json:"input_tokens"`
	Output     int64  `json:"output_tokens"`
	CacheRead  int64  `json:"cache_read_input_tokens"`
	CacheWrite int64  `json:"cache_creation_input_tokens"`
	Speed      string `json:"speed"`
	Region     string `json:"inference_geo"`
	Split      struct {
		Short int64 `json:"ephemeral_5m_input_tokens"`
		Long  int64 `json:"ephemeral_1h_input_tokens"`
	} `json:"cache_creation"`
	ServerTools struct {
		WebSearches int64 `json:"web_search_requests"`
	} `json:"server_tool_use"`
}

// A usageTally gathers a batch, line by line.
type usageTally struct {
	// Until the batch is done, CacheWrite5m holds the writes of both lengths.
	// Otherwise a line that splits them and one that does not would both count.
	responses   []Response
	index       map[string]int
	interrupted time.Time
}

// add takes in a line, unless it starts a response that there is no room for.
func (t *usageTally) add(text []byte) (taken bool) {
	// Most of a transcript is the results of tools, which need no parsing.
	marked := bytes.Contains(text, []byte(interruptionMark))
	if !marked && t.interrupted.IsZero() && !bytes.Contains(text, []byte(`"usage"`)) {
		return true
	}
	var line usageLine
	if json.Unmarshal(text, &line) != nil {
		return true
	}
	switch line.Type {
	case "assistant":
		if response, ok := line.response(); ok && !t.merge(response) {
			return false
		}
		t.interrupted = time.Time{}
	case "user":
		t.interrupted = time.Time{}
		if marked && strings.HasPrefix(closingText(text), interruptionMark) {
			t.interrupted = line.time()
		}
	}
	return true
}

func (t *usageTally) merge(r Response) (taken bool) {
	i, known := t.index[r.ID]
	if !known {
		if len(t.responses) == maxBatchResponses {
			return false
		}
		t.index[r.ID], t.responses = len(t.responses), append(t.responses, r)
		return true
	}
	use := &t.responses[i].Use
	use.Tokens = use.Tokens.Max(r.Use.Tokens)
	use.WebSearches = max(use.WebSearches, r.Use.WebSearches)
	use.Fast, use.USOnly = use.Fast || r.Use.Fast, use.USOnly || r.Use.USOnly
	use.Model, use.At = cmp.Or(use.Model, r.Use.Model), cmp.Or(use.At, r.Use.At)
	return true
}

func (t *usageTally) batch(offset int64, more bool) Batch {
	for i := range t.responses {
		tokens := &t.responses[i].Use.Tokens
		tokens.CacheWrite5m -= tokens.CacheWrite1h
	}
	return Batch{Responses: t.responses, Interrupted: t.interrupted, Offset: offset, More: more}
}

func (l *usageLine) response() (Response, bool) {
	m, u := l.Message, l.Message.Usage
	// The host writes its own error messages as responses of the model <synthetic>.
	if u == nil || m.ID == "" || m.Model == "<synthetic>" || max(len(m.ID), len(m.Model)) > maxNameBytes || !u.plausible() {
		return Response{}, false
	}
	return Response{ID: m.ID, Use: cost.Use{
		Model: m.Model,
		Tokens: cost.Tokens{
			Input: u.Input, Output: u.Output, CacheRead: u.CacheRead,
			CacheWrite5m: max(u.CacheWrite, u.Split.Short+u.Split.Long), CacheWrite1h: u.Split.Long,
		},
		Fast:        u.Speed == "fast",
		USOnly:      u.Region == "us",
		WebSearches: u.ServerTools.WebSearches,
		At:          l.time(),
	}}, true
}

func (u *reportedUsage) plausible() bool {
	for _, count := range []int64{u.Input, u.Output, u.CacheRead, u.CacheWrite, u.Split.Short, u.Split.Long} {
		if count < 0 || count > maxTokenCount {
			return false
		}
	}
	return 0 <= u.ServerTools.WebSearches && u.ServerTools.WebSearches <= maxWebSearches
}

// time returns when the line was written, or zero if it does not say.
func (l *usageLine) time() time.Time {
	at, _ := time.Parse(time.RFC3339, l.Timestamp)
	return at
}

// closingText returns the text that a message ends with. The result of a tool
// is not text in this sense: a file may say anything.
func closingText(text []byte) string {
	var line struct {
		Message struct{ Content json.RawMessage }
	}
	if json.Unmarshal(text, &line) != nil {
		return ""
	}
	var plain string
	if json.Unmarshal(line.Message.Content, &plain) == nil {
		return plain
	}
	var blocks []struct{ Type, Text string }
	if json.Unmarshal(line.Message.Content, &blocks) != nil || len(blocks) == 0 || blocks[len(blocks)-1].Type != "text" {
		return ""
	}
	return blocks[len(blocks)-1].Text
}
