package bus

import "encoding/json"

// RequestReceived opens the trace of a call to a flow or to the passthrough.
type RequestReceived struct {
	Client   string `json:"client"`
	Endpoint string `json:"endpoint"` // decide or systemone
	Flow     string `json:"flow,omitempty"`
	Backend  string `json:"backend,omitempty"`
}

// EventType implements [Payload].
func (RequestReceived) EventType() string { return "REQUEST_RECEIVED" }

// NodeStart says that a run has reached a node.
type NodeStart struct {
	Flow    string `json:"flow"`
	Node    string `json:"node"`
	Type    string `json:"type"`
	Backend string `json:"backend"`
	Model   string `json:"model"`
}

// EventType implements [Payload].
func (NodeStart) EventType() string { return "NODE_START" }

// BackendRequest says that a model or a provider is being asked.
type BackendRequest struct {
	Backend   string `json:"backend"`
	Model     string `json:"model"`
	Questions int    `json:"questions"`
}

// EventType implements [Payload].
func (BackendRequest) EventType() string { return "BACKEND_REQUEST" }

// BackendResponse follows each [BackendRequest].
type BackendResponse struct {
	Backend     string `json:"backend"`
	OK          bool   `json:"ok"`
	Status      int    `json:"status"` // 0 without an HTTP reply
	DurationMS  int64  `json:"duration_ms"`
	InputTokens *int64 `json:"input_tokens,omitempty"`
}

// EventType implements [Payload].
func (BackendResponse) EventType() string { return "BACKEND_RESPONSE" }

// NodeEnd gives a node's answer and the port that it left by.
type NodeEnd struct {
	Flow       string  `json:"flow"`
	Node       string  `json:"node"`
	Answer     any     `json:"answer"`
	Confidence float64 `json:"confidence"`
	Port       string  `json:"port"`
}

// EventType implements [Payload].
func (NodeEnd) EventType() string { return "NODE_END" }

// NodeAudit gives the heuristics that a node read and a batch's winning rule.
type NodeAudit struct {
	Flow    string          `json:"flow"`
	Node    string          `json:"node"`
	Signals map[string]bool `json:"signals,omitempty"`
	Rule    *int            `json:"rule,omitempty"`
}

// EventType implements [Payload].
func (NodeAudit) EventType() string { return "NODE_AUDIT" }

// DecisionMade ends a run that reached an output.
type DecisionMade struct {
	Flow       string `json:"flow"`
	Outcome    string `json:"outcome"`
	PathLen    int    `json:"path_len"`
	DurationMS int64  `json:"duration_ms"`
}

// EventType implements [Payload].
func (DecisionMade) EventType() string { return "DECISION_MADE" }

// PassthroughDone ends the trace of a call to the passthrough.
type PassthroughDone struct {
	Backend    string `json:"backend"`
	Model      string `json:"model"`
	Status     int    `json:"status"`
	DurationMS int64  `json:"duration_ms"`
}

// EventType implements [Payload].
func (PassthroughDone) EventType() string { return "PASSTHROUGH_DONE" }

// HubRequest opens the trace of a call to a capability.
type HubRequest struct {
	Capability        string `json:"capability"`
	CapabilityVersion string `json:"capability_version"`
	Provider          string `json:"provider"`
	Client            string `json:"client"`
}

// EventType implements [Payload].
func (HubRequest) EventType() string { return "HUB_REQUEST" }

// HubResponse ends the trace of a call to a capability.
type HubResponse struct {
	Capability string `json:"capability"`
	Provider   string `json:"provider"`
	Status     string `json:"status"`
	Code       string `json:"code,omitempty"`
	ElapsedMS  int64  `json:"elapsed_ms"`
}

// EventType implements [Payload].
func (HubResponse) EventType() string { return "HUB_RESPONSE" }

// Backends names what is configured. A reader gets it first, and again when it changes.
type Backends struct {
	Backends []string `json:"backends"`
	Routes   []string `json:"routes,omitempty"`
	Remote   []string `json:"remote,omitempty"` // the backends that are not on loopback
}

// EventType implements [Payload].
func (Backends) EventType() string { return "BACKENDS" }

// FlowLoaded announces a new or changed flow.
type FlowLoaded struct {
	Flow       string          `json:"flow"`
	Nodes      int             `json:"nodes"`
	Definition json.RawMessage `json:"definition"` // without instructions
}

// EventType implements [Payload].
func (FlowLoaded) EventType() string { return "FLOW_LOADED" }

// FlowInvalid announces a broken flow. Its last good version still serves.
type FlowInvalid struct {
	Flow   string `json:"flow"`
	Reason string `json:"reason"`
}

// EventType implements [Payload].
func (FlowInvalid) EventType() string { return "FLOW_INVALID" }

// FlowRemoved announces that a flow's file is gone.
type FlowRemoved struct {
	Flow string `json:"flow"`
}

// EventType implements [Payload].
func (FlowRemoved) EventType() string { return "FLOW_REMOVED" }

// CapabilityLoaded announces a new or changed capability.
type CapabilityLoaded struct {
	Capability     string   `json:"capability"`
	Version        string   `json:"version"`
	Provider       string   `json:"provider"`
	ProviderType   string   `json:"provider_type"`
	Flow           string   `json:"flow,omitempty"`
	Description    string   `json:"description,omitempty"`
	InputFields    []string `json:"input_fields,omitempty"`
	DecisionFields []string `json:"decision_fields,omitempty"`
}

// EventType implements [Payload].
func (CapabilityLoaded) EventType() string { return "CAPABILITY_LOADED" }

// CapabilityInvalid announces a broken manifest.
type CapabilityInvalid struct {
	Capability string `json:"capability"`
	Reason     string `json:"reason"`
}

// EventType implements [Payload].
func (CapabilityInvalid) EventType() string { return "CAPABILITY_INVALID" }

// CapabilityRemoved announces that a manifest is gone.
type CapabilityRemoved struct {
	Capability string `json:"capability"`
}

// EventType implements [Payload].
func (CapabilityRemoved) EventType() string { return "CAPABILITY_REMOVED" }

// Failure ends a run that reached no output.
type Failure struct {
	Stage   string `json:"stage"` // rule or backend
	Message string `json:"message"`
}

// EventType implements [Payload].
func (Failure) EventType() string { return "ERROR" }

// Lagged tells a slow reader how many events it lost.
type Lagged struct {
	Dropped int `json:"dropped"`
}

// EventType implements [Payload].
func (Lagged) EventType() string { return "LAGGED" }
