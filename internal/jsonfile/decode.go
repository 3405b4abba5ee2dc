package jsonfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Decode returns a copy of a text file as UTF-8, with no byte order mark and
// with \n for every line ending.
func Decode(data []byte) []byte {
	if order, ok := utf16Order(data); ok {
		// The decoder replaces what it cannot read, and never fails.
		data, _ = unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(data)
	}
	text := make([]byte, 0, len(data)+1)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		if bytes.HasPrefix(data, []byte("\r\n")) {
			size = 2
		}
		if r == '\r' {
			r = '\n'
		}
		text, data = utf8.AppendRune(text, r), data[size:]
	}
	// DOS tools end a file with Ctrl-Z.
	return bytes.TrimSuffix(bytes.TrimLeft(text, "\uFEFF"), []byte("\x1a"))
}

// utf16Order recognises UTF-16 by its byte order mark or, since these files
// start with an ASCII character, by the zero byte beside the first one.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	switch {
	case len(data) < 2:
	case data[0] == 0xFF && data[1] == 0xFE, data[0] != 0 && data[1] == 0:
		return unicode.LittleEndian, true
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0 && data[1] != 0:
		return unicode.BigEndian, true
	}
	return unicode.BigEndian, false
}
