// Package endpoint reaches a broker or another server by its URL, in such a way that a
// token goes nowhere else.
package endpoint

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// The variables with which a program finds a team server.
const (
	URLVariable   = "AGENT_BOARD_BROKER"
	TokenVariable = "AGENT_BOARD_TOKEN"
	CAVariable    = "AGENT_BOARD_CA_FILE"
)

// OperatorVariable holds a person's token, which no agent may be handed.
const OperatorVariable = "AGENT_BOARD_OP_TOKEN"

const connectLimit = 10 * time.Second

// NoRedirect is the CheckRedirect of a client whose requests are for one address only.
func NoRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

// IsLoopback reports whether a host's name or address stays on this machine.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// Check refuses an address that is no broker's, or to which a token would travel in the clear.
func Check(address, token string) error {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" || u.User != nil || u.RawQuery+u.Fragment != "":
		return errors.New("give the broker's address as https://HOST or https://HOST:PORT") // unquoted, since it may hold a password
	case token != "" && u.Scheme == "http" && !IsLoopback(u.Hostname()):
		return fmt.Errorf("a token is not sent to %s over plain HTTP, where others could read it; use https://", u.Host)
	case strings.ContainsFunc(token, func(r rune) bool { return r < ' ' }):
		return errors.New("the token has a line break or another control character; set it to the token alone")
	}
	return nil
}

// Client returns [Trusting] for the certificates in a file, if one is named.
func Client(caFile string) (*http.Client, error) {
	authorities, err := Authorities(caFile)
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", CAVariable, err)
	}
	return Trusting(authorities)
}

var errNoCertificate = errors.New("holds no certificate in PEM form")

// Authorities returns the text of a file of certificates. Only no name gives "", so an
// empty file does not stand for the system's authorities.
func Authorities(caFile string) (string, error) {
	text, err := ReadFile(caFile)
	if err == nil && caFile != "" && !x509.NewCertPool().AppendCertsFromPEM([]byte(text)) {
		err = fmt.Errorf("%s %w", caFile, errNoCertificate)
	}
	return text, err
}

// Trusting returns a client that keeps its connections, uses no proxy and follows no
// redirect. Given authorities, as PEM, it trusts those and no others.
func Trusting(authorities string) (*http.Client, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if authorities != "" {
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM([]byte(authorities)) {
			return nil, fmt.Errorf("the authority's text %w", errNoCertificate)
		}
	}
	return &http.Client{
		Transport: &http.Transport{
			DialContext: (&net.Dialer{Timeout: connectLimit}).DialContext, TLSClientConfig: config, TLSHandshakeTimeout: connectLimit,
			MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute,
		},
		CheckRedirect: NoRedirect,
	}, nil
}

// Distrust returns an error that says what to do if err is about the server's certificate, and otherwise nil.
func Distrust(err error) error {
	return DistrustWith(err, "set "+CAVariable+" to that authority's certificate")
}

// DistrustWith is [Distrust] where an authority is named in another way.
func DistrustWith(err error, remedy string) error {
	if failed, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("the broker's certificate is not trusted (%w); if it is from your own authority, %s", failed.Err, remedy)
	}
	return nil
}

// RetryAfter returns how long a reply asks its client to wait, or 0.
func RetryAfter(resp *http.Response) time.Duration {
	seconds, _ := strconv.ParseUint(resp.Header.Get("Retry-After"), 10, 16)
	return time.Duration(seconds) * time.Second
}
