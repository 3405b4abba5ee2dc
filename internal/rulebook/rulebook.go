// Package rulebook gathers the rules that are in force for a call, from the
// user's files and the environment of a command that a person started.
package rulebook

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/config"
	"agentboard/internal/describe"
	"agentboard/internal/disk"
	"agentboard/internal/guard"
	"agentboard/internal/home"
	"agentboard/internal/judge"
)

// Options say where the rules come from.
type Options struct {
	Home     home.Dir
	UserHome string
	Files    config.Paths
	// Remember keeps the last good version of each file in Home.
	Remember bool

	// These replace the settings of the same name, if set.
	GatedTools  []string
	GateTimeout time.Duration
}

// AtHome returns the options of a hook, or of a broker that a hook starts. A
// repository can set a hook's environment, so that has no say in them.
func AtHome(dir home.Dir, userHome string) Options {
	return Options{Home: dir, UserHome: userHome, Files: config.HomePaths(string(dir)), Remember: true}
}

// WithEnv applies the variables of a command that a person started.
func (o Options) WithEnv(getenv func(string) string) (Options, error) {
	atHome := o.Files
	o.Files = o.Files.WithEnv(getenv)
	// Another file's last good version must not stand in for the home's.
	o.Remember = o.Remember && o.Files == atHome
	if list := getenv("AGENT_BOARD_GATED"); list != "" {
		o.GatedTools = strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == ' ' })
	}
	var err error
	o.GateTimeout, err = Seconds(getenv, "AGENT_BOARD_GATE_TIMEOUT")
	return o, err
}

// maxSeconds stays under the time that the plugin gives its hooks.
const maxSeconds = 86_000

// Seconds reads a variable that holds a length of time. Unset, it is zero.
func Seconds(getenv func(string) string, name string) (time.Duration, error) {
	text := strings.TrimSpace(getenv(name))
	if text == "" {
		return 0, nil
	}
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds > 0 && seconds <= maxSeconds {
		return time.Duration(seconds * float64(time.Second)), nil
	}
	return 0, fmt.Errorf("%s is %q; set it to a number of seconds up to %d", name, text, maxSeconds)
}

// A Book is the rules as the files stand. It is safe for concurrent use.
type Book struct {
	options Options
	loader  *config.Loader
	places  guard.Places
}

// Open returns a book. It reads nothing until it is asked.
func Open(o Options) *Book {
	keep := ""
	if o.Remember {
		keep = o.Home.LastGood()
	}
	resolve := func(path string) string {
		if path == "" {
			return ""
		}
		return disk.Files{}.Resolve(path)
	}
	return &Book{options: o, loader: config.NewLoader(o.Files, keep), places: guard.Places{
		Home:  resolve(o.UserHome),
		State: resolve(string(o.Home)),
		Rules: []string{resolve(o.Files.Config), resolve(o.Files.Policy), resolve(o.Files.Prices)},
	}}
}

// User returns the user's own files.
func (b *Book) User() *config.Snapshot { return b.loader.Current() }

// For returns the rules that apply to a call.
func (b *Book) For(call.Call) judge.Rules {
	user := b.User()
	rules := judge.Rules{
		Settings:   user.Settings,
		Policy:     user.Policy,
		Unreliable: user.Unreliable,
		Machine:    describe.Env{Home: b.places.Home, Files: disk.Files{}, Programs: user.Programs},
		Places:     b.places,
	}
	if b.options.GatedTools != nil {
		rules.Settings.GatedTools = b.options.GatedTools
	}
	if b.options.GateTimeout != 0 {
		rules.Settings.GateTimeout = b.options.GateTimeout
	}
	return rules
}
