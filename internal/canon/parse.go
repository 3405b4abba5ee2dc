package canon

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	// MaxDepth is how deeply lists and objects may nest.
	MaxDepth = 512
	// MaxValues is how many values one document may hold. It bounds the
	// memory that a long run of tiny values would take.
	MaxValues = 2_000_000
)

// A SyntaxError says where and why a document could not be read.
type SyntaxError struct {
	Offset int // in bytes, from 0
	Msg    string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("%s at byte %d", e.Msg, e.Offset) }

// Parse reads one JSON document. Its error is a [*SyntaxError].
func Parse(data []byte) (Value, error) { return ParseExcept(data) }

// ParseExcept is Parse, but leaves out the members with the given keys,
// wherever they are. Those are only checked for balance, so a caller pays
// little for bulk that it will not read and is not stopped by flaws inside it.
func ParseExcept(data []byte, keys ...string) (Value, error) {
	p := parser{data: data, except: keys}
	v, err := p.value(0)
	if err != nil {
		return nil, err
	}
	if p.peek(); p.pos < len(data) {
		return nil, p.fail("unexpected text after the value")
	}
	return v, nil
}

type parser struct {
	data   []byte
	pos    int
	values int
	except []string
}

func (p *parser) fail(msg string) error { return &SyntaxError{p.pos, msg} }

func (p *parser) expected(what string) error {
	if p.pos >= len(p.data) {
		return p.fail("expected " + what + " but the text ends")
	}
	r, _ := utf8.DecodeRune(p.data[p.pos:])
	return p.fail(fmt.Sprintf("expected %s but found %q", what, r))
}

// peek moves past whitespace and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.pos < len(p.data); p.pos++ {
		if c := p.data[p.pos]; c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

// take moves past text if it comes next.
func (p *parser) take(text string) bool {
	end := p.pos + len(text)
	if end > len(p.data) || string(p.data[p.pos:end]) != text {
		return false
	}
	p.pos = end
	return true
}

func (p *parser) value(depth int) (Value, error) {
	if p.values++; p.values > MaxValues {
		return nil, p.fail(fmt.Sprintf("more than %d values", MaxValues))
	}
	switch c := p.peek(); {
	case c == '"':
		return p.string()
	case (c == '{' || c == '[') && depth == MaxDepth:
		return nil, p.fail(fmt.Sprintf("nesting deeper than %d levels", MaxDepth))
	case c == '{':
		return p.object(depth + 1)
	case c == '[':
		return p.list(depth + 1)
	case p.take("true"):
		return true, nil
	case p.take("false"):
		return false, nil
	case p.take("null"):
		return nil, nil
	case p.take("NaN"):
		return math.NaN(), nil
	case p.take("Infinity"):
		return math.Inf(1), nil
	case p.take("-Infinity"):
		return math.Inf(-1), nil
	}
	return p.number()
}

// sequence reads comma-separated items from an opening bracket to its closer.
func (p *parser) sequence(closer string, item func() error) error {
	p.pos++
	if p.peek(); p.take(closer) {
		return nil
	}
	for {
		if err := item(); err != nil {
			return err
		}
		if p.peek(); p.take(closer) {
			return nil
		}
		if !p.take(",") {
			return p.expected("a comma or " + closer)
		}
	}
}

func (p *parser) list(depth int) (Value, error) {
	list := []Value{}
	err := p.sequence("]", func() error {
		v, err := p.value(depth)
		list = append(list, v)
		return err
	})
	return list, err
}

func (p *parser) object(depth int) (Value, error) {
	o := new(Object)
	return o, p.sequence("}", func() error {
		if p.peek() != '"' {
			return p.expected("a quoted key")
		}
		key, err := p.string()
		if err != nil {
			return err
		}
		if p.peek(); !p.take(":") {
			return p.expected("a colon")
		}
		for _, except := range p.except {
			if key == except {
				return p.skip()
			}
		}
		v, err := p.value(depth)
		o.Set(key, v)
		return err
	})
}

// skip moves to the comma or bracket that ends the current member.
func (p *parser) skip() error {
	depth, quoted := 0, false
	for ; p.pos < len(p.data); p.pos++ {
		switch c := p.data[p.pos]; {
		case c == '"':
			quoted = !quoted
		case quoted:
			if c == '\\' {
				p.pos++
			}
		case depth == 0 && (c == ',' || c == '}' || c == ']'):
			return nil
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
	p.pos = len(p.data)
	return p.expected("the end of a value")
}

func (p *parser) digits() bool {
	start := p.pos
	for p.pos < len(p.data) && '0' <= p.data[p.pos] && p.data[p.pos] <= '9' {
		p.pos++
	}
	return p.pos > start
}

func (p *parser) number() (Value, error) {
	start := p.pos
	p.take("-")
	if !p.take("0") && !p.digits() {
		return nil, p.expected("a value")
	}
	integerEnd := p.pos
	if p.take(".") && !p.digits() {
		return nil, p.expected("a digit")
	}
	if p.take("e") || p.take("E") {
		_ = p.take("+") || p.take("-")
		if !p.digits() {
			return nil, p.expected("a digit")
		}
	}
	text := string(p.data[start:p.pos])
	switch {
	case p.pos > integerEnd:
		f, _ := strconv.ParseFloat(text, 64) // out of range gives the infinity that we want
		return f, nil
	case text == "-0":
		return Int("0"), nil
	}
	return Int(text), nil
}

func (p *parser) string() (string, error) {
	p.pos++
	var text []byte
	for {
		start := p.pos
		for p.pos < len(p.data) && !needsEscape(p.data[p.pos]) {
			p.pos++
		}
		run := p.data[start:p.pos]
		switch {
		case !utf8.Valid(run):
			return "", &SyntaxError{start, "a string that is not UTF-8"}
		case p.take(`"`):
			if text == nil {
				return string(run), nil
			}
			return string(append(text, run...)), nil
		case !p.take(`\`):
			return "", p.expected("a closing quote")
		}
		r, err := p.escape()
		if err != nil {
			return "", err
		}
		text = utf8.AppendRune(append(text, run...), r)
	}
}

// escape reads what follows a backslash.
func (p *parser) escape() (rune, error) {
	if p.pos < len(p.data) {
		if i := bytes.IndexByte([]byte(`"\/bfnrt`), p.data[p.pos]); i >= 0 {
			p.pos++
			return rune("\"\\/\b\f\n\r\t"[i]), nil
		}
	}
	r, ok := p.codeUnit()
	if !ok {
		return 0, p.expected("an escape sequence")
	}
	if !utf16.IsSurrogate(r) {
		return r, nil
	}
	if p.take(`\`) {
		low, _ := p.codeUnit()
		if r = utf16.DecodeRune(r, low); r != utf8.RuneError {
			return r, nil
		}
	}
	return 0, p.fail("half of a surrogate pair")
}

func (p *parser) codeUnit() (rune, bool) {
	if !p.take("u") || p.pos+4 > len(p.data) {
		return 0, false
	}
	n, err := strconv.ParseUint(string(p.data[p.pos:p.pos+4]), 16, 16)
	if err != nil {
		return 0, false
	}
	p.pos += 4
	return rune(n), true
}
