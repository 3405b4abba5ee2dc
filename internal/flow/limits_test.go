package flow

import (
	"fmt"
	"strings"
	"testing"
)

func TestLimitsOfAQuestion(t *testing.T) {
	each := func(n int, format string) (text string) {
		for i := range n {
			text += fmt.Sprintf(format, i)
		}
		return text
	}
	for limit, node := range map[int]func(n int) string{
		255: func(n int) string {
			return "type: choice, criteria: {" + each(n, "l%d: L, ") + "}, out: {" + each(n, "l%d: a, ") + "}"
		},
		26: func(n int) string {
			return fmt.Sprintf(`type: score, criteria: [%s], out: {"0..%d": a}`, each(n, "l%d, "), n-1)
		},
	} {
		for n, want := range map[int]string{limit: "<nil>", limit + 1: fmt.Sprint("2 to ", limit)} {
			_, err := Compile("f", "f.yaml", []byte(withNodes("n: {instructions: Q, "+node(n)+"}")), testScope(t))
			if !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%d criteria: got %v, want %q", n, err, want)
			}
		}
	}
}

func TestLimitOfACondition(t *testing.T) {
	c, err := CompileCondition("input.all(a, input.all(b, b == 0))", "input")
	if err != nil {
		t.Fatal(err)
	}
	// A turn costs five units, and so a million are just too many.
	for n, want := range map[int]string{999: "true <nil>", 1000: "false it costs more than 5000000 units"} {
		holds, err := c.Holds(t.Context(), map[string]any{"input": make([]int64, n)})
		if got := fmt.Sprint(holds, " ", err); !strings.Contains(got, want) {
			t.Errorf("%d turns: got %s, want %s", n*n, got, want)
		}
	}
}
