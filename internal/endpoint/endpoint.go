// Package endpoint reaches a broker by its URL, in such a way that a token goes nowhere else.
package endpoint

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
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

const connectLimit = 10 * time.Second

// IsLoopback reports whether a host's name or address stays on this machine.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// Check refuses an address that is no broker's, or to which a token would travel in the clear.
func Check(address, token string) error {
	u, err := url.Parse(address)
	switch {
	case err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https":
		return fmt.Errorf("the broker's address is %.200q; write it like https://board.example.com", address)
	case token != "" && u.Scheme == "http" && !IsLoopback(u.Hostname()):
		return fmt.Errorf("a token is not sent to %s over plain HTTP, where others could read it; use https://", u.Host)
	case strings.ContainsFunc(token, func(r rune) bool { return r < ' ' }):
		return errors.New("the token has a line break or another control character; set it to the token alone")
	}
	return nil
}

// Client returns a client that keeps its connections, uses no proxy and follows no
// redirect. With a caFile, it trusts the certificates in that file and no others.
func Client(caFile string) (*http.Client, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if caFile != "" {
		pem, err := os.ReadFile(caFile)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", CAVariable, err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(bytes.TrimPrefix(pem, []byte("\uFEFF"))) {
			return nil, fmt.Errorf("%s has no certificate; set %s to a PEM file", caFile, CAVariable)
		}
	}
	return &http.Client{
		Transport: &http.Transport{
			DialContext: (&net.Dialer{Timeout: connectLimit}).DialContext, TLSClientConfig: config, TLSHandshakeTimeout: connectLimit,
			MaxIdleConnsPerHost: 16, IdleConnTimeout: time.Minute,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}, nil
}

// Distrust returns an error that says what to do if err is about the server's certificate, and otherwise nil.
func Distrust(err error) error {
	if failed, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("the broker's certificate is not trusted (%w); if it is from your own authority, set %s to that authority's certificate", failed.Err, CAVariable)
	}
	return nil
}

// RetryAfter returns how long a reply asks its client to wait, or 0.
func RetryAfter(resp *http.Response) time.Duration {
	seconds, _ := strconv.ParseUint(resp.Header.Get("Retry-After"), 10, 16)
	return time.Duration(seconds) * time.Second
}
