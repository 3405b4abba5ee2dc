package audit

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"agentboard/internal/canon"
)

// A field is one member of an entry. Both parts are canonical JSON.
type field struct{ key, value []byte }

// fields is an entry in canonical order. Verifying needs only its canonical
// text, and building a value for each member would take most of the time.
type fields []field

// read replaces f with a line's fields, which may point into the line.
func (f *fields) read(line []byte) error {
	if f.split(line) {
		return nil
	}
	value, err := canon.Parse(line)
	if err != nil {
		return errors.New("unreadable JSON: " + err.Error())
	}
	entry, ok := value.(*canon.Object)
	if !ok {
		return errors.New("the line is " + canon.Kind(value) + ", not an entry")
	}
	*f = (*f)[:0]
	for _, key := range entry.SortedKeys() {
		*f = append(*f, field{canon.Append(nil, key), canon.Append(nil, entry.Get(key))})
	}
	return nil
}

// maxQuickFields is far above an entry's. Keeping more in order one by one would take quadratic time.
const maxQuickFields = 128

// split is the quick way to read. It gives up on whatever is unusual.
func (f *fields) split(line []byte) bool {
	*f = (*f)[:0]
	rest, ok := bytes.CutPrefix(line, []byte("{"))
	if !ok || !utf8.Valid(line) {
		return false
	}
	for range maxQuickFields {
		rest = skipSpace(rest)
		n := stringLength(rest, "")
		if n == 0 || n == len(rest) || rest[n] != ':' {
			return false
		}
		member := field{key: rest[:n]}
		if member.value, rest = cutValue(skipSpace(rest[n+1:])); len(rest) == 0 || !f.insert(member) {
			return false
		}
		if rest[0] != ',' {
			return string(rest) == "}"
		}
		rest = rest[1:]
	}
	return false
}

// insert keeps the order, and refuses a key that is there already.
func (f *fields) insert(member field) bool {
	all := append(*f, member)
	*f = all
	for at := len(all) - 1; at > 0; at-- {
		if order := bytes.Compare(all[at-1].name(), member.name()); order <= 0 {
			return order < 0
		}
		all[at], all[at-1] = all[at-1], member
	}
	return true
}

func skipSpace(text []byte) []byte {
	if len(text) > 0 && text[0] == ' ' {
		return text[1:]
	}
	return text
}

var endsPlainText = func() (table [256]bool) {
	for c := range table {
		table[c] = c < ' ' || c == '"' || c == '\\'
	}
	return table
}()

// stringLength returns the length of the string that starts text, or 0 if there
// is none or it has an escape that is not among those allowed.
func stringLength(text []byte, escapes string) int {
	if len(text) == 0 || text[0] != '"' {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case !endsPlainText[c]:
		case c == '"':
			return i + 1
		case c == '\\' && i+1 < len(text) && strings.IndexByte(escapes, text[i+1]) >= 0:
			i++
		default:
			return 0
		}
	}
	return 0
}

// cutValue returns the canonical form of the value that starts text, and what
// follows it. That is empty if there is no such value.
func cutValue(text []byte) (value, rest []byte) {
	if n := stringLength(text, `"\bfnrt`); n > 0 {
		return text[:n], text[n:]
	}
	n := valueLength(text)
	if plainlyCanonical(text[:n]) {
		return text[:n], text[n:]
	}
	parsed, err := canon.Parse(text[:n])
	if err != nil {
		return nil, nil
	}
	return canon.Append(make([]byte, 0, n), parsed), text[n:]
}

// plainlyCanonical knows the values that most entries have: null, a positive
// integer and a list of one word.
func plainlyCanonical(value []byte) bool {
	n := len(value)
	switch {
	case n == 0 || value[0] == '0':
		return false
	case value[0] == '[':
		return value[n-1] == ']' && stringLength(value[1:], "") == n-2
	}
	return string(value) == "null" || !slices.ContainsFunc(value, func(c byte) bool { return c < '0' || c > '9' })
}

// valueLength finds the comma or brace that ends a member.
func valueLength(text []byte) int {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case depth == 0 && (c == ',' || c == '}'):
			return i
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
	}
	return len(text)
}

func (m *field) name() []byte { return m.key[1 : len(m.key)-1] }

// raw returns a field's JSON, or nil.
func (f fields) raw(name string) []byte {
	for i := range f {
		if string(f[i].name()) == name {
			return f[i].value
		}
	}
	return nil
}

// holds reports whether a field is a given string, which needs no escapes.
func (f fields) holds(name, text string) bool {
	value := f.raw(name)
	return len(value) == len(text)+2 && value[0] == '"' && string(value[1:len(value)-1]) == text
}

// value returns a field, or nil.
func (f fields) value(name string) canon.Value {
	value, _ := canon.Parse(f.raw(name)) // fails only if it is missing
	return value
}

func (f fields) text(name string) string {
	text, _ := f.value(name).(string)
	return text
}

// appendWithout appends the canonical form of the entry without some fields.
func (f fields) appendWithout(dst []byte, names ...string) []byte {
	dst = append(dst, '{')
	for i := range f {
		if m := &f[i]; !slices.Contains(names, string(m.name())) {
			dst = append(append(append(append(dst, m.key...), ':'), m.value...), ',')
		}
	}
	return append(bytes.TrimSuffix(dst, []byte(",")), '}')
}
