package hub

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/capture"
	"agentboard/internal/flow"
)

// A provider is what answers for a capability.
type provider struct {
	ID          string        `yaml:"id"`
	Version     string        `yaml:"version"`
	AbstainWhen string        `yaml:"abstain_when"`
	ErrorWhen   string        `yaml:"error_when"`
	Flow        string        `yaml:"flow"`
	HTTP        *httpProvider `yaml:"http"`
	Exec        *execProvider `yaml:"exec"`

	abstains, fails flow.Condition
}

type httpProvider struct {
	URL string `yaml:"url"`
}

type execProvider struct {
	Command []string `yaml:"command"`
	Env     []string `yaml:"env"`

	unset bool // the command names a variable that is not set, so it must never run
}

// compileCondition compiles CEL over response, if there is any.
func compileCondition(source string) (flow.Condition, error) {
	if source == "" {
		return flow.Condition{}, nil
	}
	return flow.CompileCondition(source, "response")
}

// prepare checks a provider, and returns its type.
func (p *provider) prepare(c *Catalog) (kind string, err error) {
	if strings.TrimSpace(p.ID) == "" {
		return "", errors.New("id is missing")
	}
	if p.abstains, err = compileCondition(p.AbstainWhen); err != nil {
		return "", fmt.Errorf("abstain_when: %w", err)
	}
	if p.fails, err = compileCondition(p.ErrorWhen); err != nil {
		return "", fmt.Errorf("error_when: %w", err)
	}
	switch {
	case p.Flow != "" && p.HTTP == nil && p.Exec == nil:
		if c.Flows.Served[p.Flow] == nil {
			return "", fmt.Errorf("the flow %q is missing or invalid", p.Flow)
		}
		return "flow", nil
	case p.Flow == "" && p.HTTP != nil && p.Exec == nil:
		if u, err := url.Parse(p.HTTP.URL); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || u.User != nil {
			return "", errors.New("http.url must start with http:// or https://, and hold no user or password")
		}
		return "http", nil
	case p.Flow == "" && p.HTTP == nil && p.Exec != nil:
		return "exec", p.Exec.prepare(c.config)
	}
	return "", errors.New("give exactly one of flow, http and exec")
}

var variable = lazyPattern(`\$\{[A-Z_][A-Z0-9_]*\}`)

func (e *execProvider) prepare(config *Config) (err error) {
	for i, word := range e.Command {
		e.Command[i] = variable().ReplaceAllStringFunc(word, func(reference string) string {
			value := config.Getenv(strings.Trim(reference, "${}"))
			if value == "" {
				e.unset, err = true, fmt.Errorf("exec.command uses %s, which is not set", reference)
				return reference
			}
			return value
		})
	}
	switch {
	case len(e.Command) == 0 || e.Command[0] == "":
		return errors.New("exec.command is empty; list the program and its arguments")
	case slices.Contains([]string{".cmd", ".bat"}, strings.ToLower(filepath.Ext(e.Command[0]))):
		return errors.New("exec.command is a .cmd or .bat file, which needs a shell; name the program that it starts")
	case slices.ContainsFunc(e.Env, func(name string) bool { return name == "" || strings.Contains(name, "=") }):
		return errors.New("exec.env lists the names of variables, without values")
	case config.AllowExec:
		return err
	}
	return nil
}

func (e *execProvider) environment(config *Config) (env []string) {
	for _, name := range append([]string{"SystemRoot"}, e.Env...) {
		if value := config.Getenv(name); value != "" {
			env = append(env, name+"="+value)
		}
	}
	return env
}

func (p *provider) isOff(config *Config) bool {
	return p.Exec != nil && (!config.AllowExec || p.Exec.unset)
}

// consult asks an http or exec provider, and returns its reply.
func (r *request) consult(ctx context.Context, p *provider, input any) (response any, err error) {
	status, config := 0, r.catalog.config
	live := func(ctx context.Context) (reply []byte, err error) {
		if p.Exec != nil {
			return launch(ctx, p.Exec.Command, p.Exec.environment(config), encode(input))
		}
		reply, status, err = post(ctx, p.HTTP.URL, encode(input))
		return reply, err
	}
	if p.isOff(config) {
		live = nil
	}
	r.emit(bus.BackendRequest{Backend: p.ID, Model: "-", Questions: 1})
	start := time.Now()
	var reply []byte
	if r.caller.Specialist != nil {
		reply, err = r.caller.Specialist(ctx, p.ID, live)
	} else {
		reply, err = live(ctx)
	}
	if err == nil {
		if response, err = flow.DecodeJSON(reply); err != nil {
			err = errors.New("its reply is not JSON")
		}
	}
	r.emit(bus.BackendResponse{Backend: p.ID, OK: err == nil, Status: status, DurationMS: time.Since(start).Milliseconds()})
	r.keep(capture.Line{Type: capture.SpecialistCall, Backend: p.ID, Request: input, Response: response, Error: textOf(err)})
	return response, err
}

// classify tells a failure and an abstention from a decision.
func (p *provider) classify(ctx context.Context, response any) (abstains bool, err error) {
	variables := map[string]any{"response": response}
	if !p.fails.IsZero() {
		if failed, err := p.fails.Holds(ctx, variables); err != nil {
			return false, errors.New("error_when cannot be evaluated on its reply")
		} else if failed {
			return false, errors.New("its reply meets error_when")
		}
	}
	if p.abstains.IsZero() {
		return textAt(response, "status") == "abstain", nil
	}
	abstains, err = p.abstains.Holds(ctx, variables)
	return abstains && err == nil, nil
}

func textAt(value any, key string) string {
	object, _ := value.(map[string]any)
	text, _ := object[key].(string)
	return text
}

func textOf(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
