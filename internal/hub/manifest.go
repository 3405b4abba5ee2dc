package hub

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tailscale/hujson"

	"agentboard/internal/jsonfile"
)

// A Capability is a loaded manifest. Its JSON is its entry in discovery, which never shows a command or a URL.
type Capability struct {
	ID          string     `json:"id"`
	Digest      string     `json:"digest"`
	Namespace   string     `json:"namespace"`
	Publisher   *Publisher `json:"publisher"`
	Requires    Requires   `json:"requires"`
	Version     string     `json:"version"`
	Description string     `json:"description"`
	Provider    struct {
		ID   string `json:"id"`
		Type string `json:"type"` // flow, http or exec
	} `json:"provider"`
	InputSchema    any      `json:"input_schema"`
	DecisionSchema any      `json:"decision_schema"`
	Defaults       Defaults `json:"defaults"`

	input, decision *schema
	provider        *provider
}

// A Publisher says where a capability comes from.
type Publisher struct {
	Repo    string `json:"repo" yaml:"repo"`
	License string `json:"license,omitempty" yaml:"license"`
}

// Requires tells people what a provider needs. Nothing enforces it.
type Requires struct {
	Runtime  string   `json:"runtime,omitempty" yaml:"runtime"`
	Env      []string `json:"env,omitempty" yaml:"env"`
	Network  []string `json:"network,omitempty" yaml:"network"`
	Platform string   `json:"platform" yaml:"platform"`
}

// Defaults hold for a call that does not narrow them.
type Defaults struct {
	DeadlineMS int64 `json:"deadline_ms" yaml:"deadline_ms"`
}

const maxDeadline = time.Hour

// Flow returns the name of the flow that provides it, or "".
func (c *Capability) Flow() string { return c.provider.Flow }

// CheckInput says how an input fails the capability's schema.
func (c *Capability) CheckInput(input any) error { return c.input.check(input) }

type manifest struct {
	ManifestVersion string     `yaml:"manifest_version"`
	Namespace       string     `yaml:"namespace"`
	Version         string     `yaml:"version"`
	Description     string     `yaml:"description"`
	Publisher       *Publisher `yaml:"publisher"`
	Requires        Requires   `yaml:"requires"`
	InputSchema     any        `yaml:"input_schema"`
	DecisionSchema  any        `yaml:"decision_schema"`
	Provider        provider   `yaml:"provider"`
	Defaults        Defaults   `yaml:"defaults"`
}

func isCapabilityName(name string) bool {
	return len(name) <= maxID && capabilityName().MatchString(name)
}

var capabilityName = lazyPattern(`^[a-z0-9-]+(\.[a-z0-9-]+)+$`)

// ParseManifest checks a manifest against the catalog's flows, and does not add it.
func (c *Catalog) ParseManifest(name, path string, data []byte) (*Capability, error) {
	return c.parseManifest(name, file{path: path, data: data}, ReadFile)
}

func (c *Catalog) parseManifest(name string, f file, read func(string) ([]byte, error)) (*Capability, error) {
	var m manifest
	if err := decodeYAML(f, &m); err != nil {
		return nil, err
	}
	capability, err := c.resolve(name, &m, func(relative string) ([]byte, error) { return read(filepath.Join(filepath.Dir(f.path), relative)) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path, err)
	}
	return capability, nil
}

func (m *manifest) check(name string) error {
	m.Requires.Platform = cmp.Or(m.Requires.Platform, "any")
	switch {
	case !isCapabilityName(name):
		return fmt.Errorf("%q is no capability's name; name the file like tool.risk.yaml, with a-z, 0-9 and - between dots", name)
	case m.ManifestVersion != "2":
		return errors.New(`manifest_version must be "2"`)
	case strings.TrimSpace(m.Namespace) == "":
		return errors.New("namespace is missing; give one such as com.example")
	case strings.TrimSpace(m.Version) == "":
		return errors.New(`version is missing; give one such as "1"`)
	case m.Publisher != nil && m.Publisher.Repo == "":
		return errors.New("publisher.repo is missing")
	case !slices.Contains([]string{"any", "unix", "windows"}, m.Requires.Platform):
		return fmt.Errorf("requires.platform is %q; use any, unix or windows", m.Requires.Platform)
	case m.Defaults.DeadlineMS < 1 || m.Defaults.DeadlineMS > maxDeadline.Milliseconds():
		return fmt.Errorf("defaults.deadline_ms must be from 1 to %d", maxDeadline.Milliseconds())
	}
	return nil
}

func (c *Catalog) resolve(name string, m *manifest, read func(string) ([]byte, error)) (_ *Capability, err error) {
	if err := m.check(name); err != nil {
		return nil, err
	}
	out := &Capability{
		ID: m.Namespace + "/" + name, Namespace: m.Namespace, Publisher: m.Publisher, Requires: m.Requires,
		Version: m.Version, Description: m.Description, Defaults: m.Defaults, provider: &m.Provider,
	}
	if out.input, err = loadSchema(m.InputSchema, read); err != nil {
		return nil, fmt.Errorf("input_schema: %w", err)
	}
	if out.decision, err = loadSchema(m.DecisionSchema, read); err != nil {
		return nil, fmt.Errorf("decision_schema: %w", err)
	}
	if out.Provider.Type, err = m.Provider.prepare(c); err != nil {
		return nil, fmt.Errorf("provider: %w", err)
	}
	out.Provider.ID, out.InputSchema, out.DecisionSchema = m.Provider.ID, out.input.document, out.decision.document
	out.Digest = fmt.Sprintf("sha256:%x", sha256.Sum256(sortedJSON(map[string]any{
		"name": name, "namespace": m.Namespace, "version": m.Version, "description": m.Description, "publisher": m.Publisher,
		"requires": m.Requires, "input_schema": out.InputSchema, "decision_schema": out.DecisionSchema, "deadline_ms": m.Defaults.DeadlineMS,
	})))
	return out, nil
}

func loadSchema(value any, read func(string) ([]byte, error)) (*schema, error) {
	object, _ := value.(map[string]any)
	reference, inFile := object["$file"]
	if value == nil {
		return nil, errors.New("it is missing; write {} to take anything")
	} else if !inFile {
		text, err := json.Marshal(value)
		if err != nil {
			return nil, fmt.Errorf("JSON cannot hold it: %w", err)
		}
		return compileSchema(text)
	}
	path, _ := reference.(string)
	if len(object) > 1 || !filepath.IsLocal(path) || slices.Contains(strings.Split(path, "/"), "..") {
		return nil, errors.New("$file must stand alone, and name a file below the manifest's folder")
	}
	text, err := read(path)
	if err != nil {
		return nil, err
	}
	f := jsonfile.Read(path, text)
	if err := f.Problems().Err(); err != nil {
		return nil, err
	}
	if text, err = hujson.Standardize(append(jsonfile.Decode(text), '\n')); err != nil {
		return nil, fmt.Errorf("%s holds no schema", path)
	}
	return compileSchema(text)
}

// sortedJSON is compact, with every object's keys in order. It is given only what JSON can hold.
func sortedJSON(value any) []byte {
	text, _ := json.Marshal(value)
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var plain any
	_ = decoder.Decode(&plain)
	return encode(plain)
}

func encode(value any) []byte {
	text, _ := jsonfile.Marshal(value, "") // it came from JSON
	return text
}

// lazyPattern spares the commands that use no hub the time to compile it.
func lazyPattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
