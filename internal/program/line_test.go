package program

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"agentboard/internal/call"
)

// A word after -- is an operand, so one that looks like a dry run must not hide an
// effect, whatever flag comes before the --.
func TestNoDryRunAfterTheEndOfFlags(t *testing.T) {
	describe := func(words ...string) *Action {
		var args []Arg
		for _, word := range words {
			args = append(args, Arg{Text: word})
		}
		return Builtin().Describe(args, Input{})
	}
	tried := 0
	var visit func(c *command, words []string)
	visit = func(c *command, words []string) {
		flags := []string{"operand", "--unlisted"}
		for from := c; from != nil; from = from.flagParent() {
			flags = slices.AppendSeq(flags, maps.Keys(from.flags))
		}
		for _, dry := range []string{"-n", "--dry-run", "--dry-run=client", "--dryrun", "--dry"} {
			if name, _, _ := strings.Cut(dry, "="); c.flag(name) == nil {
				continue
			}
			for _, flag := range flags {
				line := slices.Concat(words, []string{flag, "--", "x", dry})
				got, want := describe(line...), describe(slices.Concat(line[:len(line)-1], []string{"y"})...)
				if tried++; !got.Effects.Has(call.Unknown) && !want.Effects.Only(got.Effects|call.Read) || want.Destructive && !got.Destructive {
					t.Errorf("%s: got %s, want %s", strings.Join(line, " "), got.Effects, want.Effects)
				}
			}
		}
		for name, sub := range c.subs {
			visit(sub, append(slices.Clip(words), name))
		}
	}
	for _, e := range Builtin().entries {
		if c, err := e.compile(); err == nil && e.names[0][0] != '.' {
			visit(c, e.names[:1])
		}
	}
	if tried < 1000 {
		t.Errorf("only %d lines were tried", tried)
	}
}
