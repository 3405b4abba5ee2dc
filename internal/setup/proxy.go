package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"agentboard/internal/canon"
	"agentboard/internal/jsonedit"
	"agentboard/internal/jsonfile"
)

// A server is an entry of an .mcp.json.
type server struct {
	Type, Command, URL string
	Args               []string
	Env, Headers       map[string]string

	OAuth, HeadersHelper any

	doc  *jsonedit.Doc
	name string
}

// These variables carry to the proxy what can hold a key, which keeps it out of the process list.
const (
	headerVariable = "AGENT_BOARD_HEADER_"
	urlVariable    = "AGENT_BOARD_SERVER_URL"
)

func (s *server) set(key string, value any) { s.doc.Set(value, "mcpServers", s.name, key) }
func (s *server) remove(path ...string) {
	s.doc.Remove(append([]string{"mcpServers", s.name}, path...)...)
}

func (s *server) isProxied() bool {
	return strings.HasSuffix("/"+s.Command, "/agentboard") && len(s.Args) > 1 && s.Args[0] == "mcp" && s.Args[1] == "proxy"
}

// A Rerouting sends the servers of an .mcp.json through the proxy, or takes them out of it.
type Rerouting struct {
	Program string   // agentboard, as the file is to name it; empty to take them out
	Only    []string // empty for all
	// Skip is told of each server that is left as it is, unless it was as wanted.
	Skip func(name, why string)
}

// Apply edits the file.
func (r Rerouting) Apply(doc *jsonedit.Doc) error {
	servers, ok := doc.Get("mcpServers").(*canon.Object)
	if !ok {
		return errors.New(`the file has no "mcpServers"`)
	}
	for _, name := range r.Only {
		if servers.Get(name) == nil {
			return fmt.Errorf("there is no server %s; %s", jsonfile.Quote(name), jsonfile.Suggest(name, servers.SortedKeys()))
		}
	}
	for name, entry := range servers.All() {
		s, why := &server{doc: doc, name: name}, ""
		switch err := json.Unmarshal(canon.AppendStrict(nil, entry), s); {
		case len(r.Only) > 0 && !slices.Contains(r.Only, name):
		case err != nil:
			why = "its entry is malformed"
		case r.Program != "" && !s.isProxied():
			why = s.wrap(r.Program)
		case r.Program == "" && s.isProxied():
			why = s.unwrap()
		}
		if why != "" {
			r.Skip(name, why)
		}
	}
	return nil
}

func (s *server) wrap(program string) (whyNot string) {
	args := []string{"mcp", "proxy", "--name", s.name}
	switch {
	case s.Command != "" && (s.Type == "" || s.Type == "stdio"):
		args = slices.Concat(args, []string{"--", s.Command}, s.Args)
	case s.OAuth != nil || s.HeadersHelper != nil:
		return "the proxy cannot sign in to it"
	case s.URL != "" && s.Type == "http":
		args = append(args, "--url-variable", urlVariable)
		s.doc.Set(s.URL, "mcpServers", s.name, "env", urlVariable)
		for i, header := range slices.Sorted(maps.Keys(s.Headers)) {
			variable := fmt.Sprint(headerVariable, i+1)
			args = append(args, "--header", header+"="+variable)
			s.doc.Set(s.Headers[header], "mcpServers", s.name, "env", variable)
		}
		s.set("type", "stdio")
		s.remove("url")
		s.remove("headers")
	default:
		return "the proxy speaks only stdio and streamable HTTP"
	}
	s.set("command", program)
	s.set("args", args)
	return ""
}

// unwrap reads the proxy's flags in order, since a later "--" may be the server's own.
func (s *server) unwrap() (whyNot string) {
	var address string
	var variables []string
	headers := map[string]string{}
	const unknown = "its arguments are not as wrap writes them"
	for args := s.Args[2:]; len(args) > 0; args = args[2:] {
		if len(args) < 2 {
			return unknown
		}
		flag, value := args[0], args[1]
		switch header, variable, _ := strings.Cut(value, "="); {
		case flag == "--":
			s.restoreCommand(value, args[2:])
			return ""
		case flag == "--url":
			address = value
		case flag == "--url-variable" && s.hasVariable(value):
			address, variables = s.Env[value], append(variables, value)
		case flag == "--header" && s.hasVariable(variable):
			headers[header], variables = s.Env[variable], append(variables, variable)
		case flag != "--name":
			return unknown
		}
	}
	if address == "" {
		return "it names no server"
	}
	s.restoreURL(address, headers, variables)
	return ""
}

func (s *server) hasVariable(name string) bool {
	_, ok := s.Env[name]
	return ok
}

func (s *server) restoreCommand(command string, args []string) {
	s.set("command", command)
	if s.set("args", args); len(args) == 0 {
		s.remove("args")
	}
}

// restoreURL also removes the variables that carried the address and the headers.
func (s *server) restoreURL(address string, headers map[string]string, variables []string) {
	s.set("type", "http")
	s.set("url", address)
	for _, header := range slices.Sorted(maps.Keys(headers)) {
		s.doc.Set(headers[header], "mcpServers", s.name, "headers", header)
	}
	for _, variable := range variables {
		s.remove("env", variable)
		delete(s.Env, variable)
	}
	if len(s.Env) == 0 {
		s.remove("env")
	}
	s.remove("command")
	s.remove("args")
}
