package hub

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"cel.dev/cel-go/cel"
	"go.yaml.in/yaml/v3"

	"agentboard/internal/jsonfile"
)

// DecodeJSON reads one value. Integers become int64 and other numbers float64, since CEL does not mix the two.
func DecodeJSON(text []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("more follows the first value")
	}
	return withNumbers(value)
}

func withNumbers(value any) (_ any, err error) {
	switch v := value.(type) {
	case json.Number:
		if n, err := v.Int64(); err == nil {
			return n, nil
		}
		return v.Float64()
	case []any:
		for i := 0; i < len(v) && err == nil; i++ {
			v[i], err = withNumbers(v[i])
		}
	case map[string]any:
		for key, member := range v {
			if v[key], err = withNumbers(member); err != nil {
				break
			}
		}
	}
	return value, err
}

var unknownField = lazyPattern(`field (\S+) not found in type \S+`)

func decodeYAML(f file, into any) error {
	decoder := yaml.NewDecoder(bytes.NewReader(jsonfile.Decode(f.data)))
	decoder.KnownFields(true)
	err := decoder.Decode(into)
	if mistakes, ok := errors.AsType[*yaml.TypeError](err); ok {
		return fmt.Errorf("%s: %s", f.path, unknownField().ReplaceAllString(strings.Join(mistakes.Errors, "; "), `unknown field "$1"`))
	} else if errors.Is(err, io.EOF) {
		return fmt.Errorf("%s is empty", f.path)
	} else if err != nil {
		return fmt.Errorf("%s: %w; look for a tab, a no-break space or a code fence", f.path, err)
	}
	var more any
	if err := decoder.Decode(&more); more != nil || err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("%s holds more than one document; give each a file", f.path)
	}
	return nil
}

// conditionCost bounds the work that a provider's reply can make a condition do.
const conditionCost = 1_000_000

func compileCondition(source string) (condition, error) {
	if source == "" {
		return nil, nil //nolint:nilnil // there is none
	}
	env, err := cel.NewEnv(cel.Variable("response", cel.DynType), cel.CrossTypeNumericComparisons(true))
	if err != nil {
		return nil, err
	}
	tree, issues := env.Compile(source)
	if issues.Err() != nil {
		return nil, errors.New(issues.Errors()[0].Message)
	}
	program, err := env.Program(tree, cel.CostLimit(conditionCost))
	return func(response any) (bool, error) {
		value, _, err := program.Eval(map[string]any{"response": response})
		if err != nil {
			return false, err
		}
		if holds, ok := value.Value().(bool); ok {
			return holds, nil
		}
		return false, errors.New("it is not true or false")
	}, err
}
