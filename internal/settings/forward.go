package settings

import (
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"agentboard/internal/jsonfile"
)

// Forward says where the broker sends its audit log. URL and Token are secrets,
// so no message may quote them.
type Forward struct {
	Name       string // of this deployment
	URL, Token string
	Dir        string
}

func (s *Settings) readForward(n jsonfile.Node) {
	if !n.Present() {
		return
	}
	s.Forward = Forward{}
	if !n.Optional().Object("name", "url", "token", "dir") {
		return
	}
	name, _ := n.Need("forward", "name").Name()
	address, _ := n.Get("url").Optional().Name()
	token, _ := n.Get("token").Optional().Name()
	dir, _ := n.Get("dir").Optional().Name()
	f := Forward{Name: name, URL: strings.TrimSpace(address), Token: strings.TrimSpace(token), Dir: dir}
	if f.URL == "" && f.Dir == "" {
		n.Fail(`add "url" or "dir"`, "forward has no destination")
	}
	if f.Dir != "" && !filepath.IsAbs(f.Dir) {
		n.Get("dir").Fail("give the whole path, from / on", "the folder is not an absolute path")
	}
	if f.URL != "" {
		if exposed, err := CheckCollector(f.URL, f.Token); err != nil {
			n.Get("url").Fail("", "%v", err)
		} else if exposed {
			n.Get("url").Warn("use https://", "the log crosses the network unencrypted")
		}
	}
	s.Forward = f
}

// CheckCollector says why a log cannot be sent to an address with a token, and
// whether others on the network could read it.
func CheckCollector(address, token string) (exposed bool, err error) {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http" {
		return false, errors.New("the collector's address is not a web address; give all of it, from https:// on")
	}
	switch exposed = unencrypted(u); {
	case strings.ContainsFunc(token, notInToken):
		return exposed, errors.New("the collector's token must be printable ASCII with no spaces")
	case exposed && token != "":
		return exposed, errors.New("the collector's token would cross the network unencrypted; use https://")
	}
	return exposed, nil
}

func unencrypted(u *url.URL) bool { return u.Scheme == "http" && !onLoopback(u) }

func notInToken(r rune) bool { return r <= ' ' || r > '~' }
