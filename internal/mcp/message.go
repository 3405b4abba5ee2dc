package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

const (
	callMethod   = "tools/call"
	listMethod   = "tools/list"
	cancelMethod = "notifications/cancelled"

	// versionKey is in the _meta of each request from revision 2026-07-28 on, which has no handshake.
	versionKey = "io.modelcontextprotocol/protocolVersion"

	invalidRequest = -32600
	internalError  = -32603
)

type fields = map[string]any

// An object is a JSON object whose values are left as they were written.
type object map[string]json.RawMessage

// objectOf returns nil for anything but an object.
func objectOf(raw []byte) (o object) {
	_ = json.Unmarshal(raw, &o)
	return o
}

func (o object) text(key string) (text string) {
	_ = json.Unmarshal(o[key], &text) // anything else is no text
	return text
}

// idKey returns the same text for every spelling of an id.
func idKey(id json.RawMessage) string {
	var text string
	if bytes.HasPrefix(id, []byte(`"`)) && json.Unmarshal(id, &text) == nil {
		return `"` + text
	}
	return string(id)
}

// A message is one line from the client.
type message struct {
	line         []byte
	id           json.RawMessage // nil in a notification
	method       string          // empty in a response or a batch
	params, meta object
	key          string // of a call, at the gate
}

func (m *message) isRequest() bool { return m.method != "" && m.id != nil }

// calls are requests under way, and how to end each. A client may use an id again
// as soon as it has the reply, or by mistake, so they are not kept by id.
type calls map[*message]context.CancelFunc

// cancel ends the requests with an id, and reports whether there was one.
func (c calls) cancel(id string) (found bool) {
	for m, cancel := range c {
		if m.isRequest() && idKey(m.id) == id {
			cancel()
			found = true
		}
	}
	return found
}

// parse refuses a line that a server might read otherwise than the gate does.
// With an error, the message holds as much as is known.
func parse(line []byte) (*message, error) {
	var envelope object
	m := &message{line: line}
	if err := json.Unmarshal(line, &envelope); err != nil {
		return m, errors.New("it is not a JSON object")
	}
	m.id, m.method, m.params = envelope["id"], envelope.text("method"), objectOf(envelope["params"])
	m.meta = objectOf(m.params["_meta"])
	switch {
	case bytes.ContainsRune(bytes.TrimSpace(line), '\r'):
		return m, errors.New("it has a carriage return, which some servers take for its end")
	case envelope["method"] != nil && m.method == "":
		return m, errors.New("its method is not a name")
	case m.method != callMethod && strings.EqualFold(strings.TrimSpace(m.method), callMethod):
		return m, errors.New("its method is misspelt")
	case m.method != callMethod:
		return m, errors.Join(envelope.spells("method"), uniqueKeys(line, 1))
	case m.id == nil || m.params.text("name") == "":
		return m, errors.New("a call needs an id and the name of a tool")
	}
	return m, errors.Join(envelope.spells("method", "params"), m.params.spells("name", "arguments"), uniqueKeys(line, len(line)))
}

// spells refuses a key that a decoder which ignores case would take for one of these.
func (o object) spells(keys ...string) error {
	for given := range o {
		for _, key := range keys {
			if given != key && strings.EqualFold(given, key) {
				return fmt.Errorf("the key %q is misspelt", given)
			}
		}
	}
	return nil
}

// uniqueKeys refuses a key that valid JSON gives twice, down to a depth.
func uniqueKeys(text []byte, depth int) error {
	d := json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	var walk func(depth int) error
	walk = func(depth int) error {
		if depth == 0 {
			return d.Decode(new(json.RawMessage))
		}
		start, err := d.Token()
		if _, nested := start.(json.Delim); !nested {
			return err
		}
		for seen := map[json.Token]bool{}; d.More(); {
			if start == json.Delim('{') {
				key, err := d.Token()
				if err != nil || seen[key] {
					return errors.Join(err, fmt.Errorf("the key %.80q is given twice", key))
				}
				seen[key] = true
			}
			if err := walk(depth - 1); err != nil {
				return err
			}
		}
		_, err = d.Token()
		return err
	}
	return walk(depth)
}

// batchOf returns the members of a batch, which only revision 2025-03-26 has.
func batchOf(line []byte) (members []json.RawMessage) {
	if bytes.HasPrefix(bytes.TrimSpace(line), []byte("[")) {
		_ = json.Unmarshal(line, &members) // one that is malformed is refused as a message
	}
	return members
}

func encode(body fields) []byte {
	body["jsonrpc"] = "2.0"
	line, _ := json.Marshal(body) // its raw parts have been parsed
	return append(line, '\n')
}

func errorReply(id json.RawMessage, code int, text string) []byte {
	return encode(fields{"id": id, "error": fields{"code": code, "message": "agentboard: " + text}})
}

// refusalOf is a tool's result, since a model is not shown an error of the protocol.
func refusalOf(call *message, text string) []byte {
	result := fields{"isError": true, "content": []fields{{"type": "text", "text": text}}}
	if call.meta[versionKey] != nil {
		result["resultType"] = "complete"
	}
	return encode(fields{"id": call.id, "result": result})
}
