package cli

import (
	"fmt"
	"io"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// A jsonEscaper writes as \u escapes what JSON leaves bare in a string and a terminal would
// act on, such as C1 and bidi controls. The JSON means the same.
type jsonEscaper struct {
	to   io.Writer
	torn []byte // the start of a character whose end is still to come
}

func (e *jsonEscaper) Write(p []byte) (int, error) {
	text, escaped := append(e.torn, p...), make([]byte, 0, len(p)) //nolint:gocritic // torn is replaced below
	for len(text) > 0 && utf8.FullRune(text) {
		r, size := utf8.DecodeRune(text)
		if r == '\n' || unicode.IsGraphic(r) {
			escaped = utf8.AppendRune(escaped, r)
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				escaped = fmt.Appendf(escaped, `\u%04x`, unit)
			}
		}
		text = text[size:]
	}
	e.torn = append([]byte(nil), text...)
	_, err := e.to.Write(escaped)
	return len(p), err
}

// exportOut is where a log or an export goes: byte for byte, unless that is a terminal.
func (a *app) exportOut() io.Writer {
	if isTerminal(a.out) {
		return &jsonEscaper{to: a.out}
	}
	return a.out
}
