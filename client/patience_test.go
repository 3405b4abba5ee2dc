package client

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// fading is a broker at which every call waits, and which is away for a time.
type fading struct {
	leaves, returns time.Time
	withdrawn       bool
}

func (f *fading) RoundTrip(req *http.Request) (*http.Response, error) {
	f.withdrawn = req.URL.Path == "/api/v1/withdraw"
	var body struct{ Wait float64 }
	if err := json.NewDecoder(req.Body).Decode(&body); err != nil {
		return nil, err
	}
	reply := `{"decision": "allow"}`
	if time.Now().Before(f.leaves) {
		time.Sleep(min(time.Duration(body.Wait)*time.Second, time.Until(f.leaves)))
		reply = `{"decision": "ask"}`
	} else if time.Now().Before(f.returns) {
		return nil, errors.New("away")
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(reply))}, nil
}

func TestHowLongAWaitOutlastsTheBroker(t *testing.T) {
	for away, want := range map[time.Duration]error{19 * time.Second: nil, 21 * time.Second: ErrUnavailable} {
		synctest.Test(t, func(t *testing.T) { // its clock is a fake one
			leaves, told := time.Now().Add(time.Minute), 0
			broker := &fading{leaves: leaves, returns: leaves.Add(away)}
			c := &Client{URL: "http://broker.invalid", HTTP: &http.Client{Transport: broker}}
			err := c.Server("s", Job{}).Gate(t.Context(), Call{Tool: "pay", Waiting: func(string) { told++ }})
			if !errors.Is(err, want) || broker.withdrawn != (want != nil) {
				t.Errorf("away for %v: got %v, want %v; withdrawn: %v", away, err, want, broker.withdrawn)
			}
			if told != 7 {
				t.Errorf("Waiting was told %d times in a minute, want at once and every ten seconds", told)
			}
		})
	}
}
