package agentboard

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func anchors(page []byte) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllSubmatch(page, -1) {
		plain := regexp.MustCompile(`[^\w -]`).ReplaceAll(bytes.ToLower(heading[1]), nil)
		names = append(names, strings.ReplaceAll(string(plain), " ", "-"))
	}
	return names
}

func TestLinksLeadSomewhere(t *testing.T) {
	for name, page := range read(t, "*.md", "docs/*.md", "examples/*/README.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):\s]+)\)`).FindAllSubmatch(page, -1) {
			path, anchor, _ := strings.Cut(string(link[1]), "#")
			target := name
			if path != "" {
				target = filepath.Join(filepath.Dir(name), path)
			}
			if _, err := os.Stat(target); err != nil || anchor != "" && !slices.Contains(anchors(read(t, target)[target]), anchor) {
				t.Errorf("%s links to %s, which does not exist", name, link[1])
			}
		}
	}
}

func TestNamedTestsExist(t *testing.T) {
	var tests []byte
	for _, source := range read(t, "e2e/*_test.go", "internal/*/*_test.go") {
		tests = append(tests, source...)
	}
	for name, page := range read(t, "docs/*.md") {
		for _, test := range regexp.MustCompile("`((?:Test|Benchmark)\\w+)`").FindAllSubmatch(page, -1) {
			if !bytes.Contains(tests, []byte("func "+string(test[1])+"(")) {
				t.Errorf("%s names %s, which does not exist", name, test[1])
			}
		}
	}
}
