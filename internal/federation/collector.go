package federation

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"golang.org/x/mod/sumdb/note"
)

// The limits that a collector has unless it is given others.
const (
	MaxRequest = 64 << 20
	MaxChain   = 16 << 30
)

// maxAnonymous bounds the chains that senders with no token can start.
const maxAnonymous = 1000

// A Collector takes deployments' entries over HTTP, on any path.
type Collector struct {
	Folder               Folder
	Anonymous            bool  // take senders with no token, such as Q Agent Board's
	MaxRequest, MaxChain int64 // in bytes
	Log                  *slog.Logger
}

func (c *Collector) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	if r.Method == http.MethodGet && r.URL.Path == "/healthz" {
		_, _ = io.WriteString(w, "{\"ok\":true}\n")
		return
	}
	r.Body = http.MaxBytesReader(w, r.Body, c.MaxRequest)
	o := offer{after: anywhere, limit: c.MaxChain}
	tip, err := c.take(r, &o)
	var answer reply
	if tip.Head != "" {
		answer.Copy = &tip
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		c.Log.Warn("refuse entries", "deployment", o.name, "from", r.RemoteAddr, "cause", refusal.Cause, "error", err)
		answer.Refusal = *refusal
		w.WriteHeader(statusOf[refusal.Cause])
	} else if err != nil {
		c.Log.Error("keep entries", "deployment", o.name, "error", err)
		answer = reply{Refusal: Refusal{Why: "the collector could not keep the entries; its own output says why"}}
		w.WriteHeader(http.StatusInternalServerError)
	}
	_ = json.NewEncoder(w).Encode(answer) // a sender that has gone asks again
}

func (c *Collector) take(r *http.Request, o *offer) (Tip, error) {
	if err := o.readHeaders(r); err != nil {
		return Tip{}, err
	}
	token, presented := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	if !presented {
		return c.takeAnonymous(r, o)
	}
	enrolled, err := c.Folder.enrolment(o.name)
	if err != nil {
		return Tip{}, err
	} else if !enrolled.admits(token) {
		return Tip{}, refuse(Denied, "the token is not that of %s; get one with agentboard audit enroll on the collector", o.name)
	}
	o.key = enrolled.Key
	key, err := note.NewVerifier(o.key)
	if err != nil {
		return Tip{}, err
	}
	if o.lines, err = c.readBody(r); err != nil {
		return Tip{}, err
	}
	signature, _ := base64.StdEncoding.DecodeString(r.Header.Get(signatureHeader))
	if !key.Verify(statement(o.name, o.after, o.lines), signature) {
		return Tip{}, refuse(Denied, "the request is not signed with the key that is pinned to %s; enroll this deployment under a name of its own", o.name)
	}
	return c.Folder.take(r.Context(), *o)
}

func (o *offer) readHeaders(r *http.Request) (err error) {
	// A page in a browser could reach a collector on loopback, but not without an Origin.
	kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if r.Method != http.MethodPost || kind != contentType || r.Header.Get("Origin") != "" {
		return refuse(Invalid, "a collector takes a POST of %s, and not from a browser", contentType)
	}
	name, err := url.PathUnescape(r.Header.Get(nameHeader))
	if err != nil {
		return refuse(Invalid, "%s must be percent-encoded", nameHeader)
	}
	if name = cmp.Or(name, r.URL.Query().Get("name")); name != "" {
		if err := checkName(name); err != nil {
			return err
		}
		o.name = name
	}
	if text := r.Header.Get(afterHeader); text != "" {
		if o.after, err = strconv.ParseInt(text, 10, 63); err != nil || o.after < 0 {
			return refuse(Invalid, "%s must be a number of entries", afterHeader)
		}
	}
	return nil
}

func (c *Collector) readBody(r *http.Request) ([]byte, error) {
	tooLarge := refuse(TooLarge, "a request may hold up to %s; raise the collector's --max-request", humanize.IBytes(uint64(c.MaxRequest)))
	if r.ContentLength > c.MaxRequest {
		return nil, tooLarge
	}
	body, err := io.ReadAll(r.Body)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, tooLarge
	} else if err != nil {
		return nil, refuse(Invalid, "the request broke off: %v", err)
	}
	return body, nil
}

func (c *Collector) takeAnonymous(r *http.Request, o *offer) (tip Tip, err error) {
	if !c.Anonymous {
		return tip, refuse(Denied, "this collector needs a token; get one with agentboard audit enroll, or start the collector with --anonymous")
	}
	if o.lines, err = c.readBody(r); err != nil {
		return tip, err
	}
	names, err := c.Folder.Names()
	if err != nil {
		return tip, err
	}
	named := o.name != ""
	o.name = cmp.Or(o.name, labelOf(o.lines))
	if len(names) >= maxAnonymous && !slices.Contains(names, o.name) {
		return tip, refuse(TooLarge, "the folder has %d chains, so a new one must be enrolled", len(names))
	}
	tip, err = c.takeUnenrolled(r, *o)
	if named || causeOf(err) != Gap {
		return tip, err
	}
	// Only some of a chain's entries need have its label, so look for the one that these continue.
	for _, name := range names {
		other := *o
		other.name = name
		if tip, err := c.takeUnenrolled(r, other); err == nil || causeOf(err) == Fork {
			o.name = name
			return tip, err
		}
	}
	return tip, err
}

func (c *Collector) takeUnenrolled(r *http.Request, o offer) (Tip, error) {
	if enrolled, err := c.Folder.enrolment(o.name); err != nil {
		return Tip{}, err
	} else if enrolled.Key != "" {
		return Tip{}, refuse(Denied, "%s is enrolled, so it needs its token", o.name)
	}
	return c.Folder.take(r.Context(), o)
}

// labelOf names a chain after the first deployment that its entries mention.
func labelOf(lines []byte) string {
	var label string
	for _, line := range entriesOf(lines) {
		if label = field(line, "deployment"); label != "" {
			break
		}
	}
	return Name(label)
}
