// Package mask hides secrets in text that is kept or sent on.
//
// It knows secrets by their shape (a vendor's prefix, a private key) or by
// their place (after a name like password, in a URL, in an Authorization
// header). A secret with neither is not found.
package mask

import (
	"regexp"
	"strings"
	"sync"
)

// Hidden stands in for a secret. It is one plain word to a shell, so a masked
// command still parses as it did.
const Hidden = "REDACTED"

// A pattern hides the last group of each match. Its expression only runs on
// text that holds one of its clues, since most text holds none.
type pattern struct {
	clues []string // lower case
	expr  func() *regexp.Regexp
}

func find(clues, expr string) pattern {
	return pattern{strings.Split(clues, "|"), sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })}
}

// afterFlag finds the password that a command takes after a flag of its own.
func afterFlag(clues, command, flag string) pattern {
	return find(clues, `(?:^|[\s/"'(;&|])`+command+`(?:[ \t](?:[^\n|;&]|\\\n)*?)??[ \t](?:`+flag+`)[ \t=]*`+value)
}

const (
	secretName = `(?:passw(?:or)?d|passphrase|secret|token|credentials?|(?:api|access|private|secret|signing)[_-]?key)`
	nameClues  = "passw|passphrase|secret|token|credential|key"
	// A value that starts with $ names a secret and is not one.
	value = `(?:"([^"$][^"]*)"|'([^']+)'|([^\s"'$=&;|<>(){}\[\],-][^\s"'&;|<>(){},]*))`
)

var patterns = []pattern{
	find("private key", `(?s)-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(.+?)(?:-----END|$)`),
	find("://", `://[^\s/:@]*:([^\s/$][^\s/]*)@`),
	find("bearer", `(?i)\bbearer\s+([\w.~+/=-]{8,})`),
	find("authorization", `(?i)\bauthorization["']?\s*[:=]\s*["']?(?:(?:basic|bearer|token)\s+)?([\w.~+/=-]{8,})`),
	find("cookie:", `(?i)\bcookie:\s*([^\n"'$]+)`),
	find(nameClues, `(?i)`+secretName+`(?:[_-](?:key|id|value))?["']?\s*(?::=|[:=])[ \t]*`+value),
	find(nameClues, `(?i)\s--[\w-]*`+secretName+`[ \t]+`+value),
	find("_pwd|_pass|cli_auth", `(?i)(?:\w_(?:pwd|pass)|cli_auth)=`+value),
	find("curl", `\bcurl\b[^\n|;&]*?\s(?:-u|--user)[ =]?["']?[^\s:"']*:([^\s"'$]+)`),
	find("mysql|mariadb", `\b(?:mysql|mariadb)[\w-]*\b[^\n|;&]*?\s-p`+value),
	afterFlag("login", `(?:docker|podman|nerdctl|buildah|skopeo|helm|oras|crane|cosign|az|oc|cf|fly)(?:\s+(?:-\S+(?:\s+\S+)?|registry|auth|acr))*\s+login`, "-p"),
	afterFlag("redis-|valkey-|keydb-", `(?:redis|valkey|keydb)-(?:cli|benchmark)`, `-a|(?i:auth)\s`),
	afterFlag("mongo", `mongo(?:sh|dump|restore|export|import|stat|top|files)`, "-p"),
	afterFlag("mongo", `mongo[ \t](?:[^\n|;&]*[ \t])?(?:-u|--username)[ =]\S+`, "-p"), // a container is often called mongo too
	afterFlag("cqlsh|rabbitmqadmin|7z", `(?:cqlsh|rabbitmqadmin|7z[az]?)`, "-p"),
	afterFlag("sqlcmd|bcp|mosquitto_|zip|ipmitool", `(?:sqlcmd|bcp|mosquitto_[ps]ub|(?:un)?zip|ipmitool)`, "-P"),
	afterFlag("ldap", `ldap(?:search|add|modify|delete|whoami|passwd)`, "-w"),
	find("pass", `\s(?:--pass|-(?:store|key)pass)[ \t=]+`+value),
	find("pass:", `\s-(?:pass\w*)\s+["']?pass:`+value),
	find("creds", `\s--(?:\w+-)?creds[ =]["']?[^\s:"']*:([^\s"'$]+)`),
	find("sshpass", `\bsshpass\s+-p\s*`+value),
	find("sk-|k_live_|k_test_", `\b(sk-[\w-]{20,}|[sr]k_(?:live|test)_\w{16,})`),
	find("abt_", `\b(abt_\w{26,})`),
	find("ghp_|gho_|ghu_|ghs_|ghr_|github_pat_|glpat-", `\b(gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,})`),
	find("akia|asia|aiza", `\b((?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{35})`),
	find("xox|npm_|pypi-|hf_", `\b(xox[abeprs]-[\w-]{10,}|npm_[A-Za-z0-9]{36}|pypi-[\w-]{50,}|hf_[A-Za-z0-9]{30,})`),
	find("abf_|private+key+", `\b(abf_[A-Z0-9]{26,}|PRIVATE\+KEY\+[^\s"']+)`), // a collector's token, and a signing key
	find("hooks.slack.com", `hooks\.slack\.com/services/([\w/]+)`),
	find("eyj", `\b(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`),
}

// Text returns s with its secrets hidden.
func Text(s string) string {
	lower := strings.ToLower(s)
	for _, p := range patterns {
		for _, clue := range p.clues {
			if strings.Contains(lower, clue) {
				s = hide(s, p.expr())
				break
			}
		}
	}
	return s
}

func hide(s string, expr *regexp.Regexp) string {
	var masked strings.Builder
	copied := 0
	for _, match := range expr.FindAllStringSubmatchIndex(s, -1) {
		last := len(match) - 2
		for match[last] < 0 {
			last -= 2
		}
		masked.WriteString(s[copied:match[last]])
		masked.WriteString(Hidden)
		copied = match[last+1]
	}
	return masked.String() + s[copied:]
}

var secretKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:` + secretName + `|authorization)$`)
})

// Field is Text for the value of a named field, which may itself say that the
// value is a secret.
func Field(name, s string) string {
	if s != "" && secretKey().MatchString(name) {
		return Hidden
	}
	return Text(s)
}

// lookahead is how far past a cut a secret that starts before it may reach.
const lookahead = 512

// Clip returns at most n characters of s, with its secrets hidden and an
// ellipsis for what was cut. Its cost does not depend on the length of s.
func Clip(s string, n int) string { return ClipField("", s, n) }

// ClipField is Clip for the value of a named field.
func ClipField(name, s string, n int) string {
	head := s[:min(len(s), 4*n+lookahead)]
	masked := Field(name, head)
	if len(head) < len(s) {
		// The head may end in half a secret, which would show once a long one before it is hidden.
		for i := 1; i <= lookahead && strings.HasSuffix(masked, head[len(head)-i:][:1]) && !strings.HasSuffix(masked, Hidden); i++ {
			masked = masked[:len(masked)-1]
		}
	}
	for i := range masked {
		if n == 0 {
			return masked[:i] + "…"
		}
		n--
	}
	if len(head) < len(s) {
		return strings.ToValidUTF8(masked, "") + "…"
	}
	return masked
}
