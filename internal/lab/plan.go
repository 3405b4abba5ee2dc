package lab

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
)

// LiveOptions say what to ask models.
type LiveOptions struct {
	Selection
	Mode    Mode     // Record or Live
	Targets []string // by default, each whose backend is configured
	Repeat  int      // by default, that of lab.yaml
	Force   bool     // record failures too
}

// A Plan is a live run that fits its budget, and has not begun.
type Plan struct {
	Fixtures, Repeat int
	MostCalls        int
	Targets          []Target
	Budget           Budget
	// Destinations say where inputs and keys will go. A person must see them before the plan runs.
	Destinations []string
	Warnings     []string

	lab      *Lab
	options  LiveOptions
	fixtures []*fixture
}

// Plan prepares a live run. It calls nobody.
func (l *Lab) Plan(o LiveOptions) (_ *Plan, err error) {
	if l.settings.budget == nil {
		return nil, fmt.Errorf("a live run needs a budget; add one to %s, such as budget: {max_calls: 100, max_cost_usd: 0.5}", l.settings.path)
	}
	p := &Plan{Repeat: cmp.Or(o.Repeat, l.settings.repeat), Budget: *l.settings.budget, lab: l, options: o}
	if o.Mode == Record {
		p.Repeat = 1
	}
	if p.fixtures, err = l.choose(o.Selection, Live); err != nil {
		return nil, err
	}
	if err := p.chooseTargets(); err != nil {
		return nil, err
	}
	if err := p.admitProviders(); err != nil {
		return nil, err
	}
	p.Fixtures = len(p.fixtures)
	asksModels := false
	for _, f := range p.fixtures {
		calls := l.mostCalls(f.capability)
		p.MostCalls += calls * len(p.Targets) * p.Repeat
		asksModels = asksModels || calls > 0 && f.capability.Flow() != ""
	}
	if p.MostCalls > p.Budget.MaxCalls {
		return nil, fmt.Errorf("the run could make %d calls, and max_calls in %s is %d; raise it, or take fewer fixtures, targets or repetitions",
			p.MostCalls, l.settings.path, p.Budget.MaxCalls)
	}
	if asksModels {
		err = p.admitBackends()
	}
	return p, err
}

func (p *Plan) chooseTargets() error {
	l, named := p.lab, p.options.Targets
	for _, name := range named {
		if t, err := l.target(name); err != nil {
			return err
		} else if !l.configured(t) {
			return errors.New(l.whyUnusable(t))
		}
	}
	for _, t := range l.settings.targets {
		switch {
		case len(named) > 0 && !slices.Contains(named, t.Name):
		case l.configured(t):
			p.Targets = append(p.Targets, t)
		default:
			p.Warnings = append(p.Warnings, "left out: "+l.whyUnusable(t))
		}
	}
	if len(p.Targets) == 0 {
		return fmt.Errorf("no target has a configured backend; add one to %s, such as targets: {jev: {backend: typesafe, model: jev-latest}}, and its backend to %s",
			l.settings.path, cmp.Or(l.config.File, "your config.json"))
	}
	return nil
}

// admitProviders leaves out the fixtures of an exec provider that the person has not agreed to.
func (p *Plan) admitProviders() error {
	config, refusal := p.lab.config, ""
	for _, f := range slices.CompactFunc(slices.Clone(p.fixtures), func(a, b *fixture) bool { return a.of == b.of }) {
		switch provider := f.capability.Provider; {
		case provider.Type == "exec" && !config.AllowExec:
			refusal = fmt.Sprintf("%s starts a program; read its manifest in %s, and add --allow-exec if you trust it", f.of, config.CapabilitiesDir)
			p.Warnings = append(p.Warnings, "left out: "+refusal)
			p.fixtures = slices.DeleteFunc(p.fixtures, func(other *fixture) bool { return other.of == f.of })
		case provider.Type == "exec":
			p.Destinations = append(p.Destinations, fmt.Sprintf("%s: starts the program that its manifest in %s names, with the variables listed there", f.of, config.CapabilitiesDir))
		case provider.Type == "http":
			p.Destinations = append(p.Destinations, fmt.Sprintf("%s: posts to the URL that its manifest in %s names, with no key", f.of, config.CapabilitiesDir))
		}
	}
	if len(p.fixtures) == 0 {
		return errors.New(refusal)
	}
	return nil
}

func (p *Plan) admitBackends() error {
	for _, t := range p.Targets {
		if _, err := p.lab.config.Key(t.Backend); err != nil {
			return fmt.Errorf("%w, or choose another --target", err)
		}
		backend, key := p.lab.config.Backends[t.Backend], "no key"
		if backend.KeyEnv != "" {
			key = "the key in " + backend.KeyEnv
		}
		// The URL comes before the model, whose name could be made to look like one.
		p.Destinations = append(p.Destinations, fmt.Sprintf("%s: %s gets %s, for the model %.80q", t.Name, withoutUser(backend.URL)+backend.Path, key, t.Model))
		if _, priced := p.lab.settings.prices[t.Model]; !priced && !t.Local {
			p.Warnings = append(p.Warnings, fmt.Sprintf("the target %s has no price, so max_cost_usd holds for it only if its replies state their cost", t.Name))
		}
	}
	return nil
}

// withoutUser keeps a password out of sight, and https://known.example@other.example from passing for the first.
func withoutUser(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	u.User = nil
	return u.String()
}
