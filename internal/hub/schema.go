package hub

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"agentboard/internal/mask"
)

// A schema is a JSON Schema as it was written, and compiled.
type schema struct {
	document any
	compiled *jsonschema.Schema
}

// noLoader keeps a $ref from reaching the network or the disk. The standard
// metaschemas are compiled in, and never come here.
type noLoader struct{}

func (noLoader) Load(string) (any, error) { return nil, errors.ErrUnsupported }

const schemaBase = "capability:///"

func compileSchema(text []byte) (*schema, error) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("not valid JSON: %w", err)
	}
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(noLoader{})
	if err := compiler.AddResource(schemaBase+"schema", document); err != nil {
		return nil, err
	}
	compiled, err := compiler.Compile(schemaBase + "schema")
	if outside, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return nil, fmt.Errorf("%q is outside the schema, and nothing is fetched; copy what it holds into $defs", strings.TrimPrefix(outside.URL, schemaBase))
	}
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		return nil, fmt.Errorf("not a valid JSON Schema: %s", mismatches(invalid.Err))
	}
	return &schema{document, compiled}, err
}

func (s *schema) check(value any) error {
	if err := s.compiled.Validate(value); err != nil {
		return errors.New(mismatches(err))
	}
	return nil
}

// mismatches puts the first few on one line. One may quote a value, so each is clipped and masked.
func mismatches(err error) string {
	const most, longest = 5, 300
	var found []string
	var collect func(*jsonschema.ValidationError)
	collect = func(e *jsonschema.ValidationError) {
		if len(e.Causes) == 0 && len(found) < most {
			found = append(found, mask.Clip(strings.TrimPrefix(e.Error(), "at '': "), longest))
		}
		for _, cause := range e.Causes {
			collect(cause)
		}
	}
	root, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return err.Error()
	}
	collect(root)
	slices.Sort(found)
	return strings.Join(slices.Compact(found), "; ")
}

// fields returns the names of the top-level properties.
func (s *schema) fields() []string {
	object, _ := s.document.(map[string]any)
	properties, _ := object["properties"].(map[string]any)
	return slices.Sorted(maps.Keys(properties))
}
