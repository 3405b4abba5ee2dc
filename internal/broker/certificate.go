package broker

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"log/slog"
	"sync"

	"agentboard/internal/endpoint"
)

// A certificate follows its two files, so that renewing it needs no restart.
type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	tried   []byte // what the files last held
	current *tls.Certificate
}

func loadCertificate(certFile, keyFile string, log *slog.Logger) (*certificate, error) {
	c := &certificate{certFile: certFile, keyFile: keyFile, log: log}
	if err := c.reload(); err != nil {
		return nil, fmt.Errorf("load the certificate: %w; --tls-cert and --tls-key must be the PEM files of a certificate and its key", err)
	}
	return c, nil
}

// reload reads the files, which costs less than the handshake that asks for it.
// It reports each bad version once.
func (c *certificate) reload() error {
	certPEM, keyPEM, err := endpoint.ReadPair(c.certFile, c.keyFile)
	both := append(bytes.Clone(certPEM), keyPEM...)
	if c.current != nil && bytes.Equal(both, c.tried) {
		return nil
	}
	c.tried = both
	if err != nil {
		return err
	}
	pair, err := tls.X509KeyPair(certPEM, keyPEM)
	if err == nil {
		c.current = &pair
	}
	return err
}

func (c *certificate) config() *tls.Config {
	if c == nil {
		return nil
	}
	return &tls.Config{MinVersion: tls.VersionTLS12, NextProtos: []string{"h2", "http/1.1"}, GetCertificate: func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		c.mu.Lock()
		defer c.mu.Unlock()
		if err := c.reload(); err != nil { // as between the writes of a renewal
			c.log.Warn("the certificate's files cannot be used, so the one before stays", "error", err)
		}
		return c.current, nil
	}}
}
