package settings

import (
	"strings"
	"testing"
)

func TestForward(t *testing.T) {
	for forward, want := range map[string]string{
		`null`:                         "",
		`{"name": "a", "dir": "/srv"}`: "",
		`{"name": "a", "url": "http://127.0.0.1:1", "token": "secret"}`:        "",
		`{"name": "a", "url": "https://audit.example", "token": "secret"}`:     "",
		`{"name": "a", "url": "http://audit.example", "token": "secret"}`:      "unencrypted",
		`{"name": "a", "url": "https://audit.example", "token": "the secret"}`: "no spaces",
		`{"name": "a", "url": "audit.example/secret"}`:                         "not a web address",
		`{"name": "a", "dir": "logs"}`:                                         "absolute",
		`{"name": "a"}`:                                                        "no destination",
		`{"dir": "/srv"}`:                                                      "name",
	} {
		_, err := Parse("config.json", []byte(`{"forward": `+forward+`}`), Default())
		if (err == nil) != (want == "") || err != nil && (!strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret")) {
			t.Errorf("%s: got %v, want %q", forward, err, want)
		}
	}
}
