package federation

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/mod/sumdb/note"

	"agentboard/internal/audit"
	"agentboard/internal/endpoint"
)

const (
	batchPatience = 15 * time.Second // for each batchBytes
	maxReply      = 4 << 10
)

// A redirect would take the token elsewhere, or turn the POST into a GET that succeeds.
var client = &http.Client{CheckRedirect: endpoint.NoRedirect}

// A Remote is a copy behind a URL.
//
// With a token the URL is a collector's, which says where the copy ends. With none
// it may be anything that takes lines, so a bookmark notes what it has taken.
type Remote struct {
	URL, Name string
	Token     string
	Signer    note.Signer // needed with a token
	Bookmarks string      // a folder, needed without one
}

// Tip implements [Destination].
func (r *Remote) Tip(ctx context.Context) (Tip, error) {
	if r.Token != "" {
		return r.Append(ctx, 0, nil)
	}
	tip := Tip{Head: audit.Genesis}
	err := readJSON(r.bookmark(), &tip)
	return tip, err
}

// Append implements [Destination].
func (r *Remote) Append(ctx context.Context, after int64, lines []byte) (Tip, error) {
	if r.Token == "" {
		return r.appendWithBookmark(ctx, after, lines)
	}
	tip, err := r.post(ctx, after, lines)
	if tip != nil {
		return *tip, err
	} else if err == nil {
		err = errors.New("the answer is not a collector's; check the address, or leave out the token")
	}
	return Tip{}, err
}

func (r *Remote) appendWithBookmark(ctx context.Context, after int64, lines []byte) (Tip, error) {
	was, err := r.Tip(ctx)
	if err != nil {
		return was, err
	}
	entries := entriesOf(lines)
	end := Tip{numberBefore(entries[0], after) + int64(len(entries)), field(entries[len(entries)-1], "hash")}
	switch prev := field(entries[0], "prev"); {
	case end.Entries < was.Entries || end == was:
		return was, nil
	case end.Entries == was.Entries, after > 0 && after == was.Entries && prev != was.Head && prev != audit.Genesis:
		return was, forkAt(was.Entries)
	case end.Head == "":
		return was, refuse(Broken, "entry %d is unreadable; check the log with agentboard audit verify", end.Entries)
	}
	tip, err := r.post(ctx, after, lines)
	if tip != nil {
		end = *tip
	} else if err != nil {
		return was, err
	}
	if saveErr := saveJSON(r.bookmark(), end); saveErr != nil {
		return end, saveErr
	}
	return end, err
}

func (r *Remote) bookmark() string {
	return filepath.Join(r.Bookmarks, fmt.Sprintf("%x.json", sha256.Sum256([]byte(r.Name+"\n"+r.URL))))
}

// post returns the end of the copy if the answer gives it.
func (r *Remote) post(ctx context.Context, after int64, lines []byte) (*Tip, error) {
	ctx, cancel := context.WithTimeout(ctx, batchPatience*time.Duration(1+len(lines)/batchBytes))
	defer cancel()
	// The transport may still be reading the body once it has an answer.
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.URL, bytes.NewReader(bytes.Clone(lines)))
	if err != nil {
		return nil, withoutURL(err)
	}
	request.Header.Set("Content-Type", contentType)
	request.Header.Set(nameHeader, url.PathEscape(r.Name))
	request.Header.Set(afterHeader, strconv.FormatInt(after, 10))
	if r.Token != "" {
		signature, err := r.Signer.Sign(statement(r.Name, after, lines))
		if err != nil {
			return nil, err
		}
		request.Header.Set("Authorization", "Bearer "+r.Token)
		request.Header.Set(signatureHeader, base64.StdEncoding.EncodeToString(signature))
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, withoutURL(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil {
		return nil, fmt.Errorf("read the answer: %w", err)
	}
	var answer reply
	_ = json.Unmarshal(body, &answer) // only a collector answers in this form
	switch {
	case response.StatusCode/100 == 2:
		return answer.Copy, nil
	case answer.Cause != "":
		return answer.Copy, &answer.Refusal
	case answer.Why != "":
		return nil, fmt.Errorf("the answer was %s: %s", response.Status, answer.Why)
	}
	return nil, fmt.Errorf("the answer was %s", response.Status)
}

// withoutURL keeps the address out of an error, since it may hold a secret.
func withoutURL(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

// host returns the part of an address that may be shown.
func host(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "the collector"
	}
	return u.Scheme + "://" + u.Host
}
