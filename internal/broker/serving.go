package broker

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"agentboard/internal/endpoint"
	"agentboard/internal/operator"
	"agentboard/internal/server"
	"agentboard/internal/store"
)

// Serving says how a broker is reached, as a person has written it. The zero
// Serving is one user's broker, on a loopback port.
type Serving struct {
	Listen          string // HOST:PORT, in place of [Options.Port]
	PublicURL       string
	TLSCert, TLSKey string
	Proxies         []string // addresses or ranges
	Team            bool

	// These have their defaults if they are nil.
	Rate, Failures *int // as in [server.Exposure]
	DrainSeconds   *int // how long to go on answering after becoming unready
}

// The defaults of a team server. A busy machine makes a few requests a second.
const (
	usualRate     = 500
	usualFailures = 60
	// proxyNotice is the seconds that a load balancer gets to see that a replica is unready.
	proxyNotice = 5
)

// A plan is a Serving that has been checked.
type plan struct {
	server.Exposure
	listen      string // empty for a loopback port
	outward     bool   // other machines can reach it
	certificate *certificate
	notice      time.Duration
}

// CheckServing says why a broker would refuse to serve like this, as far as is known without its database.
func (o Options) CheckServing() error {
	_, err := o.plan()
	return err
}

// IsTeam reports whether the broker is to be a team server.
func (o Options) IsTeam() bool {
	p, _ := o.plan() // one that is refused is none
	return p.Team
}

func (o Options) plan() (p plan, err error) {
	s := o.Serving
	loopback := true
	if p.listen = s.Listen; s.Listen != "" {
		host, port, err := net.SplitHostPort(s.Listen)
		if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
			return p, fmt.Errorf("--listen is %q; write HOST:PORT, such as 127.0.0.1:8787, or :8787 for every address", s.Listen)
		}
		loopback = endpoint.IsLoopback(host)
	}
	if p.Proxies, err = parseProxies(s.Proxies); err != nil {
		return p, err
	}
	if p.PublicURL, err = parsePublicURL(s.PublicURL); err != nil {
		return p, err
	}
	hasTLS, hasProxy := s.TLSCert != "", len(p.Proxies) > 0
	p.outward = !loopback || hasProxy || p.PublicURL != nil && !endpoint.IsLoopback(p.PublicURL.Hostname())
	switch {
	case hasTLS != (s.TLSKey != ""):
		return p, errors.New("give both --tls-cert and --tls-key")
	case p.outward && !hasTLS && !hasProxy:
		return p, errors.New("other machines would reach the broker without TLS, and tokens would travel in the clear; " +
			"give --tls-cert and --tls-key, or declare the proxy that ends TLS with --proxy")
	case p.outward && p.PublicURL == nil:
		return p, errors.New("a broker that other machines reach must know by what name; give --public-url, such as https://board.example.com")
	case p.PublicURL != nil && p.PublicURL.Scheme != "https" && (p.outward || hasTLS):
		return p, fmt.Errorf("--public-url is %s, but the broker is reached over TLS; write https://", p.PublicURL)
	case p.outward && o.Token != "" && !isStrong(o.Token):
		return p, fmt.Errorf("AGENT_BOARD_OP_TOKEN could be guessed, and other machines can reach the broker; use %d or more random characters, as from: openssl rand -hex 32", strongLength)
	}
	if hasTLS {
		if p.certificate, err = loadCertificate(s.TLSCert, s.TLSKey, o.Log); err != nil {
			return p, err
		}
	}
	p.Team = s.Team || p.outward
	p.Rate, p.Failures = chosen(s.Rate, p.Team, usualRate), chosen(s.Failures, p.Team, usualFailures)
	p.notice = time.Duration(chosen(s.DrainSeconds, hasProxy, proxyNotice)) * time.Second
	return p, nil
}

// chosen returns a person's choice, or else the usual value where it applies, or else 0.
func chosen(choice *int, applies bool, usual int) int {
	if choice != nil {
		return *choice
	} else if applies {
		return usual
	}
	return 0
}

func parseProxies(texts []string) (proxies []netip.Prefix, _ error) {
	for _, text := range texts {
		prefix, err := netip.ParsePrefix(text)
		if address, addressErr := netip.ParseAddr(text); addressErr == nil {
			prefix, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--proxy is %q; write an address or a range, such as 10.0.0.0/24", text)
		} else if prefix.Bits() == 0 {
			return nil, fmt.Errorf("--proxy %s would take every machine for the proxy; give the proxy's own address or range", text)
		}
		proxies = append(proxies, prefix)
	}
	return proxies, nil
}

// parsePublicURL returns an origin as browsers write it.
func parsePublicURL(text string) (public *url.URL, _ error) {
	if text == "" {
		return public, nil
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return nil, errors.New("--public-url must be a scheme and a host with no path, such as https://board.example.com")
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return &url.URL{Scheme: u.Scheme, Host: strings.TrimSuffix(strings.ToLower(u.Host), usualPort)}, nil
}

// No test tells a random token from a chosen one. These keep out words and runs.
const (
	strongLength  = 24
	strongVariety = 8
)

func isStrong(token string) bool {
	characters := []rune(token)
	repeats := strings.Contains((token + token)[1:2*len(token)-1], token)
	slices.Sort(characters)
	return len(characters) >= strongLength && len(slices.Compact(characters)) >= strongVariety && !repeats
}

// checkOperator refuses to face other machines with nobody who could decide.
func (p plan) checkOperator(token string, r store.Reader) error {
	if !p.outward || token != "" {
		return nil
	}
	tokens, err := r.Tokens()
	if err != nil || slices.ContainsFunc(tokens, func(t *store.Token) bool {
		return operator.Kind(t.Kind) == operator.Operator && !t.Expired(store.Now())
	}) {
		return err
	}
	return errors.New("other machines can reach the broker, but nobody has an operator's token; set AGENT_BOARD_OP_TOKEN to the output of: openssl rand -hex 32")
}
