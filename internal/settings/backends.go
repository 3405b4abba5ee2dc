package settings

import (
	"net/netip"
	"net/url"
	"regexp"
	"strings"
	"time"

	"agentboard/internal/canon"
	"agentboard/internal/jsonfile"
)

// A Backend is a server of System One models. No message may quote its URL.
type Backend struct {
	URL     string // with no slash at the end
	Path    string
	KeyEnv  string        // the variable that holds its key, if it needs one
	Timeout time.Duration // of one attempt
	Retries int
	Cloud   bool
}

// A Member is one of the backends that a route tries, with its model.
type Member struct{ Backend, Model string }

const (
	defaultPath    = "/v1/systemone"
	defaultTimeout = 5 * time.Second
	defaultRetries = 2
)

// Remote reports whether the backend is on another machine.
func (b Backend) Remote() bool {
	u, err := url.Parse(b.URL)
	return err != nil || !onLoopback(u)
}

func onLoopback(u *url.URL) bool {
	ip, _ := netip.ParseAddr(u.Hostname()) // a name gives the zero address
	return u.Hostname() == "localhost" || ip.IsLoopback()
}

func checkName(m jsonfile.Member) {
	if m.Name == "" || m.Name == "v1" || strings.Trim(m.Name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
		m.Key.Fail(`use lower-case letters, digits and hyphens, and not "v1"`, "%s cannot name a backend or a route", jsonfile.Quote(m.Name))
	}
}

// readVariable never quotes the text, which may be a key put there by mistake.
func readVariable(n jsonfile.Node) string {
	name, ok := n.Optional().Name()
	if ok && !regexp.MustCompile(`^[A-Za-z_]\w{0,63}$`).MatchString(name) {
		n.Fail("give a name such as TYPESAFE_API_KEY, and put the secret in keys.env in agentboard's home", "this is not the name of a variable")
		return ""
	}
	return name
}

func (f *Flows) readBackends(all jsonfile.Node) {
	if !all.Present() {
		return
	}
	f.Backends = map[string]Backend{}
	for _, m := range all.Members() {
		checkName(m)
		f.Backends[m.Name] = readBackend(m.Value)
	}
}

func readBackend(n jsonfile.Node) Backend {
	b := Backend{Path: defaultPath, Timeout: defaultTimeout, Retries: defaultRetries}
	if !n.Object("url", "path", "api_key_env", "timeout_ms", "retries", "cloud") {
		return b
	}
	b.KeyEnv = readVariable(n.Get("api_key_env"))
	b.Cloud, _ = n.Get("cloud").Bool()
	if millis, ok := whole(n.Get("timeout_ms"), 1, 600_000); ok {
		b.Timeout = time.Duration(millis) * time.Millisecond
	}
	if retries, ok := whole(n.Get("retries"), 0, 10); ok {
		b.Retries = int(retries)
	}
	if path, ok := n.Get("path").Optional().Name(); ok {
		if b.Path = strings.TrimSpace(path); !strings.HasPrefix(b.Path, "/") || strings.Contains(b.Path, "..") {
			n.Get("path").Fail("", "a path must start with / and have no .. in it")
		}
	}
	address := n.Need("backend", "url")
	text, ok := address.Name()
	b.URL = strings.TrimRight(strings.TrimSpace(text), "/")
	switch u, err := url.Parse(b.URL); {
	case !ok:
	case err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http" || strings.ContainsAny(b.URL, "?#"):
		address.Fail("give the server's base address, from http:// or https:// on", "this is not a web address")
	case strings.HasSuffix(u.Path, b.Path):
		address.Warn("take it off the url", "the path %s is added to a url that ends in it already", b.Path)
	case unencrypted(u) && b.KeyEnv != "":
		address.Warn("use https://", "this backend's key crosses the network unencrypted")
	}
	return b
}

func (f *Flows) readRoutes(all jsonfile.Node) {
	f.Routes = map[string][]Member{}
	for _, m := range all.Members() {
		checkName(m)
		if _, clashes := f.Backends[m.Name]; clashes {
			m.Key.Fail("rename one of them", "%s names both a backend and a route", jsonfile.Quote(m.Name))
		}
		f.Routes[m.Name] = f.readRoute(m.Value)
	}
}

func (f *Flows) readRoute(n jsonfile.Node) []Member {
	list, allowCloud, members := n, false, []Member{}
	if _, isList := n.Value.([]canon.Value); !isList {
		if !n.Object("allow_cloud", "members") {
			return members
		}
		list = n.Need("route", "members")
		allowCloud, _ = n.Get("allow_cloud").Bool()
	}
	for _, item := range list.List() {
		if !item.Object("backend", "model") {
			continue
		}
		name, named := item.Need("member", "backend").Name()
		model, _ := item.Need("member", "model").Name()
		backend, known := f.Backends[name]
		if named && !known {
			item.Get("backend").Fail(jsonfile.Suggest(name, f.BackendNames()), "unknown backend %s", jsonfile.Quote(name))
		}
		if allowCloud || !backend.Cloud {
			members = append(members, Member{name, model})
		}
	}
	if len(members) == 0 {
		n.Fail("add one, or set allow_cloud if all are in the cloud", "this route has no member that it may use")
	}
	return members
}
