package e2e

import (
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"agentboard/internal/backlog"
	"agentboard/internal/rig"
	"agentboard/internal/server"
)

func dig(value any, path ...string) any {
	for _, key := range path {
		object, _ := value.(fields)
		value = object[key]
	}
	return value
}

// closeSchemas makes a field that is not described an error.
func closeSchemas(value any) {
	object, _ := value.(fields)
	for _, inner := range object {
		closeSchemas(inner)
	}
	if object["properties"] != nil {
		object["additionalProperties"] = false
	}
}

// openAPI returns the document, and its operations by method and path.
func openAPI(t *testing.T) (document fields, operations fields) {
	text, err := os.ReadFile("../docs/openapi.yaml")
	if err == nil {
		err = yaml.Unmarshal(text, &document)
	}
	if err != nil {
		t.Fatal(err)
	}
	closeSchemas(document)
	operations = fields{}
	for path, item := range document["paths"].(fields) {
		for method, operation := range item.(fields) {
			operations[strings.ToUpper(method)+" "+path] = operation
		}
	}
	return document, operations
}

func TestOpenAPIListsEveryRoute(t *testing.T) {
	_, operations := openAPI(t)
	_ = chi.Walk(new(server.Server).Handler().(chi.Routes), func(method, path string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		isPage := path == "/" || strings.HasPrefix(path, "/assets/") || strings.HasSuffix(path, ".html")
		if operations[method+" "+path] == nil && !isPage {
			t.Errorf("%s %s is not described", method, path)
		}
		delete(operations, method+" "+path)
		return nil
	})
	for route := range operations {
		t.Errorf("%s is described, but is no route", route)
	}
}

func TestOpenAPIMatchesTheReplies(t *testing.T) {
	t.Parallel()
	document, operations := openAPI(t)
	r := rig.Start(t)
	id := r.Ask("worker", "Bash", fields{"command": "rm -r build"})
	ids := strings.NewReplacer("/tasks/{id}", "/tasks/"+r.AddTask("Close the books", backlog.Patch{}), "{id}", id)
	for _, route := range slices.Sorted(maps.Keys(operations)) {
		operation := operations[route]
		method, path, _ := strings.Cut(ids.Replace(route), " ")
		path += "?sid=worker&req_id=" + id
		_, refusal := r.Send(method, path, nil)
		equal(t, route+" needs a token", strings.Contains(refusal, "X-Operator-Token"), dig(operation, "security") == nil)

		example := dig(operation, "requestBody", "content", "application/json", "example")
		response := dig(operation, "responses", "200")
		if ref, ok := dig(response, "$ref").(string); ok {
			response = dig(document, strings.Split(ref, "/")[1:]...)
		}
		schema, isJSON := dig(response, "content", "application/json", "schema").(fields)
		if !isJSON || method != "GET" && example == nil {
			continue
		}
		status, text := r.Send(method, path, example, "X-Operator-Token", rig.Token)
		equal(t, route, status, http.StatusOK)
		schema = maps.Clone(schema)
		schema["components"] = document["components"]
		compiler := jsonschema.NewCompiler()
		r.Must(compiler.AddResource("reply", schema))
		reply, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		r.Must(err)
		if err := compiler.MustCompile("reply").Validate(reply); err != nil {
			t.Errorf("%s: %v", route, err)
		}
	}
}
