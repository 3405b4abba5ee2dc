package bus

import (
	"encoding/json"
	"strconv"
	"time"
)

// An Event is one step of a decision, or a change to the catalog. No event
// holds an input, a decision's data, a key, a URL or a command.
type Event struct {
	Time    time.Time
	TraceID string
	Seq     int // from 1 within a trace
	Payload Payload
}

// A Payload is one of the structs of payloads.go, by value.
type Payload interface {
	// EventType is the event's "type" on the wire.
	EventType() string
}

// eventVersion is the version of Jevalan's event format.
const eventVersion = 2

type envelope[P any] struct {
	V       int       `json:"v"`
	ID      string    `json:"id"`
	Time    time.Time `json:"ts"`
	TraceID string    `json:"trace_id"`
	Seq     int       `json:"seq"`
	Source  string    `json:"source"`
	Type    string    `json:"type"`
	Payload P         `json:"payload"`
}

// MarshalJSON writes the message that /events sends.
func (e Event) MarshalJSON() ([]byte, error) {
	return json.Marshal(envelope[Payload]{
		V: eventVersion, ID: e.TraceID + "-" + strconv.Itoa(e.Seq), Time: e.Time.UTC().Truncate(time.Second),
		TraceID: e.TraceID, Seq: e.Seq, Source: "daemon", Type: e.Payload.EventType(), Payload: e.Payload,
	})
}

// UnmarshalJSON reads a message of /events. A type from a later release gives an [Unknown].
func (e *Event) UnmarshalJSON(data []byte) (err error) {
	var read envelope[json.RawMessage]
	if err := json.Unmarshal(data, &read); err != nil {
		return err
	}
	*e = Event{Time: read.Time, TraceID: read.TraceID, Seq: read.Seq, Payload: Unknown{read.Type}}
	for _, kind := range payloadKinds {
		if kind.name == read.Type {
			e.Payload, err = kind.decode(read.Payload)
		}
	}
	return err
}

// Unknown is the payload of an event whose type this release does not know.
type Unknown struct {
	Type string `json:"-"`
}

// EventType implements [Payload].
func (u Unknown) EventType() string { return u.Type }

type payloadKind struct {
	name   string
	decode func([]byte) (Payload, error)
}

func kindOf[P Payload]() payloadKind {
	var zero P
	return payloadKind{zero.EventType(), func(data []byte) (Payload, error) {
		var payload P
		err := json.Unmarshal(data, &payload)
		return payload, err
	}}
}

var payloadKinds = []payloadKind{
	kindOf[RequestReceived](), kindOf[NodeStart](), kindOf[BackendRequest](), kindOf[BackendResponse](), kindOf[NodeEnd](),
	kindOf[NodeAudit](), kindOf[DecisionMade](), kindOf[PassthroughDone](), kindOf[HubRequest](), kindOf[HubResponse](),
	kindOf[Backends](), kindOf[FlowLoaded](), kindOf[FlowInvalid](), kindOf[FlowRemoved](), kindOf[CapabilityLoaded](),
	kindOf[CapabilityInvalid](), kindOf[CapabilityRemoved](), kindOf[Failure](), kindOf[Lagged](),
}
