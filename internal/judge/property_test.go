package judge

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"agentboard/internal/disk"
	"agentboard/internal/settings"
)

var commands = []string{
	"ls", "cat notes.txt", "cat /etc/passwd", "cat .env", "git status", "git commit -m x", "git push", "git push --force", "make test",
	"touch new", "echo x > new", "rm notes.txt", "rm -rf /", "curl https://example.com", "./run", "sudo ls", "true", "x=$(date)", "gh pr view",
	"for f in src/*; do wc -l $f; done", "touch .mcp.json", "agentboard approve x", "bash -c 'touch y'", "export PATH=/tmp", "exit",
}

func TestAddingACommandNeverLoosens(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"command": "git push --force", "decision": "deny"}, {"command": ["git push", "curl", "echo"], "decision": "allow"}`)
	for range 3000 {
		rules.Settings.Preset = settings.Preset(pick([]string{"careful", "standard", "follow"}))
		line := pick(commands)
		for range 3 {
			longer := fmt.Sprintf(pick([]string{"%s; %s", "%s && %s", "%s || %s", "%s | %s", "%s & %s", "%s\n%s", "%[2]s; %[1]s", "( %s ); echo $( %s )"}), line, pick(commands))
			if before, after := Call(callOf(line), rules), Call(callOf(longer), rules); after.Verdict > before.Verdict {
				t.Fatalf("under %s, %q is %s but %q is %s", rules.Settings.Preset, line, before.Verdict, longer, after.Verdict)
			}
			line = longer
		}
	}
}

func TestNoInputPanics(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := append(strings.Fields("$( ) ` ' \" \\ { } ${ [[ ]] (( )) << <<< > | & ; * ~ -- - = \x00 \xff é if then fi do done case esac"), commands...)
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"command": "git push -f", "decision": "deny"}, {"command": "rm", "decision": "allow"}, {"path": "src/**", "decision": "allow"}`)
	for range 20_000 {
		var line strings.Builder
		for range 1 + random.IntN(8) {
			line.WriteString(pieces[random.IntN(len(pieces))] + strings.Repeat(" ", random.IntN(2)))
		}
		c := callOf(line.String())
		ruling := Call(c, rules)
		_, _ = ruling.Offer(c)
		for _, part := range ruling.Parts {
			if part.Start < 0 || part.Start > part.End || part.End > line.Len() {
				t.Fatalf("%q has a part from %d to %d", line.String(), part.Start, part.End)
			}
		}
	}
}

// BenchmarkTypical judges on the real file system, with its look-ups of paths.
func BenchmarkTypical(b *testing.B) {
	rules, dir := defaults(), b.TempDir()
	rules.Machine.Files = disk.Files{}
	for name, text := range map[string]string{
		"read":     "git status --short",
		"pipeline": "cd src && grep -rn TODO . | head -20",
		"build":    "CI=1 timeout 60 go test ./... > out.log 2>&1",
		"commit":   "git add -A && git commit -m \"$(cat <<'EOF'\nFix the total\nEOF\n)\"",
	} {
		b.Run(name, func(b *testing.B) {
			c := callOf(text)
			c.Cwd, c.Plugin = dir, ""
			for b.Loop() {
				Call(c, rules)
			}
		})
	}
}

// BenchmarkGrowth shows that the time for a byte does not grow with the length.
func BenchmarkGrowth(b *testing.B) {
	rules := defaults()
	for name, unit := range map[string]string{"list": "ls a; ", "pipe": "cat|", "words": "a ", "nested": "$(", "braces": "{a,b}", "quotes": `"a"'b'`} {
		for _, size := range []int{1 << 12, 1 << 16, 1 << 20} {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				c := callOf("echo " + strings.Repeat(unit, (size-10)/len(unit)) + "ls")
				for b.Loop() {
					Call(c, rules)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*size), "ns/byte")
			})
		}
	}
}
