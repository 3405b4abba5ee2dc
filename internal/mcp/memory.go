package mcp

import (
	"bytes"
	"encoding/json"
	"maps"
	"sync"
	"time"

	"agentboard/client"
	"agentboard/internal/canon"
)

// A tool is one that the server has listed.
type tool struct {
	client.Definition
	schema json.RawMessage
}

// maxDescription is as much of a description as a request shows.
const maxDescription = 2000

func newTool(listed object, source string) *tool {
	var parts []canon.Value
	for _, key := range []string{"description", "inputSchema", "outputSchema"} {
		value, err := canon.Parse(listed[key])
		if err != nil {
			value = string(listed[key])
		}
		parts = append(parts, value)
	}
	description := listed.text("description")
	return &tool{client.Definition{Source: source, Hash: canon.Hash("", parts), Description: description[:min(len(description), maxDescription)]}, listed["inputSchema"]}
}

// continuationLife is how long a person may take to give a server the input that it asked for.
const continuationLife = 10 * time.Minute

// A pause is an allowed call that the server has answered with input_required.
type pause struct {
	key   string
	since time.Time
}

func (p pause) isOver() bool { return time.Since(p.since) >= continuationLife }

// A memory is what a proxy keeps of the conversation.
type memory struct {
	mu       sync.Mutex
	tools    map[string]*tool
	requests map[string]*message // the lists and calls that the server has yet to answer, by id
	paused   map[string]pause    // by what continues them
}

func (k *memory) tool(name string) *tool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.tools[name]
}

func (k *memory) expect(request *message) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.requests == nil {
		k.tools, k.requests, k.paused = map[string]*tool{}, map[string]*message{}, map[string]pause{}
	}
	k.requests[idKey(request.id)] = request
}

func (k *memory) forget(id string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if request := k.requests[id]; request != nil && request.method == callMethod {
		delete(k.requests, id)
	}
}

// learn reads a line of the server's, and returns the tools that it lists.
func (k *memory) learn(line []byte, source string) map[string]*tool {
	k.mu.Lock()
	defer k.mu.Unlock()
	if len(k.requests) == 0 {
		return nil
	}
	reply := objectOf(line)
	id := idKey(reply["id"])
	request := k.requests[id]
	if request == nil && reply["method"] == nil && bytes.Contains(reply["result"], []byte(`"tools"`)) {
		request = k.anyList() // clients differ in which spellings of an id they match
	}
	if request == nil || reply["method"] != nil {
		return nil
	}
	delete(k.requests, id)
	result := objectOf(reply["result"])
	if request.method == callMethod {
		if result.text("resultType") == "input_required" {
			maps.DeleteFunc(k.paused, func(_ string, p pause) bool { return p.isOver() })
			k.paused[continuation(request, result.text("requestState"))] = pause{request.key, time.Now()}
		}
		return nil
	}
	var list []object
	_ = json.Unmarshal(result["tools"], &list) // what can be read is kept
	listed := map[string]*tool{}
	for _, item := range list {
		name := item.text("name")
		listed[name] = newTool(item, source)
		k.tools[name] = listed[name]
	}
	return listed
}

func (k *memory) anyList() *message {
	for _, request := range k.requests {
		if request.method == listMethod {
			return request
		}
	}
	return nil
}

func continuation(call *message, state string) string {
	arguments, err := canon.Parse(call.params["arguments"])
	if err != nil {
		arguments = string(call.params["arguments"])
	}
	return canon.Hash(call.params.text("name"), arguments) + state
}

// continues returns, once, the key of the allowed call that comes back as this one
// with the input that the server asked for.
func (k *memory) continues(call *message) (key string) {
	if call.params["inputResponses"] == nil && call.params["requestState"] == nil {
		return ""
	}
	same := continuation(call, call.params.text("requestState"))
	k.mu.Lock()
	defer k.mu.Unlock()
	p, ok := k.paused[same]
	if delete(k.paused, same); !ok || p.isOver() {
		return ""
	}
	return p.key
}
