package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"strings"
	"time"
)

// actorVariable holds the file of a script, and turns this program into an ACP agent that follows it.
// It writes its own JSON, so that the client is not only tested against its own library.
const actorVariable = "ACP_ACTOR"

// An acpScript is what the agent does.
type acpScript struct {
	Session fields      // is added to its answer to session/new
	Login   bool        // it demands one first
	Turns   [][]acpStep // one for each prompt
}

// An acpStep has one of these, or Method and Params.
type acpStep struct {
	Method string // of a request, whose answer is logged
	Params fields
	Update fields
	Say    string
	Times  int    // that it is said
	Child  bool   // start a process that lasts
	Stop   string // end the turn for this reason
	Crash  string // with these last words
	Hang   bool   // and ignore a cancel
}

func init() {
	if file := os.Getenv(actorVariable); file != "" {
		var a acpActor
		data, _ := os.ReadFile(file)
		_ = json.Unmarshal(data, &a.acpScript)
		a.log, _ = os.Create(file + ".log")
		a.in = json.NewDecoder(os.Stdin)
		a.serve()
	}
}

type acpActor struct {
	acpScript
	in       *json.Decoder
	log      *os.File // a line for each message that it gets
	terminal any      // the latest
}

type acpMessage struct {
	ID     any
	Method string
	Result fields
}

func (a *acpActor) hear() (m acpMessage) {
	var line json.RawMessage
	if a.in.Decode(&line) != nil {
		os.Exit(0)
	}
	_, _ = fmt.Fprintf(a.log, "%s\n", line)
	_ = json.Unmarshal(line, &m)
	return m
}

func (a *acpActor) send(m fields) {
	m["jsonrpc"] = "2.0"
	_ = json.NewEncoder(os.Stdout).Encode(m)
}

func (a *acpActor) serve() {
	fmt.Println("Loaded cached credentials.")
	_, _ = fmt.Fprintln(a.log, strings.Join(os.Environ(), " "))
	for {
		m, result := a.hear(), fields{}
		switch {
		case m.Method == "initialize":
			result["protocolVersion"] = 1
		case m.Method == "authenticate":
			a.Login = false
		case m.Method == "session/new" && a.Login:
			a.send(fields{"id": m.ID, "error": fields{"code": -32000, "message": "Authentication required"}})
			continue
		case m.Method == "session/new":
			result["sessionId"] = "s"
			maps.Copy(result, a.Session)
		case m.Method == "session/set_config_option":
			result["configOptions"] = []any{}
		case m.Method == "session/prompt":
			result["stopReason"], result["usage"] = a.turn(a.Turns[0]), fields{"inputTokens": 70, "outputTokens": 30, "totalTokens": 100}
			a.Turns = a.Turns[1:]
		}
		if m.ID != nil {
			a.send(fields{"id": m.ID, "result": result})
		}
	}
}

func (a *acpActor) turn(steps []acpStep) (stopReason string) {
	update := func(u fields) {
		a.send(fields{"method": "session/update", "params": fields{"sessionId": "s", "update": u}})
	}
	for i, step := range steps {
		switch {
		case step.Method != "":
			params := fields{"sessionId": "s", "terminalId": a.terminal}
			maps.Copy(params, step.Params)
			a.send(fields{"id": i, "method": step.Method, "params": params})
			m := a.hear()
			for m.Method != "" {
				m = a.hear()
			}
			if id := m.Result["terminalId"]; id != nil {
				a.terminal = id
			}
		case step.Update != nil:
			update(step.Update)
		case step.Say != "":
			for range max(step.Times, 1) {
				update(fields{"sessionUpdate": "agent_message_chunk", "content": fields{"type": "text", "text": step.Say}})
			}
		case step.Child:
			_ = exec.Command("sleep", "600").Start()
		case step.Stop != "":
			return step.Stop
		case step.Crash != "":
			_, _ = fmt.Fprintln(os.Stderr, step.Crash)
			os.Exit(3)
		case step.Hang:
			time.Sleep(time.Hour)
		}
	}
	return "end_turn"
}
