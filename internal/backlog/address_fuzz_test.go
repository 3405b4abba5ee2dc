package backlog

import (
	"net/url"
	"regexp"
	"strings"
	"testing"
)

// unusual are names that no host gives a repository. Read back, a part of one is taken for syntax.
var unusual = regexp.MustCompile(`[^\w./#~:-]|/:|#.*#|#$|^[^/]*#|/\.*#|\.git($|#)|/\.*$`)

// A project's name is shown to the team and typed back, so it holds no password and names itself.
func FuzzSharedProject(f *testing.F) {
	f.Add("https://me:word@Example.com:8443/acme/shop.git/", "web")
	f.Add("git@ssh.dev.azure.com:v3/acme/shop/shop", ".")
	f.Add("ssh://git@[::1]:22/~me/shop", "a/b")
	f.Add("file:///srv/shop.git", ".")
	f.Fuzz(func(t *testing.T, address, folder string) {
		project := SharedProject(address, folder)
		if project == "" {
			return
		}
		if u, err := url.Parse(address); err == nil && u.Scheme != "" && u.Host != "" && !strings.Contains(address+folder, "hidden") {
			if u.User = url.UserPassword("me", "hidden"); strings.Contains(SharedProject(u.String(), folder), "hidden") {
				t.Fatalf("the name of %s holds its password", u)
			}
		}
		if again, _ := ParseShared(project); again != project && !unusual.MatchString(project[len(sharedMark):]) {
			t.Fatalf("%q is read back as %q", project, again)
		}
	})
}
