package patch

import (
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// IsProgram reports whether a command's first word is Codex's patch program.
func IsProgram(word string) bool { return word == "apply_patch" || word == "applypatch" }

// InCommand returns the patch that a shell command applies, if that is all it
// does but for a cd before it. Codex does not give such a command to a shell.
func InCommand(command string) (text, dir string, ok bool) {
	if !strings.Contains(command, begin) || strings.ContainsRune(command, '\r') {
		return "", "", false
	}
	script, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil || len(script.Stmts) != 1 {
		return "", "", false
	}
	stmt := script.Stmts[0]
	if both, isBinary := stmt.Cmd.(*syntax.BinaryCmd); isBinary {
		cd := plainWords(both.X)
		if both.Op != syntax.AndStmt || stmt.Background || stmt.Negated || stmt.Redirs != nil || both.X.Redirs != nil ||
			len(cd) != 2 || cd[0] != "cd" || strings.HasPrefix(cd[1], "-") {
			return "", "", false
		}
		dir, stmt = path.Clean(cd[1]), both.Y
	}
	switch words := plainWords(stmt); {
	case len(words) == 0 || !IsProgram(words[0]):
	case len(words) == 2 && stmt.Redirs == nil:
		return words[1], dir, true
	case len(words) == 1 && len(stmt.Redirs) == 1:
		text, ok = hereDocument(stmt.Redirs[0])
	}
	return text, dir, ok
}

// plainWords returns a simple command's words, or nil if a shell would expand any.
func plainWords(stmt *syntax.Stmt) (words []string) {
	cmd, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok || cmd.Assigns != nil || stmt.Background || stmt.Negated {
		return nil
	}
	for _, word := range cmd.Args {
		text := word.Lit()
		if quoted, ok := word.Parts[0].(*syntax.SglQuoted); ok && len(word.Parts) == 1 && !quoted.Dollar {
			text = quoted.Value
		} else if text == "" || strings.ContainsAny(text, `\*?[{~=`) {
			return nil
		}
		words = append(words, text)
	}
	return words
}

func hereDocument(r *syntax.Redirect) (string, bool) {
	if r.Op != syntax.Hdoc || r.N != nil || r.Hdoc == nil || len(r.Hdoc.Parts) != 1 {
		return "", false
	}
	text, quoted := r.Hdoc.Lit(), r.Word.Lit() == ""
	return text, text != "" && (quoted || !strings.Contains(text, `\`))
}
