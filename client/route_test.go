package client

import (
	"os"
	"testing"

	"agentboard/internal/home"
)

func TestOnlyAUserWithNoHomeTriesTheUsualPort(t *testing.T) {
	newcomer, user := t.TempDir(), t.TempDir()
	if err := os.MkdirAll(string(home.Default(user)), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		env          map[string]string
		usual, fails bool
	}{
		{env: nil, usual: true},
		{env: map[string]string{"HOME": newcomer}, usual: true},
		{env: map[string]string{"HOME": user}},
		{env: map[string]string{home.Variable: newcomer + "/absent"}},
		{env: map[string]string{home.Variable: "relative"}, fails: true},
	} {
		got := new(Client).find(func(name string) string { return test.env[name] })
		if (got.url == DefaultURL) != test.usual || (got.err != nil) != test.fails {
			t.Errorf("with %v, the route is %s, %v", test.env, got.url, got.err)
		}
	}
}
