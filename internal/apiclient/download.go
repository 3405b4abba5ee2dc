package apiclient

import (
	"context"
	"fmt"
	"io"
	"net/http"
)

// Download copies a route's reply to w.
func (c *Client) Download(ctx context.Context, path string, w io.Writer) error {
	resp, err := c.send(ctx, http.MethodGet, path, nil)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if _, err := io.Copy(w, resp.Body); err != nil {
		return fmt.Errorf("the reply broke off: %w", err)
	}
	return nil
}
