package patch

import (
	"slices"
	"strings"
	"testing"
)

func whole(body string) string { return begin + "\n" + body + "\n" + end + "\n" }

func TestParse(t *testing.T) {
	for body, want := range map[string]string{
		"*** Add File: a b.txt\n+x\n+*** Delete File: c":                     "a b.txt",
		"*** Update File: a\r\n*** Move to: b\r\n@@ f\r\n-x\r\n\r\n+y\r":     "a b",
		"*** Delete File: a\n*** Update File: b\n x\n+y\n*** End of File":    "a b",
		"*** Update File: a\n-x\n *** Delete File: b":                        "line 4 may be a header or a line of the file",
		"*** Add File: a\n+x\n\u00a0*** Delete File: b":                      "line 4 may be a header or a line of the file",
		"*** Update File: a\n*** Move to: b \n-x":                            "line 3 ends in a space, which may be a part of the name",
		"*** Update File: a\n-x\n*** Move to: b":                             "line 4 is neither a header nor a change",
		"*** Delete File: a\n+x":                                             "line 3 is neither a header nor a change",
		"*** Add File: a\n+x\n*** End Patch\n*** Begin Patch":                "line 4 is neither a header nor a change",
		"*** Environment ID: other\n*** Delete File: a":                      "line 2 names no file",
		strings.Repeat("*** Delete File: a\n", maxFiles) + "*** Add File: b": "line 1002 names a file beyond the first 1000",
	} {
		files, err := Parse(whole(body))
		var got []string
		for _, f := range files {
			got = append(got, strings.TrimSpace(f.Path+" "+f.MoveTo))
		}
		if err != nil {
			got = []string{err.Error()}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%.60q: got %q, want %s", body, got, want)
		}
	}
}

func TestDiffFindsItsLines(t *testing.T) {
	files, err := Parse(whole("*** Update File: a\n x\n+new\n@@ second\n-x\n+y"))
	if err != nil {
		t.Fatal(err)
	}
	const want = "@@ -2,1 +2,2 @@\n x\n+new\n@@ -4,1 +5,1 @@ second\n-x\n+y\n"
	for sign, text := range map[byte]string{'-': "first\nx\nsecond\nx", '+': "first\nx\nnew\nsecond\ny\n"} {
		if got, numbered := files[0].Diff(text, sign); got != want || !numbered {
			t.Errorf("from side %c: got %q, %t", sign, got, numbered)
		}
	}
	if _, numbered := files[0].Diff("another file", '-'); numbered {
		t.Error("lines were found in another file")
	}
}

func TestInCommand(t *testing.T) {
	text := whole("*** Add File: a\n+$(x)")
	quoted := "apply_patch <<'EOF'\n" + text + "EOF\n"
	for command, wantDir := range map[string]string{quoted: "", "cd 'a b' && " + quoted: "a b", "applypatch '" + text + "'": ""} {
		if got, dir, ok := InCommand(command); !ok || got != text || dir != wantDir {
			t.Errorf("%q: got %q in %q, %t", command, got, dir, ok)
		}
	}
	for _, command := range []string{
		"apply_patch <<EOF\n" + text + "EOF\n", quoted + "ls", "ls; " + quoted, "cd $X && " + quoted, "cd a || " + quoted, "cd ~ && " + quoted,
		"cd a >b && " + quoted, "X=1 " + quoted, "./" + quoted, "apply_patch >b <<'EOF'\n" + text + "EOF\n", "apply_patch <<'EOF' | sh\n" + text + "EOF\n",
	} {
		if _, _, ok := InCommand(command); ok {
			t.Errorf("%q was taken for a patch alone", command)
		}
	}
}

// Every line that any release of Codex could take for a header is one of the files.
func FuzzParse(f *testing.F) {
	f.Add(whole("*** Update File: a\n*** Move to: b\n@@\n-x\n+y\n*** Add File: c\n+z"))
	f.Fuzz(func(t *testing.T, text string) {
		files, err := Parse(text)
		for _, file := range files {
			file.Diff(text, '-')
		}
		for _, name := range Named(text) {
			if err == nil && !slices.ContainsFunc(files, func(f File) bool { return f.Path == name || f.MoveTo == name }) {
				t.Errorf("%q is left out", name)
			}
		}
	})
}
