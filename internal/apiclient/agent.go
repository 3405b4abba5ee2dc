package apiclient

import (
	"context"
	"net"
	"net/http"
)

// ForAgent returns a patient client with no operator's token. It connects by dial,
// and prepare adds the headers of each request.
func ForAgent(dial func(context.Context, string, string) (net.Conn, error), prepare func(http.Header)) *Client {
	c := newClient("http://localhost", "", dial).Patient()
	c.prepare = prepare
	return c
}
