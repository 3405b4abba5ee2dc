package hub

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"agentboard/internal/bus"
	"agentboard/internal/capture"
	"agentboard/internal/flow"
	"agentboard/internal/mask"
	"agentboard/internal/wire"
)

// Protocol is the version of the envelopes.
const Protocol = "jev-hub/0.1"

// maxID bounds the ids and names that callers choose, in characters.
const maxID = 128

// A Request calls a capability.
type Request struct {
	ID         string
	Capability string
	Version    string
	Input      any           // as from [flow.DecodeJSON]
	Deadline   time.Duration // if not 0, it may shorten the manifest's
}

// The statuses of a response.
const (
	OK        = "ok"
	Abstained = "abstain"
	Failed    = "error"
)

// The codes of a failure, in the order of checking.
const (
	UnknownCapability = "unknown_capability"
	VersionMismatch   = "version_mismatch"
	InvalidInput      = "invalid_input"
	ProviderDisabled  = "provider_disabled"
	DeadlineExceeded  = "deadline_exceeded"
	ProviderFailed    = "provider_failed"
	InvalidDecision   = "invalid_decision"
)

// A Response has exactly one of Decision, Abstain and Error.
type Response struct {
	Protocol   string `json:"protocol_version"`
	ID         string `json:"request_id"`
	Capability string `json:"capability"`
	Version    string `json:"capability_version"`
	Status     string `json:"status"`
	Provider   struct {
		ID      string `json:"id"`
		Version string `json:"version"`
	} `json:"provider"`
	Decision json.RawMessage `json:"decision,omitempty"`
	Abstain  *Abstention     `json:"abstain,omitempty"`
	Error    *Failure        `json:"error,omitempty"`
	Trace    struct {
		ID        string      `json:"trace_id"`
		ElapsedMS int64       `json:"elapsed_ms"`
		Cost      string      `json:"cost"`
		Path      []flow.Step `json:"path,omitzero"`
	} `json:"trace"`

	// Confidence is that of [flow.Ending].
	Confidence *float64 `json:"-"`
}

// An Abstention is a provider's having no opinion.
type Abstention struct {
	Reason *string `json:"reason"`
}

// A Failure says why there is no decision.
type Failure struct {
	Code      string `json:"code"`
	Message   string `json:"message"`
	Retryable bool   `json:"retryable"`
}

func (f *Failure) Error() string { return f.Code + ": " + f.Message }

func failure(code, format string, args ...any) *Failure {
	return &Failure{code, fmt.Sprintf(format, args...), code == DeadlineExceeded || code == ProviderFailed}
}

// ParseRequest reads the envelope that is posted to /v1/hub.
func ParseRequest(envelope map[string]any) (r Request, err error) {
	input, hasInput := envelope["input"]
	r = Request{ID: textAt(envelope, "request_id"), Capability: textAt(envelope, "capability"), Version: textAt(envelope, "capability_version"), Input: input}
	constraints, isObject := envelope["constraints"].(map[string]any)
	deadline, _ := constraints["deadline_ms"].(int64)
	switch {
	case textAt(envelope, "protocol_version") != Protocol:
		return r, fmt.Errorf("protocol_version must be %q", Protocol)
	case r.ID == "" || utf8.RuneCountInString(r.ID) > maxID:
		return r, fmt.Errorf("request_id must be a string of 1 to %d characters", maxID)
	case r.Capability == "" || r.Version == "":
		return r, errors.New("capability and capability_version must be strings, as /v1/hub/capabilities lists them")
	case !hasInput:
		return r, errors.New("input is missing")
	case !isObject && envelope["constraints"] != nil, deadline < 1 && constraints["deadline_ms"] != nil:
		return r, errors.New("constraints must be an object, and its deadline_ms a whole number above 0")
	}
	r.Deadline = time.Duration(min(deadline, maxDeadline.Milliseconds())) * time.Millisecond
	return r, nil
}

// Call asks a capability. Whatever goes wrong is in the response.
func (h *Hub) Call(ctx context.Context, caller Caller, req Request) *Response {
	r := h.begin(caller)
	out := &Response{Protocol: Protocol, ID: req.ID, Capability: req.Capability, Version: req.Version, Status: OK}
	out.Provider.ID, out.Provider.Version = "-", "-"
	name, capability := "?", r.catalog.Capabilities.Served[req.Capability]
	if isCapabilityName(req.Capability) {
		name = req.Capability
	}
	summary := Decision{Capability: name}
	if capability != nil {
		out.Provider.ID, out.Provider.Version = capability.Provider.ID, cmp.Or(capability.provider.Version, "unconfigured")
		if summary.Flow = capability.Flow(); summary.Flow != "" {
			out.Provider.Version = wire.Version
		}
	}
	r.keep(capture.Line{Type: capture.Input, Capability: name, Input: req.Input})
	r.emit(bus.HubRequest{Capability: name, CapabilityVersion: mask.Clip(req.Version, maxID), Provider: out.Provider.ID, Client: r.caller.Client})

	if out.Error = r.admit(capability, req); out.Error == nil {
		summary.Outcome, out.Error = r.provide(ctx, capability, req, out)
	}
	if out.Error != nil {
		out.Status, summary.Code = Failed, out.Error.Code
	}
	out.Trace.ID, out.Trace.ElapsedMS, out.Trace.Cost = r.trace.ID, r.elapsed(), "not_measured"
	r.emit(bus.HubResponse{Capability: name, Provider: out.Provider.ID, Status: out.Status, Code: summary.Code, ElapsedMS: out.Trace.ElapsedMS})
	summary.Status, summary.Verdict, summary.Path = out.Status, verdictIn(out.Decision), out.Trace.Path
	r.end(summary, out)
	return out
}

func (r *request) admit(c *Capability, req Request) *Failure {
	switch broken := r.catalog.Capabilities.Invalid[req.Capability]; {
	case c == nil && broken != "":
		return failure(UnknownCapability, "the capability is invalid: %s", broken)
	case c == nil:
		return failure(UnknownCapability, "there is no capability %.128q; agentboard flow list names them", req.Capability)
	case req.Version != c.Version:
		return failure(VersionMismatch, "%s is at version %q, not %.128q", req.Capability, c.Version, req.Version)
	}
	if err := c.CheckInput(req.Input); err != nil {
		return failure(InvalidInput, "the input does not fit input_schema: %v", err)
	}
	if c.provider.isOff(r.catalog.config) && r.caller.Specialist == nil {
		return failure(ProviderDisabled, "exec providers are off; set hub.allow_exec in your own configuration to run them")
	}
	return nil
}

// provide fills in the decision or the abstention. Only a flow has an outcome.
func (r *request) provide(ctx context.Context, c *Capability, req Request, out *Response) (outcome string, _ *Failure) {
	limit := time.Duration(c.Defaults.DeadlineMS) * time.Millisecond
	limit = min(limit, cmp.Or(req.Deadline, limit))
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()

	var answer any
	var abstains bool
	var err error
	if name := c.Flow(); name != "" {
		result := r.run(ctx, name, r.catalog.Flows.Served[name], req.Input)
		if out.Trace.Path, outcome, answer = result.Path, result.Outcome, result.Data; answer == nil {
			answer = map[string]any{}
		}
		out.Confidence = result.confidence
		if abstains = outcome == Abstained; result.Error != "" {
			err = errors.New(result.Error)
		}
	} else if answer, err = r.consult(ctx, c.provider, req.Input); err == nil {
		abstains, err = c.provider.classify(ctx, answer)
	}

	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		out.Trace.Path = nil
		return "", failure(DeadlineExceeded, "%s gave no answer within %d ms", c.Provider.ID, limit.Milliseconds())
	case err != nil:
		return "", failure(ProviderFailed, "%s failed: %v", c.Provider.ID, err)
	case abstains:
		out.Status, out.Abstain = Abstained, new(Abstention)
		if reason := textAt(answer, "reason"); reason != "" {
			out.Abstain.Reason = &reason
		}
		return outcome, nil
	}
	if err := c.decision.check(answer); err != nil {
		return "", failure(InvalidDecision, "the decision does not fit decision_schema: %v", err)
	}
	out.Decision = encode(answer)
	return outcome, nil
}
