package backlog

import (
	"fmt"
	"strings"
	"testing"
)

func TestLimitOfAnAnswer(t *testing.T) {
	const start, end = `{"ok": true, "output": {"status": "approved"}, "summary": "`, `"}`
	for size, want := range map[int]string{256 << 10: "<nil>", 256<<10 + 1: "longer than 256 KiB; shorten it"} {
		reply := "So:\n```json\n" + start + strings.Repeat("x", size-len(start+end)) + end + "\n```"
		if _, err := ParseAnswer(Reviewer, AnswerIn(Reviewer, reply)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d bytes: got %v, want %q", size, err, want)
		}
	}
}
