package endpoint

import (
	"crypto/tls"
	"errors"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile returns a token's or a PEM file as plain lines, however it was saved or
// pasted. No name gives "".
func ReadFile(name string) (string, error) {
	if name == "" {
		return "", nil
	}
	data, err := os.ReadFile(name)
	// The decoder replaces what it cannot read, and never fails.
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), string(data))
	var plain strings.Builder
	for line := range strings.FieldsFuncSeq(text, endsLine) {
		plain.WriteString(strings.TrimSpace(line) + "\n")
	}
	return plain.String(), err
}

// endsLine counts the byte order mark that joining two files leaves, and DOS's end of a file.
func endsLine(r rune) bool { return strings.ContainsRune("\r\n\uFEFF\x1a", r) }

// ReadPair returns the PEM files of a certificate and its key, for [tls.X509KeyPair].
func ReadPair(certFile, keyFile string) (cert, key []byte, _ error) {
	certText, certErr := ReadFile(certFile)
	keyText, keyErr := ReadFile(keyFile)
	return []byte(certText), []byte(keyText), errors.Join(certErr, keyErr)
}

// LoadPair is [tls.LoadX509KeyPair] for files as [ReadFile] takes them.
func LoadPair(certFile, keyFile string) (tls.Certificate, error) {
	cert, key, err := ReadPair(certFile, keyFile)
	if err != nil {
		return tls.Certificate{}, err
	}
	return tls.X509KeyPair(cert, key)
}
