package server

import (
	"cmp"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// An Exposure says who can reach a broker. The zero Exposure is one user's, on loopback.
type Exposure struct {
	// Team makes every route ask for a token, and takes agents' paths for those of other machines.
	Team bool
	// PublicURL is where browsers and clients find the broker, if that is not where it listens.
	PublicURL *url.URL
	// Proxies, if there are any, are the only ones that may connect.
	Proxies []netip.Prefix

	Rate     int // requests a second for each token; 0 for any number
	Failures int // failed authentications a minute for each address; 0 for any number
}

const forwardedFor = "X-Forwarded-For"

func secureHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Cache-Control", "no-store")
		h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "no-referrer")
		h.Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

// welcome refuses what has come by the wrong way, or from another web page.
func (s *Server) welcome(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// An orchestrator probes by address, and past the proxy.
		if probe := s.Exposure.Team && (r.URL.Path == healthPath || r.URL.Path == readyPath); !probe {
			if err := cmp.Or(s.Exposure.throughProxy(r), s.Exposure.sameSite(r)); err != nil {
				s.fail(w, err)
				return
			}
		}
		next.ServeHTTP(w, r)
	})
}

func (e Exposure) isProxy(address netip.Addr) bool {
	return slices.ContainsFunc(e.Proxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

// parseAddress reads an address with or without a port. Anything else gives the zero Addr.
func parseAddress(text string) netip.Addr {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

func listIn(r *http.Request, header string) []string {
	return strings.FieldsFunc(strings.Join(r.Header.Values(header), ","), func(r rune) bool { return r == ',' || r == ' ' })
}

// forwarded returns what the nearest proxy has put in a header. Only a declared one is believed.
func (e Exposure) forwarded(r *http.Request, header string) string {
	if list := listIn(r, header); len(list) > 0 && e.isProxy(parseAddress(r.RemoteAddr)) {
		return list[len(list)-1]
	}
	return ""
}

func (e Exposure) throughProxy(r *http.Request) error {
	switch scheme := strings.ToLower(e.forwarded(r, "X-Forwarded-Proto")); {
	case len(e.Proxies) == 0 || socketOf(r) != nil:
	case !e.isProxy(parseAddress(r.RemoteAddr)):
		return refuse(http.StatusForbidden, "the broker answers only through its proxy, which %s is not; use %s", parseAddress(r.RemoteAddr), e.PublicURL)
	case scheme != "" && scheme != "https" && scheme != "wss":
		return refuse(http.StatusForbidden, "this request reached the proxy without TLS; use %s", e.PublicURL)
	}
	return nil
}

// clientOf returns the last address on a request's way that is no declared proxy.
// What comes before that in the header is the client's own word.
func (e Exposure) clientOf(r *http.Request) netip.Addr {
	client := parseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(listIn(r, forwardedFor)) {
		if !e.isProxy(client) || !parseAddress(hop).IsValid() {
			break
		}
		client = parseAddress(hop)
	}
	return client
}

var loopbackNames = []string{"127.0.0.1", "localhost", "::1"}

// sameSite keeps other web pages out, including one whose name has been
// pointed at this machine. Any port will do, so that a tunnel works.
func (e Exposure) sameSite(r *http.Request) error {
	host := cmp.Or(e.forwarded(r, "X-Forwarded-Host"), r.Host)
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	var origins []string
	if e.PublicURL != nil {
		origins = append(origins, e.PublicURL.String())
	}
	switch {
	case r.TLS != nil && slices.Contains(loopbackNames, name):
		origins = append(origins, "https://"+host)
	case socketOf(r) != nil, slices.Contains(loopbackNames, name):
		origins = append(origins, "http://"+host)
	case e.PublicURL == nil:
		return refuse(http.StatusForbidden, "the broker answers only as 127.0.0.1 or localhost")
	case name != e.PublicURL.Hostname():
		return refuse(http.StatusForbidden, "the broker answers only as %s", e.PublicURL)
	}
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	if origin != "" && !slices.Contains(origins, origin) || (site == "cross-site" || site == "same-site") && strings.HasPrefix(r.URL.Path, "/api/") {
		return refuse(http.StatusForbidden, "the broker does not answer other web pages")
	}
	return nil
}
