package canon

import (
	"fmt"
	"strings"
	"unicode"
)

// Text returns v as Python's str does: a string as it is, True, None,
// ['rm', '-r'], {'k': 1.0}. Policies written for Q Agent Board match against
// this form.
func Text(v Value) string {
	if s, ok := v.(string); ok {
		return s
	}
	var b strings.Builder
	writeRepr(&b, v)
	return b.String()
}

var pythonWords = map[string]string{
	"null": "None", "true": "True", "false": "False",
	"NaN": "nan", "Infinity": "inf", "-Infinity": "-inf",
}

func writeRepr(b *strings.Builder, v Value) {
	separator := ""
	switch v := v.(type) {
	case string:
		writeQuoted(b, v)
	case []Value:
		b.WriteByte('[')
		for _, item := range v {
			b.WriteString(separator)
			writeRepr(b, item)
			separator = ", "
		}
		b.WriteByte(']')
	case *Object:
		b.WriteByte('{')
		for key, item := range v.All() {
			b.WriteString(separator)
			writeQuoted(b, key)
			b.WriteString(": ")
			writeRepr(b, item)
			separator = ", "
		}
		b.WriteByte('}')
	default:
		text := string(Append(nil, v))
		if word, ok := pythonWords[text]; ok {
			text = word
		}
		b.WriteString(text)
	}
}

func writeQuoted(b *strings.Builder, s string) {
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}
	b.WriteRune(quote)
	for _, r := range s {
		switch short := strings.IndexRune("\n\r\t", r); {
		case r == quote || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case short >= 0:
			b.Write([]byte{'\\', "nrt"[short]})
		case unicode.IsPrint(r):
			b.WriteRune(r)
		case r <= 0xff:
			fmt.Fprintf(b, `\x%02x`, r)
		case r <= 0xffff:
			fmt.Fprintf(b, `\u%04x`, r)
		default:
			fmt.Fprintf(b, `\U%08x`, r)
		}
	}
	b.WriteRune(quote)
}
