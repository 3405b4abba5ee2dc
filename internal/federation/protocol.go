package federation

import (
	"crypto/sha256"
	"fmt"
	"net/http"
)

// A request is a POST of whole lines, as Q Agent Board's forwarder makes it, with
// these headers added. One with no lines asks where the copy ends.
const (
	contentType     = "application/x-ndjson"
	nameHeader      = "Agentboard-Deployment" // percent-encoded
	afterHeader     = "Agentboard-After"      // how many entries come before the first line
	signatureHeader = "Agentboard-Signature"  // over statement, in base64
)

// statement is what a deployment signs. Its first line sets it apart from
// whatever else the same key signs.
func statement(name string, after int64, lines []byte) []byte {
	return fmt.Appendf(nil, "agentboard forward\n%s\n%d\n%x\n", name, after, sha256.Sum256(lines))
}

// A reply is a collector's answer.
type reply struct {
	Copy *Tip `json:"copy,omitempty"`
	Refusal
}

var statusOf = map[Cause]int{
	Fork: http.StatusConflict, Gap: http.StatusConflict, Broken: http.StatusUnprocessableEntity,
	Denied: http.StatusUnauthorized, Invalid: http.StatusBadRequest, TooLarge: http.StatusRequestEntityTooLarge,
}
