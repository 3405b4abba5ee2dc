package hub

import (
	"bytes"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/capture"
	"agentboard/internal/flow"
)

// A Catalog is what a hub serves at one moment. It never changes.
type Catalog struct {
	Flows        Shelf[*flow.Flow]
	Signals      Shelf[*flow.Signal]
	Capabilities Shelf[*Capability]

	config   *Config
	reading  *reading
	revision int
	folders  folders
	expires  time.Time // zero while the folders are watched
	capture  *capture.Writer
}

// A Shelf holds one kind of item by name. A name is in both maps while the last good version of a broken file serves.
type Shelf[T any] struct {
	Served  map[string]T
	Invalid map[string]string // why

	versions map[string]version
}

// A version tells a save that changes an item from one that does not.
type version struct {
	content  []byte
	revision int
}

// shelve parses each file, and falls back on the shelf before.
func shelve[T any](old Shelf[T], files map[string]file, revision int, parse func(string, file) (item T, content []byte, err error)) Shelf[T] {
	s := Shelf[T]{map[string]T{}, map[string]string{}, map[string]version{}}
	for name, f := range files {
		var item T
		var content []byte
		if f.err == nil {
			item, content, f.err = parse(name, f)
		}
		before, known := old.versions[name]
		switch {
		case f.err != nil:
			if s.Invalid[name] = f.err.Error(); known {
				s.Served[name], s.versions[name] = old.Served[name], before
			}
		case known && bytes.Equal(content, before.content) && old.Invalid[name] == "":
			s.Served[name], s.versions[name] = item, before
		default:
			s.Served[name], s.versions[name] = item, version{content, revision}
		}
	}
	return s
}

func load(config *Config, old *Catalog) *Catalog {
	r := &reading{places: map[string]bool{}}
	c := &Catalog{config: config, reading: r, revision: old.revision + 1}
	r.signals, r.flows, r.manifests = r.folder("signals", config.SignalsDir), r.folder("flows", config.FlowsDir), r.folder("capabilities", config.CapabilitiesDir)

	c.Signals = shelve(old.Signals, r.signals, c.revision, func(name string, f file) (*flow.Signal, []byte, error) {
		signal, err := flow.ParseSignal(name, f.path, f.data)
		return signal, nil, err
	})
	c.Flows = shelve(old.Flows, r.flows, c.revision, func(name string, f file) (*flow.Flow, []byte, error) {
		parsed, err := c.ParseFlow(name, f.path, f.data)
		if err != nil {
			return nil, nil, err
		}
		return parsed, sortedJSON(parsed), nil
	})
	for name, reason := range c.Signals.Invalid {
		c.Flows.Invalid["signals/"+name] = reason
	}
	c.Capabilities = shelve(old.Capabilities, r.manifests, c.revision, func(name string, f file) (*Capability, []byte, error) {
		capability, err := c.parseManifest(name, f, r.read)
		if err != nil {
			return nil, nil, err
		}
		return capability, sortedJSON([]any{capability.Digest, capability.provider}), nil
	})
	for name, capability := range c.Capabilities.Served {
		if capability.Flow() != "" && c.Flows.Served[capability.Flow()] == nil { // a last good version, which has lost its flow
			delete(c.Capabilities.Served, name)
			delete(c.Capabilities.versions, name)
		}
	}
	return c
}

// ParseFlow checks a flow against the catalog's signals and backends, and does not add it.
func (c *Catalog) ParseFlow(name, path string, data []byte) (*flow.Flow, error) {
	return flow.Compile(name, path, data, flow.Scope{Signals: c.Signals.Served, Backends: &c.config.Flows})
}

// Greeting returns the events that tell a new reader what is served.
func (c *Catalog) Greeting() []bus.Event {
	return slices.DeleteFunc(c.changesSince(new(Catalog)), func(event bus.Event) bool {
		switch event.Payload.(type) {
		case bus.FlowInvalid, bus.CapabilityInvalid:
			return true
		}
		return false
	})
}

var boot = time.Now().Unix()

func (c *Catalog) changesSince(old *Catalog) (events []bus.Event) {
	if backends := backendsOf(c.config); old.config == nil || !reflect.DeepEqual(backends, backendsOf(old.config)) {
		events = append(events, bus.Event{Time: time.Now(), TraceID: fmt.Sprint("backends:", boot), Seq: c.revision, Payload: backends})
	}
	events = append(events, changes("flow", old.Flows, c.Flows, c.revision, flowLoaded,
		func(name, reason string) bus.Payload { return bus.FlowInvalid{Flow: name, Reason: reason} },
		func(name string) bus.Payload { return bus.FlowRemoved{Flow: name} })...)
	return append(events, changes("capability", old.Capabilities, c.Capabilities, c.revision, capabilityLoaded,
		func(name, reason string) bus.Payload { return bus.CapabilityInvalid{Capability: name, Reason: reason} },
		func(name string) bus.Payload { return bus.CapabilityRemoved{Capability: name} })...)
}

func changes[T any](kind string, old, now Shelf[T], revision int,
	loaded func(string, T) bus.Payload, invalid func(name, reason string) bus.Payload, removed func(string) bus.Payload,
) (events []bus.Event) {
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(old.Names(), now.Names())))) {
		seq := 0
		add := func(revision int, payload bus.Payload) {
			seq++
			events = append(events, bus.Event{Time: time.Now(), TraceID: fmt.Sprintf("%s:%s:%d", kind, name, revision), Seq: seq, Payload: payload})
		}
		was, is, reason := old.versions[name].revision, now.versions[name].revision, now.Invalid[name]
		switch {
		case is != 0 && is != was:
			add(is, loaded(name, now.Served[name]))
		case is == 0 && (was != 0 || reason == ""):
			add(revision, removed(name))
		}
		if reason != "" && reason != old.Invalid[name] {
			add(revision, invalid(name, reason))
		}
	}
	return events
}

// Names returns the names of all that is served or broken, in order.
func (s Shelf[T]) Names() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(s.Served)), maps.Keys(s.Invalid))
	slices.Sort(names)
	return slices.Compact(names)
}

func backendsOf(config *Config) bus.Backends {
	names := bus.Backends{Backends: append([]string{}, config.BackendNames()...), Routes: config.RouteNames()}
	names.Remote = slices.DeleteFunc(config.BackendNames(), func(name string) bool { return !config.Backends[name].Remote() })
	return names
}

func capabilityLoaded(name string, c *Capability) bus.Payload {
	return bus.CapabilityLoaded{
		Capability: name, Version: c.Version, Provider: c.Provider.ID, ProviderType: c.Provider.Type, Flow: c.Flow(),
		Description: c.Description, InputFields: c.input.fields(), DecisionFields: c.decision.fields(),
	}
}

func flowLoaded(name string, f *flow.Flow) bus.Payload {
	value, _ := flow.DecodeJSON(sortedJSON(f)) // it has just been encoded
	definition, _ := value.(map[string]any)
	nodes, _ := definition["nodes"].(map[string]any)
	dropInstructions(nodes)
	dropInstructions(definition["signals"])
	return bus.FlowLoaded{Flow: name, Nodes: len(nodes), Definition: sortedJSON(definition)}
}

// dropInstructions takes nodes, questions or signals by name, one of which may itself be called instructions.
func dropInstructions(named any) {
	items, _ := named.(map[string]any)
	for _, item := range items {
		fields, _ := item.(map[string]any)
		delete(fields, "instructions")
		dropInstructions(fields["questions"])
	}
}

// Mistakes says what is wrong with each broken file.
func (c *Catalog) Mistakes() (reasons []string) {
	for _, invalid := range []map[string]string{c.Flows.Invalid, c.Capabilities.Invalid} {
		reasons = append(reasons, slices.Sorted(maps.Values(invalid))...)
	}
	return reasons
}
