package endpoint

import "testing"

func TestTokenNeverTravelsInTheClear(t *testing.T) {
	for address, want := range map[string]bool{
		"https://board.example.com": true, "http://127.0.0.1:1": true, "http://LOCALHOST": true, "http://[::1]:1": true,
		"http://board.example.com": false, "HTTP://192.0.2.1": false, "http://127.0.0.1.example.com": false, "http://localhost@example.com": false,
		"board.example.com:8443": false, "ftp://localhost": false, "": false,
	} {
		if err := Check(address, "token"); (err == nil) != want {
			t.Errorf("%q: got %v, want accepted %t", address, err, want)
		}
	}
	if err := Check("http://board.example.com", ""); err != nil {
		t.Errorf("with no token: %v", err)
	}
}
