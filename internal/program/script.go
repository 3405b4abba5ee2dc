package program

import (
	"slices"
	"strings"

	"agentboard/internal/call"
)

var (
	buildWords = wordSet(`all build rebuild compile bundle test tests spec specs unit unittest unittests integration e2e
		cover coverage cov bench benchmark benchmarks check checks lint lints linter linters vet fmt format prettier eslint
		stylelint biome clippy ruff mypy pyright flake8 pylint rubocop phpstan shellcheck staticcheck ktlint detekt checkstyle
		spotless typecheck typing types tsc jest vitest pytest rspec phpunit verify validate assemble classes testclasses ci`)
	// loneBuildWords say too little as a part of a name: "docs", but not "docs:host".
	loneBuildWords = wordSet("help doc docs html javadoc jar debug default")
	// actionWords reach beyond the working tree, or do not end.
	actionWords = wordSet(`deploy redeploy deployment publish release push upload ship promote rollout rollback apply provision
		prod production staging live remote install reinstall uninstall setup bootstrap migrate migration migrations seed db
		database start serve dev run up down stop restart kill clean cleanup clear distclean prune remove rm sync send notify
		login tag bump commit docker image infra terraform update upgrade email mail sms flash disk drive trigger submit
		merge rotate revoke restore import ssh k8s helm aws cloud`)
	lossWords = wordSet("reset drop dropdb resetdb destroy delete wipe nuke purge erase truncate teardown undeploy unpublish")

	// After one of compileWords, a variant only says which build to make.
	compileWords = wordSet("build compile assemble bundle")
	variantWords = wordSet("dev prod production staging")

	// Beside one of dataWords, undoWords lose data as well.
	dataWords = wordSet("db database data schema migrate migration migrations ecto volume volumes redis")
	undoWords = wordSet("fresh refresh rollback redo down undo revert clean clear remove rm prune flush recreate restore replant load")

	// settingWords end the names of variables that choose what to build or test.
	// Any other variable may name a program for a recipe to run.
	settingWords = wordSet(`v verbose debug quiet ci env pkg pkgs package packages test tests testcase spec file files
		filter pattern count jobs timeout race tags type mode arch goos goarch version`)
)

// scanTarget tells a project's builds, tests and linters from its other scripts
// by name, as in "test:unit" and "db:reset".
func scanTarget(l *line, target string) {
	if name, value, ok := strings.Cut(target, "="); ok {
		if isPlainSetting(name, value) {
			l.add(call.Build, "")
		} else {
			l.add(call.Exec, "sets "+Clip(name)+", which can change what the script runs")
		}
		return
	}
	for name := range strings.SplitSeq(strings.ReplaceAll(target, " ", ","), ",") {
		if strings.HasPrefix(name, ":") { // Gradle's :module:task
			name = name[strings.LastIndexByte(name, ':')+1:]
		}
		switch words := splitName(name); {
		case losesData(words) && !l.dry:
			l.destroy("runs " + Clip(name) + ", whose name says that it loses data")
			l.add(call.Exec, "")
		case isJobCount(name), builds(words) && !losesData(words):
			l.add(call.Build, "")
		default:
			l.add(call.Exec, "runs "+Clip(name)+", which is not a build, test or linter")
		}
	}
}

func among(words []string, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(w string) bool { return set[w] })
}

func losesData(words []string) bool {
	return among(words, lossWords) || among(words, dataWords) && among(words, undoWords)
}

func builds(words []string) bool {
	if len(words) == 0 {
		return false
	}
	first, last := words[0], words[len(words)-1]
	switch {
	case len(words) == 1:
		return buildWords[first] || loneBuildWords[first]
	case len(words) == 2 && compileWords[first] && variantWords[last]:
		return true
	case slices.Contains(words, "and"): // a second action, whatever it is called
		return !slices.ContainsFunc(words, func(w string) bool { return w != "and" && !buildWords[w] })
	}
	return (first != "all" && buildWords[first] || last != "all" && buildWords[last]) && !among(words, actionWords)
}

// isJobCount recognizes the 8 of "make -j 8", where the flag's value is optional.
func isJobCount(word string) bool {
	return word != "" && len(word) <= 3 && word[0] != '0' && span(word, 0, isDigit) == len(word)
}

// isPlainSetting reports whether NAME=value only narrows a build. Recipes paste
// the value into shell commands, so it must be one word that is not a flag.
func isPlainSetting(name, value string) bool {
	words := splitName(name)
	plain := func(c byte) bool { return isNameByte(c) || strings.IndexByte("./-:,", c) >= 0 }
	outside := strings.HasPrefix(value, "/") || strings.Contains(value, "../")
	return IsName(name) && len(words) > 0 && settingWords[words[len(words)-1]] && !IsRiskyVariable(name, value) &&
		span(value, 0, plain) == len(value) && !strings.HasPrefix(value, "-") && !outside &&
		(words[len(words)-1] != "env" || value == "test")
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
var deletions = strings.Fields(`rmtree os.remove os.unlink removedirs rmSync rmdirSync unlinkSync fs.rm(
	rimraf rm_rf rm_r( remove_tree remove_dir_all os.RemoveAll File.delete Deno.remove unlink( os.rmdir`)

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
