package transcript

import (
	"fmt"
	"strings"
	"testing"
)

// widened returns a line with a field added, so that it has a size with its end.
func widened(line string, size int) string {
	const start, end = `{"more":"`, `",`
	return start + strings.Repeat("x", size-len(start+end+line[1:])) + end + line[1:]
}

func TestLimitOfALineForCosts(t *testing.T) {
	for size, want := range map[int]int{8 << 20: 2, 8<<20 + 1: 1} {
		text := widened(responseLine("a", `"output_tokens":1`), size) + responseLine("b", `"output_tokens":1`)
		if got := batchAt(t, saveUsage(t, text), 0); len(got.Responses) != want || got.Offset != int64(len(text)) {
			t.Errorf("%d bytes: got %+v, want %d responses", size, got, want)
		}
	}
}

func TestLimitOfALineForTuning(t *testing.T) {
	long := strings.Repeat("x", 64<<20-1) + "\n"
	var got []string
	for line, err := range callLines(saveUsage(t, long+"x"+long+"end")) {
		got = append(got, fmt.Sprint(len(line), " ", err))
	}
	if want := "67108864 <nil>, 0 the line is longer than 64 MiB, 3 <nil>"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestLimitOfACount(t *testing.T) {
	got := batchAt(t, saveUsage(t, responseLine("a", `"output_tokens":100000000`)+responseLine("b", `"output_tokens":100000001`)), 0)
	if len(got.Responses) != 1 || got.Responses[0].ID != "a" {
		t.Errorf("got %+v", got)
	}
}
