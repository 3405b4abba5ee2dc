package broker

import (
	"fmt"
	"strings"
	"testing"
)

// A plan binds nothing, so these addresses are only text.
func TestServingIsRefusedUnlessItIsSafe(t *testing.T) {
	const public, strong = "https://board.example.com", "3f9a1c0be27d845c6a0f1e9b72d4c853"
	proxy := []string{"10.0.0.0/24"}
	behind := Serving{Listen: ":8787", Proxies: proxy, PublicURL: public}
	for _, test := range []struct {
		serving     Serving
		token, want string
	}{
		{Serving{}, "weak", "team false, limits 0 0"},
		{Serving{Listen: "[::1]:1"}, "weak", "team false, limits 0 0"},
		{Serving{Listen: "localhost:1", Team: true}, "weak", "team true, limits 500 60"},
		{Serving{Team: true, Rate: new(0), Failures: new(3)}, "", "team true, limits 0 3"},
		{behind, strong, "team true"},
		{Serving{Proxies: []string{"::1"}, PublicURL: "HTTPS://Board.Example.com:443/"}, strong, "team true, limits 500 60, at " + public + "."},

		{Serving{Listen: ":8787", PublicURL: public}, strong, "without TLS"},
		{Serving{Listen: "0.0.0.0:8787"}, strong, "without TLS"},
		{Serving{Listen: "[::]:8787"}, strong, "without TLS"},
		{Serving{Listen: "board.example.com:8787"}, strong, "without TLS"},
		{Serving{PublicURL: public}, strong, "without TLS"},
		{Serving{Listen: "8787"}, strong, "write HOST:PORT"},
		{Serving{Listen: ":8787", Proxies: proxy}, strong, "give --public-url"},
		{Serving{Proxies: proxy, PublicURL: "http://board.example.com"}, strong, "write https://"},
		{Serving{Proxies: proxy, PublicURL: public + "/board"}, strong, "with no path"},
		{Serving{Proxies: []string{"0.0.0.0/0"}, PublicURL: public}, strong, "every machine"},
		{Serving{Proxies: []string{"nginx"}, PublicURL: public}, strong, "an address or a range"},
		{Serving{TLSCert: "cert.pem"}, strong, "give both"},
		{Serving{Listen: ":8787", PublicURL: public, TLSCert: "absent.pem", TLSKey: "absent.pem"}, strong, "load the certificate"},
		{behind, "letmein", "could be guessed"},
		{behind, strings.Repeat("ab", 20) + "c", "could be guessed"},
		{behind, strings.Repeat("change-me-now", 3), "could be guessed"},
	} {
		p, err := Options{Serving: test.serving, Token: test.token}.plan()
		got := fmt.Sprintf("team %t, limits %d %d, at %v.", p.Team, p.Rate, p.Failures, p.PublicURL)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%+v with %q: got %q, want %q", test.serving, test.token, got, test.want)
		}
	}
}
