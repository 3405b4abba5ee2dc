package endpoint

import (
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestTokenNeverTravelsInTheClear(t *testing.T) {
	for address, want := range map[string]bool{
		"https://board.example.com": true, "http://127.0.0.1:1": true, "http://LOCALHOST": true, "http://[::1]:1": true,
		"http://board.example.com": false, "HTTP://192.0.2.1": false, "http://127.0.0.1.example.com": false, "http://localhost@example.com": false,
		"board.example.com:8443": false, "ftp://localhost": false, "https://ann:secret@example.com": false, "https://example.com?a": false, "": false,
	} {
		if err := Check(address, "token"); (err == nil) != want {
			t.Errorf("%q: got %v, want accepted %t", address, err, want)
		}
	}
	if err := Check("http://board.example.com", ""); err != nil {
		t.Errorf("with no token: %v", err)
	}
}

func TestAuthorityIsReadHoweverItWasSaved(t *testing.T) {
	server := httptest.NewTLSServer(http.NotFoundHandler())
	defer server.Close()
	clean := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	reach := func(text string) error {
		file := filepath.Join(t.TempDir(), "ca.pem")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		client, err := Client(file)
		if err != nil {
			return err
		}
		reply, err := client.Get(server.URL)
		if err != nil {
			return err
		}
		return reply.Body.Close()
	}
	for name, text := range map[string]string{
		"clean": clean, "UTF-16": wide, "a second file with a mark": "# ours\n\uFEFF" + clean,
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "indented": "  " + strings.ReplaceAll(clean, "\n", "\n  "),
	} {
		if err := reach(text); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if err := reach(""); err == nil || !strings.Contains(err.Error(), "no certificate") {
		t.Errorf("an empty file: got %v", err)
	}
}
