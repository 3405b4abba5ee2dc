package config

import (
	"path/filepath"
	"regexp"
	"strings"

	"agentboard/internal/cost"
	"agentboard/internal/jsonfile"
	"agentboard/internal/program"
	"agentboard/internal/settings"
)

// Validate returns the problems of a config, policy, price table, profile or
// program file. It is stricter than loading in one way: a mistake that loading
// makes up for with an assumption is an error here.
func Validate(path string) jsonfile.Problems {
	data, err := ReadFile(path)
	if err != nil {
		return jsonfile.Problems{unreadable(path, err)}
	}
	if jsonfile.Blank(data) {
		return jsonfile.Problems{{File: path, Msg: "the file is empty", Hint: "write {} for the defaults, or delete it"}}
	}
	s := &Snapshot{Settings: settings.Default()}
	problems := s.parserFor(path, data)(path, data)
	if prices := pricesBeside(path); prices != nil {
		problems = append(problems, s.Settings.Unpriced(prices)...)
	}
	for i, p := range problems {
		problems[i].Warning = p.Warning && !p.Assumed
	}
	return problems
}

// ValidateInProject is [Validate] for a file in a project's folder.
func ValidateInProject(path string) jsonfile.Problems {
	problems := Validate(path)
	if data, err := ReadFile(path); err == nil && filepath.Base(path) == configName {
		problems = append(problems, settings.CheckProject(path, data)...)
	}
	return problems
}

// parserFor works out a file's kind: from a standard name, since that is how
// it will be loaded; then from its keys; then from a word in its name.
func (s *Snapshot) parserFor(path string, data []byte) parser {
	if filepath.Ext(path) == ".env" {
		return checkKeyFile
	}
	if isProgramFile(path) && isFlowsConfig(path, data) {
		return func(name string, data []byte) jsonfile.Problems {
			_, problems := settings.ParseFlows(name, data)
			return problems
		}
	}
	if isProgramFile(path) {
		s.Programs = program.Builtin()
		return s.usePrograms
	}
	kinds := []struct {
		name string
		keys []string
		use  parser
	}{
		{"config", []string{"profiles", "mode", "preset", "gated_tools", "approval_routing", "wip_limit"}, s.useConfig},
		{"models", []string{"models"}, s.usePrices},
		{"policy", []string{"rules", "quotas", "rule", "quota"}, s.usePolicy},
		{"profile", []string{"specialists", "units", "label"}, settings.CheckProfile},
	}
	name := strings.ToLower(filepath.Base(path))
	for _, kind := range kinds {
		if name == kind.name+".json" {
			return kind.use
		}
	}
	root := jsonfile.Read(path, data).Root
	for _, kind := range kinds {
		for _, key := range kind.keys {
			if root.Get(key).Present() {
				return kind.use
			}
		}
	}
	if byDefault := root.Get("default"); byDefault.Present() {
		if _, isDecision := byDefault.Value.(string); isDecision {
			return s.usePolicy
		}
		return s.usePrices
	}
	for _, kind := range kinds {
		if strings.Contains(name, kind.name) {
			return kind.use
		}
	}
	return s.useConfig
}

// isFlowsConfig tells Jevalan's configuration from a program file, which is YAML too.
func isFlowsConfig(path string, data []byte) bool {
	return filepath.Base(filepath.Dir(path))+"/" != programsDir &&
		(strings.Contains(filepath.Base(path), "config") || flowsKey.Match(jsonfile.Decode(data)))
}

var flowsKey = regexp.MustCompile(`(?m)^(backends|default_backend|flows_dir|hub):`)

// pricesBeside finds the price table that goes with a config, in our layout or
// in Q Agent Board's.
func pricesBeside(path string) *cost.Prices {
	for _, name := range []string{"models.json", "mcp/models.json"} {
		if data, err := ReadFile(filepath.Join(filepath.Dir(path), name)); err == nil {
			prices, _ := cost.ParsePrices(name, data) // its problems are its own
			return prices
		}
	}
	return nil
}
