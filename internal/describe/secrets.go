package describe

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
)

// secretFiles are the base names of files that hold credentials anywhere.
var secretFiles = []string{
	".env", ".envrc", ".dev.vars", ".netrc", "_netrc", ".pgpass", ".my.cnf", ".git-credentials", ".pypirc",
	".htpasswd", ".vault-token", ".s3cfg", ".boto", ".credentials.json", "credentials.json", "credentials.toml",
	"credentials.tfrc.json", "application_default_credentials.json", "service-account.json", "kubeconfig",
	"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "id_ecdsa_sk", "id_ed25519_sk", "terraform.tfstate",
	"secrets.json", "secrets.yaml", "secrets.yml", "secrets.toml",
}

var secretEndings = []string{".env", ".pem", ".key", ".p12", ".pfx", ".jks", ".keystore", ".ppk", ".kdbx"}

// secretsAtHome are the files and folders in a user's home that hold credentials.
var secretsAtHome = []string{
	".ssh", ".gnupg", ".aws", ".azure", ".kube/config", ".docker/config.json", ".npmrc", ".gem/credentials",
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

// markSecrets gives a part the Secret effect if it reads a file of credentials.
func markSecrets(part *call.Part, env Env) {
	for _, p := range part.Paths {
		if !p.Access.Has(call.Read) || p.Listed {
			continue
		}
		if name, ok := env.secretIn(p); ok {
			part.Effects |= call.Secret
			part.Why = "it reads " + name + ", which may hold secrets"
			return
		}
	}
}

// HoldsSecrets reports whether a path is a file of credentials.
func HoldsSecrets(p call.Path, env Env) bool {
	_, secret := env.secretIn(p)
	return secret
}

func (env Env) secretIn(p call.Path) (string, bool) {
	home := strings.ToLower(env.Home)
	for _, written := range []string{p.Name, p.Alias} {
		// Lower case, because the file system may ignore case.
		name := strings.ToLower(written)
		if name == "" {
			continue
		}
		if isSecret(name, home) || p.Open && globsSecret(name) || p.Tree && holdsSecrets(name, home) {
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
		strings.HasPrefix(base, "ssh_host_") || strings.HasSuffix(name, "/.aws/credentials") {
		return true
	}
	if path.Base(path.Dir(name)) == ".ssh" {
		return !slices.Contains([]string{"config", "known_hosts", "authorized_keys"}, base)
	}
	inHome, ok := strings.CutPrefix(name, home+"/")
	return slices.ContainsFunc(systemSecrets, func(dir string) bool { return call.Within(name, dir) }) ||
		ok && slices.ContainsFunc(secretsAtHome, func(dir string) bool { return call.Within(inHome, dir) })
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
	return home != "" && slices.ContainsFunc(secretsAtHome, func(store string) bool { return call.Within(home+"/"+store, dir) })
}
