package program_test

import (
	"os"
	"strings"
	"testing"

	"agentboard/internal/program"
	"agentboard/internal/shell/shelltest"
)

// checkFile adds a user's file to the built-in programs, and runs its examples.
func checkFile(t *testing.T, text string) {
	t.Helper()
	env := shelltest.Env()
	var err error
	if env.Programs, err = program.Builtin().With("mine.yaml", []byte(text)); err != nil {
		t.Fatal(err)
	}
	examples, err := env.Programs.Examples()
	if err != nil || len(examples) == 0 {
		t.Fatalf("got %d examples, %v", len(examples), err)
	}
	for _, example := range examples {
		if err := shelltest.Check(example.Command, example.Want, env); err != nil {
			t.Errorf("%s: %v", example.Place, err)
		}
	}
}

func TestManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/programs.md")
	if err != nil {
		t.Fatal(err)
	}
	var text string
	for _, block := range strings.Split(string(manual), "```yaml\n")[1:] {
		block, _, _ = strings.Cut(block, "```")
		text += block
	}
	checkFile(t, text)
	checkFile(t, "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n"))
}

func TestFormat(t *testing.T) {
	text, err := os.ReadFile("testdata/format.yaml")
	if err != nil {
		t.Fatal(err)
	}
	checkFile(t, string(text))
}

func TestMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"x: raed":                                       `mine.yaml:1:4: unknown word "raed"`,
		"x:\n  dose: read":                              `mine.yaml:2:3: unknown key "dose"`,
		"x:\n  does: read-file":                         "mine.yaml:2:9: expected effects",
		"x:\n  flags:\n    -o: write-file":              "mine.yaml:3:5: -o has no value to describe",
		"x:\n  when:\n    - flag: -v":                   "mine.yaml:3:13: the flag -v is not declared",
		"x:\n  when:\n    - count: many":                "mine.yaml:3:14: cannot read the count",
		"x:\n  operands: text..., text...":              "mine.yaml:2:13: expected roles",
		"x:\n  like: nothing":                           `mine.yaml:2:9: no program is called "nothing"`,
		"x: {like: y}\ny: {like: x}":                    "nested too deeply",
		"x: read\nx y: read":                            "x is described again at mine.yaml:2",
		"x:\n  examples: |\n    x -v":                   "mine.yaml:3:1: expected an example",
		"x:\n\tdoes: read":                              "mine.yaml:2:1:",
		"- x":                                           "mine.yaml:1:1: expected lines",
		"x: read\n#" + strings.Repeat("long ", 1<<20/5): "larger than 1 MiB",
	} {
		if _, err := program.Builtin().With("mine.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}
