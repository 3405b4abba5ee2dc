package program

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"agentboard/internal/call"
)

// harmlessVariables change how output looks, and nothing else.
var harmlessVariables = patternsOf(`
	LANG LANGUAGE LC_* TZ TERM COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE COLORTERM
	LS_COLORS GREP_COLOR GREP_COLORS JQ_COLORS TIME_STYLE QUOTING_STYLE BLOCK_SIZE MANWIDTH TIMEFORMAT
	CI DEBUG VERBOSE NODE_ENV RUST_LOG RUST_BACKTRACE PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE
	PYTHONIOENCODING PYTHONUTF8 DEBIAN_FRONTEND GIT_TERMINAL_PROMPT GIT_OPTIONAL_LOCKS
	GIT_AUTHOR_* GIT_COMMITTER_* GIT_CONFIG_NOSYSTEM GIT_MERGE_AUTOEDIT`)

// helperVariables name a program to start, and idleHelpers do nothing.
var (
	helperVariables = patternsOf("PAGER *_PAGER MANPAGER EDITOR *_EDITOR VISUAL")
	idleHelpers     = patterns{"", "cat", "true", ":"}
)

// riskyVariables change which code runs or where it is found. They count even
// without export, because the environment may export them already.
var riskyVariables = patternsOf(`
	PATH CDPATH FPATH MANPATH CLASSPATH GOPATH PYTHONPATH NODE_PATH GEM_PATH GCONV_PATH LOCPATH NLSPATH *LIBRARY_PATH
	HOME PWD OLDPWD TMPDIR TMPPREFIX XDG_* IFS ENV BASH* SHELL SHELLOPTS GLOBIGNORE EXECIGNORE POSIXLY_CORRECT
	PS0 PS1 PS2 PS3 PS4 PROMPT* RPROMPT HISTFILE ZDOTDIR NULLCMD READNULLCMD ARGV0 STTY MODULE_PATH KEYBOARD_HACK
	UID EUID GID EGID PPID USERNAME FUNCNAME GROUPS DIRSTACK
	path cdpath fpath manpath module_path argv commands functions aliases galiases saliases options nameddirs
	dirstack histchars prompt *_functions
	LD_* DYLD_* GIT_* SSH_* SUDO_* LESS* MANOPT BROWSER *ASKPASS PAGER *_PAGER MANPAGER EDITOR *_EDITOR VISUAL
	*_OPTIONS *_OPTS *ADDOPTS *_CONFIG *_CONFIG_* *_config_* KUBECONFIG *_HOME *_PROXY *_proxy *_WRAPPER *_RUNNER *_LINKER
	CC CXX CPP LD AR MAKE MAKEFILES MAKEFLAGS CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CGO_*FLAGS* RUSTC RUSTDOC RUSTFLAGS
	GOFLAGS GOROOT GOENV GOPROXY GOTOOLCHAIN GOCACHEPROG PYTHONHOME PYTHONSTARTUP PYTHONBREAKPOINT PYTHONWARNINGS
	PYTEST_PLUGINS PERL5* PERLLIB RUBYOPT RUBYLIB BUNDLE_* AWKPATH AWKLIBPATH DOCKER_* GH_HOST AWS_ENDPOINT_URL*
	*_INDEX_URL *_REGISTRY AGENT_BOARD_* CLAUDE_*`)

var secretVariables = patternsOf(`*token *token_* *secret* *password* *passwd* *_pass *_pwd *passphrase* *credential*
	*_key *_key_id *apikey* *_pat *_auth *_dsn *database_url *db_url *redis_url *mongo*_ur* *connection_string *webhook_url`)

// hookSwitches turn off the checks that a repository runs before a commit.
var hookSwitches = patternsOf("HUSKY HUSKY_SKIP_HOOKS LEFTHOOK LEFTHOOK_EXCLUDE SKIP SKIP_SIMPLE_GIT_HOOKS OVERCOMMIT_DISABLE")

// databaseVariables say which database to use, and tests often empty theirs.
var (
	databaseVariables = patternsOf("*DATABASE_URL *DATABASE_URI *DB_URL *REDIS_URL *MONGO*_UR* *DB_HOST PGHOST")
	localDatabase     = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(sqlite|file:|:memory:|\./)|^([\w+:]+://([^/]*@)?)?(localhost|127\.0\.0\.1|\[::1\])?(:\d+)?($|[/?])`)
	})
	databaseFiles = patternsOf("*.db *.sqlite *.sqlite3")
)

// isLocalDatabase reports whether one of the databaseVariables names a database on this machine.
func isLocalDatabase(name, value string) bool {
	if !strings.HasSuffix(name, "HOST") && !strings.Contains(value, ":") && !IsOpen(value) && databaseFiles.has(value) {
		return true
	}
	_, query, _ := strings.Cut(value, "?")
	for parameter := range strings.SplitSeq(query, "&") {
		// PostgreSQL's clients let these replace the address.
		if key, host, _ := strings.Cut(parameter, "="); (key == "host" || key == "hostaddr") && !localDatabase().MatchString(host) {
			return false
		}
	}
	return localDatabase().MatchString(value)
}

// IsSecretVariable reports whether an environment variable's name says that it
// holds a credential.
func IsSecretVariable(name string) bool { return secretVariables.has(lower(name)) }

func isHarmless(name, value string) bool {
	if helperVariables.has(name) {
		return idleHelpers.has(value)
	}
	if usual, ok := buildVariables[name]; ok {
		return usual().MatchString(value)
	}
	return harmlessVariables.has(name)
}

// buildVariables are risky in general, but harmless with their usual values.
var buildVariables = map[string]func() *regexp.Regexp{
	"CC": compilers, "CXX": compilers, "CFLAGS": compilerFlags, "CXXFLAGS": compilerFlags, "CPPFLAGS": compilerFlags,
	"MAKEFLAGS":    wordsOf(`-j\d*|-s|-k`),
	"GOFLAGS":      wordsOf(`-race|-v|-trimpath|-count=\d+|-mod=(mod|vendor|readonly)|-buildvcs=false|-tags=[\w,]+`),
	"RUSTFLAGS":    wordsOf(`-[DAW] ?[\w:]+`),
	"NODE_OPTIONS": wordsOf(`--max[-_]old[-_]space[-_]size=\d+|--experimental-vm-modules|--openssl-legacy-provider|--no-warnings`),
}

var (
	compilers     = wordsOf(`(ccache )?(cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(-\d+)?$`)
	compilerFlags = wordsOf(`-O\w?|-g\w*|-W[\w=-]+|-D\w+(=\w+)?|-std=[\w+]+|-fsanitize=[a-z,]+|-fPIC|-march=[\w-]+`)
)

func wordsOf(word string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^((` + word + `)( +|$))*$`) })
}

// IsRiskyVariable reports whether setting a variable can change what later
// commands run.
func IsRiskyVariable(name, value string) bool {
	return riskyVariables.has(name) && !isHarmless(name, value)
}

// Tolerates reports whether a still holds with a variable in its environment.
// A read is promised to be nothing more, so there the variable must be known to
// be harmless, or be in lower case as programs' own variables are not, or the
// program must be one that no option makes do more.
func (a *Action) Tolerates(name, value string) bool {
	switch {
	case isHarmless(name, value):
		return true
	case !IsName(name), a.Routine && hookSwitches.has(name):
		return false
	case a.Effects.Has(call.Build) && databaseVariables.has(name):
		return isLocalDatabase(name, value)
	case riskyVariables.has(name):
		return slices.Contains(a.env, name)
	}
	return a.tame || a.env.has(name) || a.Effects.Has(call.Build|call.Exec|call.Unknown) || name == strings.ToLower(name)
}
