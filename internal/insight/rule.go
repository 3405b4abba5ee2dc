package insight

import (
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/describe"
	"agentboard/internal/grant"
	"agentboard/internal/judge"
	"agentboard/internal/mask"
	"agentboard/internal/policy"
)

// A Rule is an entry for the "rules" of policy.json. Its effects never include
// secret or destructive, so it allows no such call.
type Rule struct {
	Tool     string       `json:"tool,omitempty"`
	Command  string       `json:"command,omitempty"`
	Path     string       `json:"path,omitempty"`
	Effect   call.Effects `json:"effect"`
	Decision call.Verdict `json:"decision"`
}

// String returns the rule as JSON, laid out as in the manual.
func (r Rule) String() string {
	var members []string
	add := func(key string, value any) {
		if value != "" {
			text, _ := json.Marshal(value) // strings and lists of them
			members = append(members, `"`+key+`": `+strings.ReplaceAll(string(text), `","`, `", "`))
		}
	}
	add("tool", r.Tool)
	add("command", r.Command)
	add("path", r.Path)
	if names := r.Effect.Names(); len(names) == 1 {
		add("effect", names[0])
	} else {
		add("effect", names)
	}
	add("decision", r.Decision)
	return "{ " + strings.Join(members, ", ") + " }"
}

func (r Rule) parse() (*policy.Policy, error) {
	return policy.Parse("policy.json", []byte(`{"rules": [`+r.String()+`]}`))
}

// inProject is the path selector that keeps a command to the project's files.
const inProject = "./**"

// The reasons for which an approval makes no rule.
var (
	errGrantOnly = errors.New("a rule would allow any further arguments; approve --for project allows just this")
	errHead      = errors.New("a rule would allow it with any variables and leading flags; approve --for project keeps to these")
	errHost      = errors.New("a rule cannot name one site; approve --for project can")
	errOutside   = errors.New("it uses files outside the project")
	errSecret    = errors.New("it reads or holds a secret")
	errLoses     = errors.New("it can lose data for good")
	errOddName   = errors.New("its name would be read as a pattern")
	errRuled     = errors.New("a rule asks about it on purpose")
	errFreeCode  = errors.New("a rule would let it run any code")
)

// ruleFor returns the narrowest policy rule that allows a part. It starts from
// the grant that the gate would offer, which a policy cannot always express.
func ruleFor(c call.Call, ruling judge.Ruling, part judge.PartFinding, machine describe.Env) (Rule, error) {
	if part.Effects.Only(call.Read | call.Write | call.Build) {
		part.Head = nil // the rule's path holds it in
	}
	granted, err := offer(c, ruling, part)
	rule := Rule{Effect: part.Effects &^ call.Read, Decision: call.Allow}
	switch {
	case part.Destructive:
		return rule, errLoses
	case part.Effects.Has(call.Secret), strings.Contains(granted.String(), mask.Hidden):
		return rule, errSecret
	case err != nil:
		return rule, err
	case part.Source != judge.ByPreset || rule.Effect == 0:
		return rule, errRuled
	case len(granted.Outside) > 0 || path.IsAbs(granted.Path):
		return rule, errOutside
	case slices.ContainsFunc(part.Head, func(word string) bool { return strings.HasPrefix(word, "-") || strings.Contains(word, "=") }):
		return rule, errHead
	case granted.Host != "":
		return rule, errHost
	case slices.ContainsFunc(slices.Concat(granted.Command, []string{granted.Path, granted.Tool}), needsEscape):
		return rule, errOddName
	case granted.Tool != "":
		rule.Tool = granted.Tool
	case strings.HasSuffix(granted.Path, "/"):
		rule.Path = "./" + granted.Path + "**"
	case granted.Path != "":
		rule.Path = "./" + granted.Path
	default:
		rule.Command, err = strings.Join(granted.Command, " "), vetCommand(c, granted, part.Part, machine)
		if !granted.Exact && len(part.Paths) > 0 {
			rule.Path = inProject
		}
	}
	return rule, err
}

// vetCommand says why a command must not be allowed with whatever follows it.
func vetCommand(c call.Call, granted grant.Rule, part call.Part, machine describe.Env) error {
	switch {
	case len(part.Paths) == 0 && part.Effects.Only(call.Read|call.Write):
		return errOutside
	case granted.Exact && (part.Named < 2 || !part.Effects.Only(call.Read|call.Write|call.Network)):
		// Only a subcommand that fetches is held in by its effects: git pull.
		return errGrantOnly
	case !granted.Exact && len(part.Paths) == 0 && part.Effects.Has(call.Write):
		return errOutside
	case !part.Effects.Has(call.Unknown) && runsAnything(c, granted.Command, machine):
		return errFreeCode
	}
	return nil
}

// runsAnything spots an interpreter that was understood only for the arguments
// that it had, as in python -m venv.
func runsAnything(c call.Call, command []string, machine describe.Env) bool {
	c.Input = new(canon.Object).Set("command", strings.Join(command, " "))
	return len(command) == 1 && slices.ContainsFunc(describe.Call(c, machine), func(p call.Part) bool { return p.Effects.Has(call.Unknown) })
}

func needsEscape(word string) bool {
	return strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:@=+,%", r)
	})
}
