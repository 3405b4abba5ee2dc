package jsonfile

import (
	"bytes"
	"encoding/json"
)

// Marshal returns JSON for a person or a model to read, so <, > and & stay as they
// are. With no indent it is compact. No newline ends it.
func Marshal(value any, indent string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), err
}
