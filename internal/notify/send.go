package notify

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"syscall"
	"time"

	"agentboard/internal/endpoint"
	"agentboard/internal/settings"
	"agentboard/internal/sleep"
)

const (
	attemptLimit = 15 * time.Second
	maxAttempts  = 8
	firstBackoff = time.Second // it doubles, so the attempts span about two minutes
	// maxRetryAfter keeps one reply from silencing a webhook for long.
	maxRetryAfter = 15 * time.Minute
	maxReplyBytes = 64 << 10
)

var client = &http.Client{
	Timeout: attemptLimit,
	// A redirect would take the message to an address that the user never named.
	CheckRedirect: endpoint.NoRedirect,
}

// A failure is why an attempt did not deliver.
type failure struct {
	cause      string // for the log, so nothing of the address or the reply
	passing    bool   // another attempt may succeed
	retryAfter time.Duration
}

// drain sends a webhook's events, one at a time and in order.
func (n *Notifier) drain(ctx context.Context, url string, events <-chan event) {
	for {
		select {
		case <-ctx.Done():
			return
		case e := <-events:
			n.deliver(ctx, url, e)
		}
	}
}

func (n *Notifier) deliver(ctx context.Context, url string, e event) {
	for attempt := 1; ctx.Err() == nil && n.stillTrue(e); attempt++ {
		// The file may have changed since: a webhook removed, a token put right.
		webhooks := n.webhooks()
		i := indexOf(webhooks, url)
		if i < 0 || !slices.Contains(webhooks[i].Events, e.kind) {
			return
		}
		failed := post(ctx, webhooks[i], e)
		if failed == nil || ctx.Err() != nil {
			return
		}
		log := n.Log.With("webhook", i+1, "event", e.id, "cause", failed.cause)
		if !failed.passing || attempt == maxAttempts {
			log.Warn("drop a notification", "attempts", attempt)
			n.wait(ctx, failed.retryAfter) // it holds for the next event too
			return
		}
		if attempt == 1 {
			log.Warn("send a notification again")
		}
		n.wait(ctx, max(firstBackoff<<(attempt-1), failed.retryAfter))
	}
}

func (n *Notifier) wait(ctx context.Context, d time.Duration) {
	switch {
	case d <= 0:
	case n.pause != nil:
		n.pause(ctx, d)
	default:
		sleep.For(ctx, d)
	}
}

// post makes one attempt, and returns nil if it delivered.
func post(ctx context.Context, w settings.Webhook, e event) *failure {
	header, body, err := render(w, e, time.Now())
	if err != nil {
		return &failure{cause: "the message cannot be encoded"}
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return &failure{cause: "the url is not valid"}
	}
	req.Header = header
	resp, err := client.Do(req)
	if err != nil {
		return &failure{cause: causeOf(err), passing: true}
	}
	defer resp.Body.Close()
	_, _ = io.CopyN(io.Discard, resp.Body, maxReplyBytes) // only so that the connection can be used again

	cause := "status " + strconv.Itoa(resp.StatusCode)
	switch status := resp.StatusCode; {
	case status/100 == 2:
		return nil
	case status/100 == 3:
		return &failure{cause: cause + "; redirects are not followed, so give the final address"}
	case status/100 == 5, status == http.StatusRequestTimeout, status == http.StatusTooManyRequests:
		return &failure{cause, true, retryAfter(resp.Header.Get("Retry-After"), time.Now())}
	}
	return &failure{cause: cause + "; check the url, format and token"}
}

// retryAfter reads the header of that name: a number of seconds, or a date.
func retryAfter(value string, now time.Time) time.Duration {
	if seconds, err := strconv.ParseUint(value, 10, 64); err == nil {
		return time.Duration(min(seconds, uint64(maxRetryAfter/time.Second))) * time.Second
	}
	if at, err := http.ParseTime(value); err == nil {
		return min(max(at.Sub(now), 0), maxRetryAfter)
	}
	return 0
}

// causeOf words a network error afresh, because its own text holds the address.
func causeOf(err error) string {
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "the host's name cannot be resolved"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "the host's certificate is not trusted"
	}
	if errors.Is(err, syscall.ECONNREFUSED) {
		return "the connection was refused"
	}
	if netErr, ok := errors.AsType[net.Error](err); ok && netErr.Timeout() {
		return "no reply in time"
	}
	return "the connection failed"
}
