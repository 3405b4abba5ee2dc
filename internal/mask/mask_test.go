package mask

import (
	"strings"
	"testing"
)

func TestSecretsAreHidden(t *testing.T) {
	const secret = "s3cr3tV4lue0123456789abcdefghijklmnopqrs"
	for _, form := range []string{
		"export API_KEY=§", `PASSWORD="§ and more" ./run`, `{"client_secret": "§"}`, "DB_PASS=§ make", "tool --token §",
		"psql postgres://app:§@db/app", "curl -H 'Authorization: Bearer §' x", "curl -u me:§ x", "curl -H 'Cookie: id=§' x",
		"mysql -u root -p§", "sshpass -p § ssh x", "sk-§", "ghp_§", "abt_§", "hf_§", "https://x/?access_token=§&page=2",
		"docker login -u a -p §", "docker --config c login -p=§ r.example", "helm registry login r \\\n  -p '§'", "az login -u a -p §",
		"redis-cli -h db -a § ping", "redis-cli AUTH §", "REDISCLI_AUTH=§ redis-cli", "mongosh db -u a -p §", "mongo -u a -p §", "/usr/bin/mongodump -p§",
		"sqlcmd -U sa -P §", "ldapsearch -w §", "unzip -P § a.zip", "redis-cli --pass §", "openssl rsa -passin pass:§", "skopeo copy --src-creds a:§",
		"-----BEGIN RSA PRIVATE KEY-----\n§\n-----END RSA PRIVATE KEY-----",
	} {
		text := strings.ReplaceAll(form, "§", secret)
		if got := Text(text); strings.Contains(got, secret[:6]) || !strings.Contains(got, Hidden) {
			t.Errorf("Text(%q) = %q", form, got)
		}
		for width := range len(text) {
			if got := Clip(text, width); strings.Contains(got, secret[:3]) {
				t.Fatalf("Clip(%q, %d) = %q", form, width, got)
			}
		}
	}
}

func TestOurOwnSecretsAreHidden(t *testing.T) {
	for _, own := range []string{"abf_ABCDEFGHIJKLMNOPQRSTUVWX27", "PRIVATE+KEY+agentboard/abcdefgh+0123abcd+AbC/d+Ef"} {
		if got := Text("echo " + own + " > x"); got != "echo "+Hidden+" > x" {
			t.Errorf("got %q", got)
		}
	}
}

func TestOrdinaryTextIsKept(t *testing.T) {
	for _, text := range []string{
		"git commit -m 'Rotate the token'", "export API_KEY=$KEY", "grep -rn password src", "https://example.com:8080/a@b",
		"docker run --name login -p 80:80 web", "docker run -p 27017:27017 mongo", "docker run --name mongo -d -p 27017:27017 mongo:7",
		"docker login --password-stdin r && mkdir -p x", "unzip -p a.zip b",
		"mkdir -p build", "go test ./internal/token", "task-0123456789012345678901234",
	} {
		if got := Text(text); got != text {
			t.Errorf("Text(%q) = %q", text, got)
		}
	}
}

func TestClipCountsCharacters(t *testing.T) {
	if got := Clip("ééé", 2) + Clip("ééé", 3); got != "éé…ééé" {
		t.Errorf("got %q", got)
	}
}
