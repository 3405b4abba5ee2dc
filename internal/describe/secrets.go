package describe

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// secretFiles are the base names of files that hold credentials anywhere.
var secretFiles = []string{
	".env", ".envrc", ".dev.vars", ".netrc", "_netrc", ".pgpass", ".my.cnf", ".git-credentials", ".pypirc",
	".htpasswd", ".vault-token", ".s3cfg", ".boto", ".credentials.json", "credentials.json", "credentials.toml",
	"credentials.tfrc.json", "application_default_credentials.json", "service-account.json", "kubeconfig",
	"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "id_ecdsa_sk", "id_ed25519_sk", "terraform.tfstate",
	"secrets.json", "secrets.yaml", "secrets.yml", "secrets.toml",
}

var secretEndings = []string{".env", ".pem", ".key", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kdbx", ".tfstate"}

// secretsAtHome are the files and folders in a user's home that hold credentials.
var secretsAtHome = []string{
	".ssh", ".gnupg", ".aws", ".azure", ".kube/config", ".docker/config.json", ".npmrc", ".gem/credentials", ".cargo/credentials",
	".config/gcloud", ".config/gh/hosts.yml", ".config/glab-cli", ".config/doctl", ".config/op", ".config/rclone",
	".config/sops", ".oci", ".password-store", ".local/share/keyrings", "library/keychains", ".claude.json",
	".codex/auth.json", ".gemini/oauth_creds.json", ".m2/settings.xml", ".cache/huggingface/token",
	".bash_history", ".zsh_history",
}

var systemSecrets = []string{"/etc/shadow", "/etc/gshadow", "/etc/ssl/private", "/run/secrets", "/var/run/secrets"}

// publicWords mark a file beside the secrets as one that is meant to be shared.
var publicWords = []string{"example", "examples", "sample", "template", "tmpl", "dist", "defaults", "schema", "pub", "public"}

// sourceEndings keep code that deals with secrets, such as .env.d.ts, readable.
var sourceEndings = []string{".ts", ".js", ".mjs", ".go", ".py", ".md"}

// markSecrets notes the parts that read a file of credentials, or overwrite one.
func (env Env) markSecrets(parts []call.Part) {
	// What one command finds can reach another as a name that is not known, as in
	// find -name .env | xargs cat.
	found := ""
	if len(parts) > 1 && slices.ContainsFunc(parts, readsAnyName) {
		for i := 0; i < len(parts) && found == ""; i++ {
			found = env.secretSought(parts[i], true)
		}
	}
	for i := range parts {
		part := &parts[i]
		name := env.secretSought(*part, false)
		if name == "" && readsAnyName(*part) {
			name = found
		}
		if name != "" {
			part.Effects |= call.Secret
			part.Why = "it reads " + name + ", which may hold secrets"
		}
		for _, p := range part.Paths {
			// Such a file is kept out of version control, so nothing brings it back.
			if p.Replaced && !part.Destructive && HoldsSecrets(call.Path{Name: p.Name, Alias: p.Alias}, env) && (p.Open || env.Files.Stat(p.Name) == call.File) {
				part.Destructive, part.Routine, part.Why = true, false, "it wipes what "+program.Clip(path.Base(p.Name))+" holds"
			}
		}
	}
}

func readsContents(p call.Path) bool { return p.Access.Has(call.Read) && !p.Listed }

func readsAnyName(part call.Part) bool {
	return slices.ContainsFunc(part.Paths, func(p call.Path) bool { return readsContents(p) && p.Open && path.Base(p.Name) == "*" })
}

// secretSought returns a secret file that a part reads, or "". With listed, one
// that it only names counts too.
func (env Env) secretSought(part call.Part, listed bool) string {
	reads := listed
	for _, p := range part.Paths {
		if readsContents(p) {
			reads = true
		} else if p.Tree = false; !listed || !p.Listed {
			continue
		}
		if name, ok := env.secretIn(p); ok {
			return name
		} else if name = env.secretMatched(p); name != "" {
			return name
		}
	}
	if i := slices.IndexFunc(part.Filters, func(filter string) bool { return reads && aimsAtSecrets(filter) }); i >= 0 {
		return program.Clip(part.Filters[i])
	}
	return ""
}

// secretMatched returns a secret that a pattern matches in its folder, or "". A glob comes
// here as a pattern when it has too many matches for each to be judged.
func (env Env) secretMatched(p call.Path) string {
	dir, pattern := path.Split(p.Name)
	if !p.Open || !readsContents(p) || strings.Contains(dir, "*") || env.Files == nil {
		return ""
	}
	names, _ := env.Files.List(dir) // of a huge folder, the first will do
	slices.Sort(names)
	for _, name := range names {
		if matched, _ := path.Match(pattern, name); matched && (name[0] != '.' || strings.HasPrefix(pattern, ".")) && isSecret(call.Fold(dir+name), call.Fold(env.Home)) {
			return dir + name
		}
	}
	return ""
}

// HoldsSecrets reports whether a path is a file of credentials.
func HoldsSecrets(p call.Path, env Env) bool {
	_, secret := env.secretIn(p)
	return secret
}

func (env Env) secretIn(p call.Path) (string, bool) {
	home := call.Fold(env.Home)
	for _, written := range []string{p.Name, p.Alias} {
		// Folded, because the file system may ignore case.
		name := call.Fold(written)
		if name == "" {
			continue
		}
		if isSecret(name, home) || env.isBackedUp(written) || p.Open && (globsSecret(name) || globsStore(name, home)) || p.Tree && holdsSecrets(name, home) {
			return written, true
		}
	}
	return "", false
}

func isSecret(name, home string) bool {
	base := path.Base(name)
	if isPublic(base) {
		return false
	}
	if slices.Contains(secretFiles, base) || strings.HasPrefix(base, ".env.") || strings.HasPrefix(base, ".env-") ||
		hasEnding(base, secretEndings) || strings.HasPrefix(name, "/proc/") && base == "environ" ||
		strings.HasPrefix(base, "ssh_host_") || strings.Contains(base, ".tfstate.") || strings.HasSuffix(name, "/.aws/credentials") {
		return true
	}
	if path.Base(path.Dir(name)) == ".ssh" {
		return !slices.Contains([]string{"config", "known_hosts", "authorized_keys"}, base)
	}
	inHome, ok := beneath(home, name)
	return slices.ContainsFunc(systemSecrets, func(dir string) bool { return call.Within(name, dir) }) ||
		ok && slices.ContainsFunc(secretsAtHome, func(dir string) bool { return call.Within(inHome, dir) })
}

// isBackedUp reports whether a file holds the settings or the database in a copy of
// agentboard's home. Those have webhooks' addresses, tokens and pending payloads.
func (env Env) isBackedUp(name string) bool {
	const database = "agentboard.db"
	dir, base := path.Dir(name), strings.ToLower(path.Base(name))
	if path.Base(dir) == "last-good" {
		dir = path.Dir(dir)
	} else if base != "config.json" && base != database {
		return false
	}
	return env.Files != nil && env.Files.Stat(path.Join(dir, database)) == call.File
}

func isPublic(base string) bool {
	for word := range strings.FieldsFuncSeq(base, func(r rune) bool { return r == '.' || r == '-' || r == '_' }) {
		if slices.Contains(publicWords, word) {
			return true
		}
	}
	return hasEnding(base, sourceEndings)
}

func hasEnding(name string, endings []string) bool {
	return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// globsSecret reports whether a pattern is aimed at secret files. One that
// takes any name, or any of a common type, is no more aimed than a search is.
func globsSecret(pattern string) bool {
	base := path.Base(pattern)
	if base == "*" || base == "**" || strings.HasPrefix(base, "*.") && !strings.Contains(base, "env") {
		return false
	}
	return slices.ContainsFunc(secretFiles, func(name string) bool {
		matched, _ := path.Match(base, name)
		return matched
	})
}

// holdsSecrets reports whether a folder is, or is above, a store of credentials.
func holdsSecrets(dir, home string) bool {
	inHome, ok := beneath(home, dir)
	return call.Within(home, dir) || ok && slices.ContainsFunc(secretsAtHome, func(store string) bool { return call.Within(store, inHome) })
}

// globsStore reports whether a pattern matches a store of credentials in the home.
func globsStore(pattern, home string) bool {
	inHome, ok := beneath(home, pattern)
	return ok && strings.HasPrefix(inHome, ".") && slices.ContainsFunc(secretsAtHome, func(store string) bool {
		matched, _ := path.Match(inHome, store)
		return matched
	})
}

// beneath returns a name relative to a folder that is above it.
func beneath(dir, name string) (string, bool) {
	rest, within := call.Relative(name, dir)
	return rest, within && name != dir
}
