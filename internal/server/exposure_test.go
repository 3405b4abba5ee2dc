package server

import (
	"cmp"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"agentboard/internal/operator"
)

var (
	direct  = Exposure{Team: true, PublicURL: &url.URL{Scheme: "https", Host: "board.example.com"}}
	proxied = Exposure{Team: true, PublicURL: direct.PublicURL, Proxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/24")}}
)

// arriving returns a request that is never sent. Its headers are separated by semicolons.
func arriving(from, host, headers string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, "http://"+host+"/api/state", nil)
	r.RemoteAddr = netip.AddrPortFrom(netip.MustParseAddr(from), 1).String()
	for header := range strings.SplitSeq(headers, "; ") {
		name, value, _ := strings.Cut(header, ": ")
		r.Header.Add(name, value)
	}
	return r
}

func TestOnlyTheDeclaredWayInCounts(t *testing.T) {
	const public, outside, proxy = "board.example.com", "192.0.2.1", "10.0.0.7"
	for _, test := range []struct {
		Exposure
		from, host, headers string
		welcome             bool
	}{
		{direct, outside, public, "Origin: https://" + public, true},
		{direct, outside, public, "Origin: http://" + public, false},
		{direct, outside, public, "Origin: https://" + public + ":444", false},
		{direct, outside, public, "Sec-Fetch-Site: same-site", false},
		{direct, outside, "other.example.com", "", false},
		{direct, outside, "other.example.com", "X-Forwarded-Host: " + public, false},
		{proxied, proxy, public, "X-Forwarded-Proto: https; Origin: https://" + public, true},
		{proxied, "::ffff:" + proxy, "upstream:8787", "X-Forwarded-Host: " + public, true},
		{proxied, proxy, public, "X-Forwarded-Host: " + public + ", other.example.com", false},
		{proxied, proxy, public, "X-Forwarded-Proto: https, http", false},
		{proxied, outside, public, "X-Forwarded-For: " + proxy, false},
		{proxied, "127.0.0.1", "localhost", "", false},
		{Exposure{}, "127.0.0.1", public, "X-Forwarded-Host: localhost", false},
	} {
		r := arriving(test.from, test.host, test.headers)
		if err := cmp.Or(test.throughProxy(r), test.sameSite(r)); (err == nil) != test.welcome {
			t.Errorf("%+v: got %v", test, err)
		}
	}
}

func TestClientCannotChooseItsAddress(t *testing.T) {
	for _, test := range []struct {
		Exposure
		from, chain, want string
	}{
		{direct, "192.0.2.1", "192.0.2.9", "192.0.2.1"},
		{proxied, "10.0.0.7", "192.0.2.9, 192.0.2.1", "192.0.2.1"},
		{proxied, "10.0.0.7", "192.0.2.9, 192.0.2.1:4000, 10.0.0.8", "192.0.2.1"},
		{proxied, "10.0.0.7", "192.0.2.9, unknown", "10.0.0.7"},
	} {
		if got := test.clientOf(arriving(test.from, "localhost", forwardedFor+": "+test.chain)); got.String() != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestThrottleRefillsAndStaysSmall(t *testing.T) {
	limits, now := newThrottle(Exposure{Rate: 2, Failures: 2}), time.Now()
	check := func(what string, err error, wait time.Duration) {
		t.Helper()
		if refused, _ := err.(*refusal); (err == nil) != (wait == 0) || err != nil && refused.retryAfter.Round(time.Second) != wait { //nolint:errorlint // it is not wrapped
			t.Errorf("%s: got %+v, want a wait of %s", what, refused, wait)
		}
	}
	who := operator.Identity{ID: "one"}
	for range 2 * burstSeconds {
		check("a burst", limits.use(who, "token", now), 0)
	}
	check("its browser, beyond that", limits.use(who, "browser", now), time.Second)
	check("a second later", limits.use(who, "token", now.Add(time.Second)), 0)

	from, neighbour := netip.MustParseAddr("2001:db8::1"), netip.MustParseAddr("2001:db8::2")
	limits.fail(from, "guess", now)
	limits.fail(from, "browser", now)
	check("the same network", limits.mayTry(neighbour, "guess", now), 30*time.Second)
	check("a token that has gone bad", limits.mayTry(from, "browser", now), 30*time.Second)
	check("a good token", limits.mayTry(from, "token", now), 0)
	check("another network", limits.mayTry(netip.MustParseAddr("2001:db8:1::1"), "guess", now), 0)
	check("later", limits.mayTry(from, "guess", now.Add(31*time.Second)), 0)

	for address, i := netip.MustParseAddr("10.0.0.0"), 0; i < 2*remembered; address, i = address.Next(), i+1 {
		limits.fail(address, "guess", now)
	}
	if got := limits.addresses.Len(); got != remembered {
		t.Errorf("it remembers %d addresses", got)
	}
}
