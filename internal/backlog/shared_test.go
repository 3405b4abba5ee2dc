package backlog

import "testing"

func TestEveryCloneNamesItsProjectAlike(t *testing.T) {
	for want, addresses := range map[string][]string{
		"git:example.com/acme/shop": {
			"https://example.com/acme/shop", "https://example.com/acme/shop.git/", "http://EXAMPLE.com:8080/Acme/Shop.git", " https://example.com//acme/shop\r\n",
			"https://build:p%40ss@example.com/acme/shop.git", "https://build:p@ss@example.com/acme/shop", "https://example.com/acme/shop?token=secret",
			"git@example.com:acme/shop.git", "example.com:acme/shop", "git@example.com:/acme/shop.git", "first@corp@example.com:acme/shop",
			"ssh://git@example.com:2222/acme/shop.git", "git+ssh://git@example.com/acme/shop", "git://example.com/acme/shop.git",
		},
		"git:github.com/acme/shop":                {"git@github.com:acme/shop.git", "ssh://git@ssh.github.com:443/acme/shop.git"},
		"git:dev.azure.com/acme/retail/_git/shop": {"https://acme@dev.azure.com/acme/retail/_git/shop", "git@ssh.dev.azure.com:v3/acme/retail/shop"},
		"git:fd00::1/acme/shop":                   {"git@[fd00::1]:acme/shop", "https://[fd00::1]:8443/acme/shop"},
		"git:/srv/My Shop":                        {"/srv/My Shop.git", "/srv/My Shop/.git", "file:///srv/My%20Shop.git"},
		"": {
			"", "shop", "../shop", "https://example.com", "https://build:bad%zz@example.com/shop", "https://build:se/cret@example.com/shop",
			"ext::ssh example.com shop", "git@example.com:a\x00b",
		},
	} {
		for _, address := range addresses {
			if got := SharedProject(address, "."); got != want {
				t.Errorf("%q is %q, want %q", address, got, want)
			}
		}
		for _, name := range []string{want, want + "#apps/Web"} {
			if got, ok := ParseShared(name); ok != (want != "") || ok && got != name {
				t.Errorf("the name %q is read as %q, %t", name, got, ok)
			}
		}
	}
	if got, want := SharedProject("git@example.com:acme/shop", "apps/Web"), "git:example.com/acme/shop#apps/Web"; got != want {
		t.Errorf("a folder is %q, want %q", got, want)
	}
	for _, text := range []string{"/srv/shop", "git:build:secret@example.com/shop"} {
		if got, ok := ParseShared(text); ok {
			t.Errorf("%q is read as %q", text, got)
		}
	}
}
