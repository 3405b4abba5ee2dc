package executor

import (
	"fmt"
	"strings"
	"testing"

	"agentboard/internal/backlog"
)

func TestLimitOfAPrompt(t *testing.T) {
	for size, want := range map[int]string{64 << 10: "<nil>", 64<<10 + 1: "up to 64 KiB; mend or delete it"} {
		_, err := promptFor(map[string]string{"user/prompts/worker.md": "---\nversion: 2\n---\n" + strings.Repeat("x", size) + "\n"}, "worker")
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%d bytes: got %v, want %q", size, err, want)
		}
	}
}

func TestLimitOfTheDiffInABrief(t *testing.T) {
	for size, cut := range map[int]bool{100 << 10: false, 100<<10 + 1: true} {
		brief := briefOf(Part{Diff: strings.Repeat("~", size), Assignment: &backlog.Assignment{Run: backlog.Run{Role: backlog.Reviewer}}})
		if strings.Count(brief, "~") != 100<<10 || strings.Contains(brief, "read the files for the rest") != cut {
			t.Errorf("of %d bytes the brief has %d", size, strings.Count(brief, "~"))
		}
	}
}
