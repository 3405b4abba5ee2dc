package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"strings"
)

// asJSON keeps a field in a text column.
type asJSON struct{ field any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.field)
	return strings.ReplaceAll(string(text), escapeMark, `\ufdd0`), err // so that it needs no unescaping
}

func (j asJSON) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return fmt.Errorf("a JSON column holds %T", value)
	}
	if text == "null" {
		return nil // the field is new, and so is zero already
	}
	return json.Unmarshal([]byte(text), j.field)
}
