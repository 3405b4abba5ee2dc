package draft

import (
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"agentboard/internal/builtin"
)

func TestMain(m *testing.M) {
	// Defaults, which the command line overrides.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

const sample = `# Screens a migration.
description: "Señal: ñ"   # shown in lists
start: scratch
nodes:
  # Nothing matters in dev.
  scratch: { type: rule, when: 'input.env == "dev"', out: { "true": go, "false": checks } }

  checks:
    type: batch
    questions:
      drops:
        type: noul
        instructions: >- # folded
          Does it
          discard data?
    route:
    - when: answers.checks.drops >= 0.8
      to: refuse # for good
    else: go
    model:
outputs:
  go:     { outcome: allow }
  refuse: { outcome: deny }
`

func at(path string) []string { return strings.Fields(path) }

func TestAChangeTouchesOnlyItsOwnBytes(t *testing.T) {
	set := func(path, value string) func(*Draft) error {
		return func(d *Draft) error { return d.Set(at(path), value) }
	}
	add := func(path, text string) func(*Draft) error {
		return func(d *Draft) error { return d.Add(at(path), text) }
	}
	remove := func(path string) func(*Draft) error { return func(d *Draft) error { return d.Delete(at(path)) } }
	for _, c := range []struct {
		edit     func(*Draft) error
		old, new string
	}{
		{set("description", "a # b"), `"Señal: ñ"`, `"a # b"`},
		{set("start", "true"), "start: scratch", `start: "true"`},
		{set("nodes scratch when", `input.env == "it's"`), `'input.env == "dev"'`, `'input.env == "it''s"'`},
		{set("nodes scratch out false", "a, b"), `"false": checks`, `"false": "a, b"`},
		{set("nodes checks route 0 to", "go"), "to: refuse #", "to: go #"},
		{set("nodes checks model", "nimble"), "model:\n", "model: nimble\n"},
		{set("nodes checks questions drops instructions", "Loses data"), ">- # folded\n          Does it\n          discard data?", "Loses data # folded"},
		{add("nodes scratch", "out: {error: refuse}"), `"false": checks }`, `"false": checks, error: refuse }`},
		{add("nodes checks", "out: {error: go}"), "model:\n", "model:\n    out: { error: go }\n"},
		{add("nodes checks", "route: [{when: x, to: go}]"), "for good\n", "for good\n    - { when: x, to: go }\n"},
		{func(d *Draft) error { return d.AddPart("output", "hold", "") }, "deny }\n", "deny }\n  hold: { outcome: hold }\n"},
		{func(d *Draft) error { return d.AddPart("rule", "late", "go") }, "model:\n",
			"model:\n  late:\n    type: rule\n    when: \"true\"\n    out: { \"true\": go, \"false\": go }\n"},
		{remove("nodes scratch out true"), `"true": go, `, ""},
		{remove("nodes scratch out false"), `, "false": checks`, ""},
		{remove("nodes checks else"), "    else: go\n", ""},
		{remove("nodes checks route 0 when"), "when: answers.checks.drops >= 0.8\n      ", ""},
		{remove("nodes checks route 0"), "    route:\n    - when: answers.checks.drops >= 0.8\n      to: refuse # for good\n", ""},
		{remove("outputs refuse"), "  refuse: { outcome: deny }\n", ""},
		{remove("outputs go outcome"), "{ outcome: allow }", "{}"},
	} {
		for name, saved := range map[string]func(string) string{
			"clean":         func(text string) string { return text },
			"from Windows":  func(text string) string { return bom + strings.ReplaceAll(text, "\n", "\r\n") },
			"no last break": func(text string) string { return strings.TrimSuffix(text, "\n") },
		} {
			d := &Draft{text: saved(sample)}
			want := saved(strings.Replace(sample, c.old, c.new, 1))
			if err := c.edit(d); err != nil || d.Text() != want {
				t.Errorf("%s, %q to %q: %v\n%s", name, c.old, c.new, err, d.Text())
			}
			if !d.Undo() || d.Text() != saved(sample) {
				t.Errorf("%s, %q: not undone", name, c.old)
			}
		}
	}
}

func TestAChangeThatWouldMeanSomethingElseIsRefused(t *testing.T) {
	const text = "nodes:\n  a: &shared { type: rule }\n  b: *shared\n"
	d := &Draft{text: text}
	for name, err := range map[string]error{
		"deleting an anchor": d.Delete(at("nodes a")),
		"a missing field":    d.Set(at("nodes c"), "x"),
		"broken YAML":        d.Add(at("nodes a"), "out: {"),
		"a name in use":      d.AddPart("rule", "b", "a"),
	} {
		if err == nil || d.Text() != text {
			t.Errorf("%s gave %v and\n%s", name, err, d.Text())
		}
	}
}

func TestAnyFieldOfABuiltInFlowTakesAnyText(t *testing.T) {
	names, _ := fs.Glob(builtin.Files, "flows/*")
	all := func(t *rapid.T, d *Draft) (fields []Field) {
		parts, err := d.Outline()
		if err != nil {
			t.Fatal(err)
		}
		for _, part := range parts {
			fields = append(fields, part.Fields...)
		}
		return fields
	}
	rapid.Check(t, func(t *rapid.T) {
		data, _ := builtin.Files.ReadFile(rapid.SampledFrom(names).Draw(t, "flow"))
		d := &Draft{text: string(data)}
		want := all(t, d)
		i := rapid.IntRange(0, len(want)-1).Draw(t, "field")
		if s, _ := parse(d.text); isText(want[i].Path, s.find(want[i].Path)) {
			want[i].Value = rapid.StringOf(rapid.RuneFrom([]rune(` a1ñ'"\:,{}[]-&*!|>%~?`))).Draw(t, "text")
		}
		if err := d.Set(want[i].Path, want[i].Value); err != nil {
			t.Fatal(err)
		}
		if !slices.EqualFunc(all(t, d), want, func(a, b Field) bool { return a.Value == b.Value }) ||
			strings.Count(d.text, "#") != strings.Count(string(data), "#") {
			t.Fatalf("more than %v changed:\n%s", want[i].Path, d.text)
		}
		if err := d.Delete(want[i].Path); err != nil {
			t.Fatal(err)
		}
	})
}

func TestSaving(t *testing.T) {
	path := filepath.Join(t.TempDir(), "flows", "screen.yaml")
	valid := func([]byte) error { return nil }
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	holds := func(path, want string) {
		t.Helper()
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s holds %q, want %q", path, got, want)
		}
	}
	d, err := Open(path, []byte("start: a\n"))
	must(err)
	if d.Save(func([]byte) error { return errors.New("no nodes") }) == nil {
		t.Error("an invalid draft was saved")
	}
	holds(path, "")
	must(d.Save(valid))
	holds(path, "start: a\n")

	must(errors.Join(d.Set(at("start"), "b"), d.Save(valid)))
	holds(path, "start: b\n")
	holds(path+".bak", "start: a\n")

	must(errors.Join(d.Set(at("start"), "c"), os.WriteFile(path, []byte("start: theirs\n"), 0o600)))
	if err := d.Save(valid); !errors.Is(err, ErrChanged) {
		t.Errorf("saving over another's change gave %v", err)
	}
	aside, err := d.SaveAside(valid)
	must(err)
	holds(path, "start: theirs\n")
	holds(aside, "start: c\n")
	if again, _ := d.SaveAside(valid); again == aside {
		t.Error("a draft that was put aside was overwritten")
	}
}
