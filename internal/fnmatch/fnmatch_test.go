package fnmatch

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	for _, tc := range []struct {
		pattern string
		yes, no []string
	}{
		{"", []string{""}, []string{"a"}},
		{"Read", []string{"Read"}, []string{"read", "ReadAll", ""}},
		{"*", []string{"", ".x", "a/b\nc"}, nil},
		{"mcp__*__drop_*", []string{"mcp__db__drop_", "mcp__a__b__drop_x"}, []string{"mcp__drop_x"}},
		{"a**b", []string{"ab", "a/x/b", "abab"}, []string{"aba"}},
		{"?", []string{"é", "🌱", "\n"}, []string{"", "e\u0301"}},
		{"[b-dx]", []string{"b", "d", "x"}, []string{"a", "-", "bx"}},
		{"[!b-d]", []string{"a", "!"}, []string{"c", ""}},
		{"[^a]", []string{"^", "a"}, []string{"b"}},
		{"[]a]", []string{"]", "a"}, []string{"[]a]"}},
		{"[!]]", []string{"a"}, []string{"]"}},
		{"[-a][a-]", []string{"--", "aa"}, []string{"ba"}},
		{"[a-c-e]", []string{"b", "-", "e"}, []string{"d"}},
		{"[9-0x]", []string{"x"}, []string{"5", "9", "0", "-"}},
		{"[!9-0]", []string{"5"}, []string{""}},
		{"[]", []string{"[]"}, []string{"", "]"}},
		{"[!]", []string{"[!]"}, []string{"a"}},
		{"x[y*", []string{"x[y", "x[yz"}, []string{"xy"}},
		{`\?`, []string{`\a`}, []string{"?"}},
		{"[?]{a,b}", []string{"?{a,b}"}, []string{"?a"}},
		// A backtracking matcher would not finish this one.
		{strings.Repeat("*a", 50) + "b", nil, []string{strings.Repeat("a", 10_000)}},
	} {
		for want, names := range map[bool][]string{true: tc.yes, false: tc.no} {
			for _, name := range names {
				if got := Compile(tc.pattern).Match(name); got != want {
					t.Errorf("%.20q on %.20q: got %v", tc.pattern, name, got)
				}
			}
		}
	}
}

func randomText(random *rand.Rand, pieces []string, most int) string {
	var b strings.Builder
	for range random.IntN(most + 1) {
		b.WriteString(pieces[random.IntN(len(pieces))])
	}
	return b.String()
}

func TestAgainstPython(t *testing.T) {
	if exec.Command("python3", "-c", "import sys; sys.exit(sys.version_info < (3, 11))").Run() != nil {
		t.Skip("no Python 3.11 or later")
	}
	letters := strings.Split("a b c - ! ^ ] [ \\ é \n /", " ")
	// Python drops a reversed range before it looks for a leading !, and so
	// negates [b-a!x]. Here a reversed range contributes nothing.
	pythonSlip := regexp.MustCompile(`(?s)\[(.-.)+!`)
	random := rand.New(rand.NewPCG(1, 2))
	var cases [][2]string
	for len(cases) < 60_000 {
		pattern := randomText(random, append(letters, "*", "*", "?", "[", "]"), 4)
		if random.IntN(2) == 0 {
			pattern = "[" + randomText(random, append(letters, "-", "-"), 6) + "]" + randomText(random, []string{"*", "?"}, 1)
		}
		for i := 0; i < 20 && !pythonSlip.MatchString(pattern); i++ {
			cases = append(cases, [2]string{pattern, randomText(random, letters, 3)})
		}
	}
	input, _ := json.Marshal(cases)
	python := exec.Command("python3", "-W", "ignore", "-c",
		"import sys, json, fnmatch; print(''.join(str(int(fnmatch.fnmatchcase(n, p))) for p, n in json.load(sys.stdin.buffer)))")
	python.Stdin = bytes.NewReader(input)
	answers, err := python.Output()
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		if got, want := Compile(c[0]).Match(c[1]), answers[i] == '1'; got != want {
			t.Fatalf("%q on %q: got %v, Python says %v", c[0], c[1], got, want)
		}
	}
	t.Logf("%d cases, of which %d match", len(cases), bytes.Count(answers, []byte("1")))
}

func TestCovers(t *testing.T) {
	for _, pair := range [][2]string{{"*", "[a]?"}, {"get_*", "get_user"}, {"mcp__*", "mcp__*__get_?"}, {"v[0-9]", "v1"}} {
		if !Compile(pair[0]).Covers(Compile(pair[1])) {
			t.Errorf("%q should cover %q", pair[0], pair[1])
		}
	}
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"a", "b", "*", "?", "[ab]", "[!a]"}
	for range 100_000 {
		wide, narrow := Compile(randomText(random, pieces, 3)), Compile(randomText(random, pieces, 3))
		if name := randomText(random, pieces[:2], 3); wide.Covers(narrow) && narrow.Match(name) && !wide.Match(name) {
			t.Fatalf("%q is said to cover %q, but only the second matches %q", wide, narrow, name)
		}
	}
}
