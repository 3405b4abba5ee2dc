package canon

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Append appends the canonical form of v to dst.
func Append(dst []byte, v Value) []byte { return appendValue(dst, v, false) }

// AppendStrict is Append for readers that take only standard JSON: it writes
// NaN and the infinities as strings.
func AppendStrict(dst []byte, v Value) []byte { return appendValue(dst, v, true) }

// Operation returns the canonical text that identifies a tool call.
func Operation(tool string, payload Value) []byte {
	if Falsy(payload) {
		payload = new(Object)
	}
	text := Append([]byte(`{"payload":`), payload)
	text = appendString(append(text, `,"tool":`...), tool)
	return append(text, '}')
}

// Hash returns the payload hash of a tool call: the SHA-256 of its
// [Operation], in lower-case hex.
func Hash(tool string, payload Value) string {
	sum := sha256.Sum256(Operation(tool, payload))
	return hex.EncodeToString(sum[:])
}

// SortedKeys returns o's keys in canonical order.
func (o *Object) SortedKeys() []string {
	if o == nil {
		return nil
	}
	keys := slices.Clone(o.keys)
	slices.Sort(keys)
	return keys
}

func appendValue(dst []byte, v Value, strict bool) []byte {
	switch v := v.(type) {
	case nil:
		return append(dst, "null"...)
	case bool:
		return strconv.AppendBool(dst, v)
	case string:
		return appendString(dst, v)
	case Int:
		return append(dst, v...)
	case float64:
		if strict && (math.IsNaN(v) || math.IsInf(v, 0)) {
			return appendString(dst, formatFloat(v))
		}
		return append(dst, formatFloat(v)...)
	case []Value:
		dst = append(dst, '[')
		for i, item := range v {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = appendValue(dst, item, strict)
		}
		return append(dst, ']')
	case *Object:
		dst = append(dst, '{')
		for i, key := range v.SortedKeys() {
			if i > 0 {
				dst = append(dst, ',')
			}
			dst = append(appendString(dst, key), ':')
			dst = appendValue(dst, v.values[key], strict)
		}
		return append(dst, '}')
	}
	panic(fmt.Sprintf("canon: %T is not a JSON value", v))
}

func needsEscape(c byte) bool { return c < 0x20 || c == '"' || c == '\\' }

func appendString(dst []byte, s string) []byte {
	// Parsed strings are always valid; one built from a file name may not be,
	// and must still read back as what was hashed.
	s = strings.ToValidUTF8(s, "\uFFFD")
	dst = append(dst, '"')
	start := 0
	for i := range len(s) {
		if !needsEscape(s[i]) {
			continue
		}
		dst = append(dst, s[start:i]...)
		start = i + 1
		if short := strings.IndexByte("\"\\\b\f\n\r\t", s[i]); short >= 0 {
			dst = append(dst, '\\', `"\bfnrt`[short])
		} else {
			dst = hex.AppendEncode(append(dst, `\u00`...), []byte{s[i]})
		}
	}
	return append(append(dst, s[start:]...), '"')
}

func formatFloat(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case size != 0 && (size < 1e-4 || size >= 1e16):
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	text := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}
