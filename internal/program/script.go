package program

import (
	"slices"
	"strings"

	"agentboard/internal/call"
)

var (
	buildWords = wordSet(`all build compile bundle test tests spec specs unit integration e2e cover coverage cov bench
		benchmark benchmarks check checks lint linter vet fmt format prettier eslint stylelint clippy ruff mypy pyright
		typecheck types tsc jest vitest pytest rspec verify validate assemble testclasses ci`)
	// actionWords reach beyond the working tree, or do not end.
	actionWords = wordSet(`deploy deployment publish release push upload ship promote rollout rollback apply provision
		prod production staging live remote install uninstall setup bootstrap migrate migration migrations seed db
		database start serve dev run up down stop restart kill clean distclean prune delete remove rm sync send notify
		login tag bump commit docker image infra terraform`)
	lossWords = wordSet("reset drop destroy wipe nuke purge truncate teardown")
)

// scanTarget tells a project's builds, tests and linters from its other scripts
// by name, as in "test:unit" and "db:reset".
func scanTarget(l *line, name string) {
	words := splitName(name)
	among := func(set map[string]bool) bool {
		return slices.ContainsFunc(words, func(w string) bool { return set[w] })
	}
	builds := len(words) > 0 && (buildWords[words[0]] || words[len(words)-1] != "all" && buildWords[words[len(words)-1]])
	switch {
	case builds && !among(actionWords) && !among(lossWords):
		l.add(call.Build, "")
	case among(lossWords) && !l.dry:
		l.destroy("runs " + Clip(name) + ", whose name says that it loses data")
		fallthrough
	default:
		l.add(call.Exec, "runs "+Clip(name)+", which is not a build, test or linter")
	}
}

// splitName cuts a name at punctuation and at the humps of camel case.
func splitName(name string) (words []string) {
	for i := 0; i < len(name); i++ {
		if name[i] == '_' || !isNameByte(name[i]) {
			continue
		}
		end := span(name, i, func(c byte) bool { return 'A' <= c && c <= 'Z' })
		end = span(name, end, func(c byte) bool { return 'a' <= c && c <= 'z' || isDigit(c) })
		words = append(words, lower(name[i:end]))
		i = end - 1
	}
	return words
}

// deletions are how common languages remove files.
var deletions = strings.Fields(`rmtree os.remove os.unlink .unlink( removedirs rmSync rmdirSync unlinkSync fs.rm(
	rimraf rm_rf rm_r( remove_tree remove_dir_all os.RemoveAll File.delete Deno.remove`)

// scanCode takes a program in a general language, which cannot be checked.
func scanCode(l *line, code string) {
	l.unknown("")
	has := func(text string) bool { return strings.Contains(code, text) }
	if slices.ContainsFunc(deletions, has) || has("rm -r") || has("rm -f") {
		l.add(call.Delete, "")
		l.destroy("runs code that deletes files")
	}
}

// scanJQ finds where a filter reads the environment. It can do nothing else.
func scanJQ(l *line, filter string) {
	for i := 0; i < len(filter); i++ {
		end := span(filter, i, isNameByte)
		before, word, after := filter[:i], filter[i:end], filter[end:]
		isKey := strings.HasSuffix(before, ".") || strings.HasSuffix(before, `"`) || strings.HasPrefix(after, ":")
		if word == "ENV" && strings.HasSuffix(before, "$") ||
			(word == "env" || word == "strenv" || word == "envsubst") && !isKey && !strings.HasSuffix(before, "$") {
			l.add(call.Secret, "reads the environment, with any credentials in it")
		}
		i = end
	}
}

// scanGraphQL lets queries through. The keyword of any other operation cannot
// be disguised, so looking for it anywhere errs only towards asking.
func scanGraphQL(l *line, document string) {
	for i := 0; i < len(document); i++ {
		end := span(document, i, isNameByte)
		if word := document[i:end]; word == "mutation" || word == "subscription" {
			l.add(call.Exec, "sends a GraphQL "+word)
		}
		i = end
	}
}
