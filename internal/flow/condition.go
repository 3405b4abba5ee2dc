package flow

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/ast"
	"cel.dev/cel-go/common/operators"
	"cel.dev/cel-go/interpreter"

	"agentboard/internal/builtin"
	"agentboard/internal/jsonfile"
)

const (
	// maxCost bounds the work that an input can make a condition do. It allows a pattern to search a few MiB.
	maxCost = 5_000_000
	// interruptEvery is how many turns of a loop pass between looks at the deadline.
	interruptEvery = 100
)

// A Condition is a compiled CEL expression. Its JSON is its source.
type Condition struct {
	source  string
	program cel.Program
	signals []string // that it reads
}

var baseEnv = sync.OnceValues(func() (*cel.Env, error) {
	return cel.NewEnv(append(builtin.Functions(), cel.CrossTypeNumericComparisons(true))...)
})

// CompileCondition compiles an expression over variables of any type.
func CompileCondition(source string, variables ...string) (Condition, error) {
	declarations := make([]cel.EnvOption, len(variables))
	for i, name := range variables {
		declarations[i] = cel.Variable(name, cel.DynType)
	}
	env, err := baseEnv()
	if err == nil {
		env, err = env.Extend(declarations...)
	}
	if err != nil {
		return Condition{}, err
	}
	tree, issues := env.Compile(source)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		message, _, _ := strings.Cut(first.Message, " expecting {") // a list of the grammar's tokens helps nobody
		return Condition{}, fmt.Errorf("%s, at character %d", message, max(first.Location.Column(), 0)+1)
	}
	c := Condition{source: source}
	if c.signals, err = signalsIn(tree); err != nil {
		return Condition{}, err
	}
	c.program, err = env.Program(tree, cel.CostLimit(maxCost), cel.InterruptCheckFrequency(interruptEvery), cel.EvalOptions(cel.OptOptimize))
	return c, err
}

func signalsIn(tree *cel.Ast) (names []string, _ error) {
	for _, use := range ast.MatchDescendants(ast.NavigateAST(tree.NativeRep()), ast.KindMatcher(ast.IdentKind)) {
		if use.AsIdent() != "signals" {
			continue
		}
		name := ""
		switch parent, ok := use.Parent(); {
		case ok && parent.Kind() == ast.SelectKind:
			name = parent.AsSelect().FieldName()
		case ok && parent.AsCall().FunctionName() == operators.Index && parent.AsCall().Args()[1].Kind() == ast.LiteralKind:
			name, _ = parent.AsCall().Args()[1].AsLiteral().Value().(string)
		}
		if name == "" {
			return nil, errors.New("signals can only be read by name, as signals.NAME")
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// IsZero reports whether there is no condition.
func (c Condition) IsZero() bool { return c.program == nil }

// MarshalText returns the source.
func (c Condition) MarshalText() ([]byte, error) { return []byte(c.source), nil }

// Holds evaluates the condition. Reading a key that is absent is an error, never false.
func (c Condition) Holds(ctx context.Context, variables map[string]any) (bool, error) {
	value, _, err := c.program.ContextEval(ctx, variables)
	if over, ok := errors.AsType[interpreter.EvalCancelledError](err); ok && over.Cause == interpreter.CostLimitExceeded {
		return false, fmt.Errorf("it costs more than %d units on this input; loop over less of it", maxCost)
	} else if err != nil {
		return false, err
	}
	holds, ok := value.Value().(bool)
	if !ok {
		return false, fmt.Errorf("it gives a %s, not true or false", value.Type().TypeName())
	}
	return holds, nil
}

func readCondition(n jsonfile.Node, variables ...string) Condition {
	source, ok := n.Name()
	if !ok {
		return Condition{}
	}
	c, err := CompileCondition(source, variables...)
	if err != nil {
		n.Fail("", "the condition is not valid CEL: %v", err)
	}
	return c
}
