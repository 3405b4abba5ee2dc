package setup

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"agentboard/internal/jsonedit"
	"agentboard/internal/jsonfile"
)

// A Stack is what a project is built with, as far as its top folder shows.
type Stack struct {
	Names  []string `json:"names"`
	Checks []string `json:"checks"` // the commands that build, test and lint it
	// Sensitive are the files whose edits take effect later, somewhere else.
	Sensitive []string `json:"sensitive_paths"`
}

var toolchains = []struct {
	name          string
	marks, checks []string
}{
	{"Go", []string{"go.mod", "go.work"}, []string{"go build", "go test", "go vet"}},
	{"Rust", []string{"Cargo.toml"}, []string{"cargo build", "cargo check", "cargo clippy", "cargo test"}},
	{"Python", []string{"pyproject.toml", "setup.py", "requirements.txt"}, []string{"pytest", "python -m pytest", "python3 -m pytest", "ruff check", "mypy"}},
	{"Ruby", []string{"Gemfile"}, []string{"rspec", "rubocop"}},
	{"PHP", []string{"composer.json"}, []string{"composer test", "phpunit"}},
	{"Maven", []string{"pom.xml"}, []string{"mvn compile", "mvn test"}},
	{"Gradle", []string{"build.gradle", "build.gradle.kts"}, []string{"./gradlew build", "./gradlew test"}},
	{".NET", []string{"*.sln", "*.csproj"}, []string{"dotnet build", "dotnet test"}},
	{"Terraform", []string{"*.tf"}, []string{"terraform validate"}},
}

var (
	checkNames     = []string{"build", "test", "lint", "check", "typecheck"}
	sensitivePaths = []string{".github/workflows", ".gitlab-ci.yml", "migrations", "db/migrate", "prisma/migrations"}
)

// Detect looks at the files of a project, and runs none of them.
func Detect(root string) Stack {
	s := Stack{Names: []string{}, Checks: []string{}, Sensitive: []string{}}
	has := func(pattern string) bool {
		found, _ := fs.Glob(os.DirFS(root), pattern) // the patterns are well formed
		return len(found) > 0
	}
	read := func(name string) []byte {
		data, _ := Read(filepath.Join(root, name)) // what cannot be read shows nothing
		return jsonfile.Decode(data)
	}
	for _, t := range toolchains {
		if slices.ContainsFunc(t.marks, has) {
			s.Names, s.Checks = append(s.Names, t.name), append(s.Checks, t.checks...)
		}
	}
	if has("package.json") {
		s.addNode(read("package.json"), has)
	}
	if has("Makefile") {
		s.Names = append(s.Names, "Make")
		for _, target := range checkNames {
			if regexp.MustCompile(`(?m)^` + target + ` *:($|[^=])`).Match(read("Makefile")) {
				s.Checks = append(s.Checks, "make "+target)
			}
		}
	}
	for _, path := range sensitivePaths {
		if has(path) {
			s.Sensitive = append(s.Sensitive, path)
		}
	}
	return s
}

func (s *Stack) addNode(manifest []byte, has func(string) bool) {
	manager := "npm"
	for _, other := range [][2]string{{"yarn.lock", "yarn"}, {"bun.lock*", "bun"}, {"pnpm-lock.yaml", "pnpm"}} {
		if has(other[0]) {
			manager = other[1]
		}
	}
	s.Names = append(s.Names, "Node ("+manager+")")
	var parsed struct{ Scripts map[string]any }
	_ = json.Unmarshal(manifest, &parsed) // a broken manifest has no scripts
	for _, script := range checkNames {
		if parsed.Scripts[script] == nil {
			continue
		}
		if s.Checks = append(s.Checks, manager+" run "+script); manager != "npm" || script == "test" {
			s.Checks = append(s.Checks, manager+" "+script)
		}
	}
}

type rule struct {
	Command  []string `json:"command,omitempty"`
	Path     []string `json:"path,omitempty"`
	Effect   []string `json:"effect"`
	Decision string   `json:"decision"`
}

// addRules appends, so that a person's own rules keep their precedence. The rule
// about sensitive files goes only in a new policy: it may have been deleted on purpose.
func (s Stack) addRules(doc *jsonedit.Doc, allowChecks bool) {
	if doc.Get("rules") == nil {
		doc.Set([]rule{}, "rules")
		if len(s.Sensitive) > 0 {
			var paths []string
			for _, path := range s.Sensitive {
				paths = append(paths, "./"+path)
			}
			doc.Add(rule{Path: paths, Effect: []string{"write", "delete"}, Decision: "ask"}, "rules")
		}
	}
	if allowChecks && len(s.Checks) > 0 {
		doc.Add(rule{Command: s.Checks, Effect: []string{"build"}, Decision: "allow"}, "rules")
	}
}
