package shell_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"agentboard/internal/call"
	"agentboard/internal/shell"
	"agentboard/internal/shell/shelltest"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "1000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func total(command string) (effects call.Effects, destructive bool) {
	for _, part := range shell.Analyze(command, shelltest.Env()) {
		effects, destructive = effects|part.Effects, destructive || part.Destructive
	}
	return effects &^ call.Read, destructive
}

var (
	plainCommands = []string{
		"ls", "cd src", "exit", "x=1", "break", "cat *.go", "touch a", "rm -rf b", "ls > out", "git push -f", "env", "./run", "sudo ls",
		"git fetch", "sed -i p notes.txt", "find . -delete",
	}
	// Each of these runs both A and B.
	surroundings = []string{
		"A; B", "B\nA", "A && B", "B || A", "A | B", "B | A", "B & A", "( A ); B", "{ B; A; }", "if B; then A; fi", "if A; then :; else B; fi",
		"while B; do A; done", "for i in 1 2; do A; B; done", "case x in y) B;; *) A;; esac", "echo \"$( A )\" <( B )", "g() { A; }; B",
		": ${v:-$( A )}; B", "v=$( B; A )", "[[ $( A ) ]] || B",
	}
)

func TestAddingACommandRemovesNoEffect(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.SampledFrom(plainCommands).Draw(t, "first")
		effects, destructive := total(line)
		for range rapid.IntRange(1, 4).Draw(t, "depth") {
			added := rapid.SampledFrom(plainCommands).Draw(t, "added")
			moreEffects, moreDestructive := total(added)
			line = strings.NewReplacer("A", "{ "+line+"; }", "B", added).Replace(rapid.SampledFrom(surroundings).Draw(t, "surrounding"))
			effects, destructive = effects|moreEffects, destructive || moreDestructive
			if got, gotDestructive := total(line); !effects.Only(got) || destructive && !gotDestructive {
				t.Fatalf("%s\n got %v, destructive %t\nwant %v, destructive %t", line, got, gotDestructive, effects, destructive)
			}
		}
	})
}

func allExamples() (all []string) {
	for _, name := range slices.Sorted(maps.Keys(constructs)) {
		commands, _ := examples(constructs[name])
		all = append(all, commands...)
	}
	return all
}

// checkShape holds for the parts of any input at all.
func checkShape(command string) error {
	parts := shell.Analyze(command, shelltest.Env())
	if len(parts) == 0 {
		return fmt.Errorf("%q has no parts", command)
	}
	for _, p := range parts {
		texts := slices.Concat(p.Words, p.Wrappers, []string{p.Why})
		for _, path := range p.Paths {
			texts = append(texts, path.Name, path.Alias)
			if !path.Open && !strings.HasPrefix(path.Name, "/") {
				return fmt.Errorf("%q has the relative path %q", command, path.Name)
			}
		}
		switch {
		case p.Start < 0 || p.Start > p.End || p.End > len(command), p.Named > len(p.Words), p.Effects == 0,
			!p.OnlyReads() && p.Why == "", p.Routine && p.Destructive, !utf8.ValidString(strings.Join(texts, " ")):
			return fmt.Errorf("%q has the part %#v", command, p)
		}
	}
	return nil
}

func TestAnyInputHasWellFormedParts(t *testing.T) {
	var pieces []string
	for _, command := range allExamples() {
		pieces = append(pieces, command+"\n")
		pieces = append(pieces, strings.SplitAfter(command, " ")...)
	}
	rapid.Check(t, func(t *rapid.T) {
		command := strings.Join(rapid.SliceOfN(rapid.OneOf(rapid.SampledFrom(pieces), rapid.StringN(0, 2, -1)), 0, 8).Draw(t, "pieces"), "")
		if err := checkShape(command); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzAnalyze(f *testing.F) {
	for _, command := range allExamples() {
		f.Add(command)
	}
	f.Fuzz(func(t *testing.T, command string) {
		if err := checkShape(command); err != nil {
			t.Fatal(err)
		}
	})
}

func nested(before, middle, after string, n int) string {
	return strings.Repeat(before, n) + middle + strings.Repeat(after, n)
}

// excessive would each take far too long to follow to its end.
func excessive() map[string]string {
	var variables strings.Builder
	for i := range 10000 {
		fmt.Fprintf(&variables, "v%d=1 ", i)
	}
	return map[string]string{
		"length":        "echo " + strings.Repeat("a", 1<<20),
		"statements":    strings.Repeat("ls;", 300000),
		"chain":         strings.Repeat("ls&&", 200000) + "ls",
		"arguments":     "find" + strings.Repeat(" -a -name x", 50000),
		"substitutions": nested("echo $(", "ls", ")", 2000),
		"parameters":    "echo " + nested("${a:-", "b", "}", 2000),
		"brackets":      nested("( ", "ls", " )", 100000),
		"wrappers":      strings.Repeat("nice ", 1000) + "ls",
		"evals":         strings.Repeat("eval ", 1000) + "ls",
		"braces":        "echo " + strings.Repeat("{a,b}", 60),
		"doubling":      "a=aaaaaaaa" + strings.Repeat("; a=$a$a", 60),
		"loops":         nested("for i in 1 2 3 4; do ", "ls", "; done", 40),
		"calls":         "a(){ :;}; b(){ a;a;a;a;a;a;a;a;}; c(){ b;b;b;b;b;b;b;b;}; d(){ c;c;c;c;c;c;c;c;}; e(){ d;d;d;d;d;d;d;d;}; f(){ e;e;e;e;e;e;e;e;}; f;f",
		"variables":     variables.String(),
		"environment":   variables.String() + "ls",
		"exports":       "export " + variables.String(),
		"placeholders":  "find " + strings.Repeat("a", 400000) + " -exec sed " + strings.Repeat("{}", 200000) + " ';'",
	}
}

func TestBeyondALimitIsUnknown(t *testing.T) {
	for name, command := range excessive() {
		if effects, _ := total(command); !effects.Has(call.Unknown) {
			t.Errorf("%s: got %v, want unknown", name, effects)
		}
	}
}

func TestLargeButRealCommands(t *testing.T) {
	for command, want := range map[string]string{
		"cat > big.txt <<'EOF'\n" + strings.Repeat("some text (and more)\n", 40000) + "EOF": "write",
		strings.Repeat("grep -n x src/*.go | head -5\n", 300):                               "read",
		"for i in {1..500}; do echo $((i * 2)); done":                                       "read",
	} {
		if err := shelltest.Check(command, want, shelltest.Env()); err != nil {
			t.Errorf("%.60s: want %s", command, want)
		}
	}
}

// noFiles leaves the simulated file system's own cost out of a benchmark.
type noFiles struct{}

func (noFiles) Resolve(path string) string   { return path }
func (noFiles) Stat(string) call.FileKind    { return call.Folder }
func (noFiles) List(string) ([]string, bool) { return []string{"a.go", "b.go"}, true }

func BenchmarkAnalyze(b *testing.B) {
	commands := map[string]string{
		"status": "git status",
		"search": "cd src && grep -rn 'func main' --include='*.go' . | head -50",
		"loop":   `for f in *.go; do wc -l "$f"; done`,
		"commit": "git add -A && git commit -m \"$(cat <<'EOF'\nFix the parser\nEOF\n)\"",
	}
	for name, command := range excessive() {
		commands["excessive/"+name] = command
	}
	env := shelltest.Env()
	env.Files = noFiles{}
	for _, name := range slices.Sorted(maps.Keys(commands)) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				shell.Analyze(commands[name], env)
			}
		})
	}
}
