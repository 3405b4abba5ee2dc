// Package builtin holds the flows, signals and capabilities that need no files
// of the user's: tool.risk, agent.stop, agent.wakeup, model-route and agent-guard.
//
// They name no backend, so they use the default one. Their lab fixtures are in
// the folder lab, which is not compiled in.
package builtin

import (
	"embed"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// Files has the folders flows, signals and capabilities, laid out as a user's are.
//
//go:embed flows signals capabilities
var Files embed.FS

// Functions returns what the signals need beyond standard CEL, and any flow may use:
// shell_hazards(input), the [Hazards] of input.tool_input.command in input.cwd.
// An input with no such command has none.
func Functions() []cel.EnvOption {
	hazards := func(input ref.Val) ref.Val {
		command, _ := member(member(input, "tool_input"), "command").(types.String)
		cwd, _ := member(input, "cwd").(types.String)
		return types.NewStringList(types.DefaultTypeAdapter, Hazards(string(command), string(cwd)))
	}
	return []cel.EnvOption{
		cel.Function("shell_hazards", cel.Overload("shell_hazards_dyn", []*cel.Type{cel.DynType}, cel.ListType(cel.StringType), cel.UnaryBinding(hazards))),
	}
}

func member(of ref.Val, name string) ref.Val {
	if object, ok := of.(traits.Mapper); ok {
		if value, found := object.Find(types.String(name)); found {
			return value
		}
	}
	return types.NullValue
}
