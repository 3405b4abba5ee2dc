package mcp

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
)

const (
	versionHeader = "Mcp-Protocol-Version"
	// firstSessionless is the revision from which headers repeat parts of the body.
	firstSessionless = "2026-07-28"
)

// mirror adds the headers that must agree with a message, if its revision has them.
func mirror(header http.Header, m *message, t *tool) (sessionless bool) {
	if header.Get(versionHeader) < firstSessionless {
		return false
	}
	if m.method != "" {
		header.Set("Mcp-Method", m.method)
	}
	if key := map[string]string{callMethod: "name", "prompts/get": "name", "resources/read": "uri"}[m.method]; key != "" || strings.HasPrefix(m.method, "tasks/") {
		header.Set("Mcp-Name", headerValue(m.params.text(cmp.Or(key, "taskId"))))
	}
	if t != nil {
		mirrorArguments(header, objectOf(t.schema), objectOf(m.params["arguments"]))
	}
	return true
}

func mirrorArguments(header http.Header, schema, arguments object) {
	for key, raw := range objectOf(schema["properties"]) {
		var value any
		if json.Unmarshal(arguments[key], &value) != nil {
			continue
		}
		property, text := objectOf(raw), ""
		switch value := value.(type) {
		case string:
			text = headerValue(value)
		case bool:
			text = strconv.FormatBool(value)
		case float64:
			text = strconv.FormatFloat(value, 'f', -1, 64)
		default:
			mirrorArguments(header, property, objectOf(arguments[key]))
			continue
		}
		if name := property.text("x-mcp-header"); name != "" {
			header.Set("Mcp-Param-"+name, text)
		}
	}
}

// headerValue wraps what a header cannot carry as it is.
func headerValue(text string) string {
	const prefix, suffix = "=?base64?", "?="
	plain := text == strings.TrimSpace(text) && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' })
	if plain && (!strings.HasPrefix(text, prefix) || !strings.HasSuffix(text, suffix)) {
		return text
	}
	return prefix + base64.StdEncoding.EncodeToString([]byte(text)) + suffix
}

// eachEvent reads server-sent events for as long as take wants more.
func eachEvent(r io.Reader, take func(id string, data []byte) (more bool)) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxMessage)
	var id string
	var data []byte
	for lines.Scan() {
		field, value, _ := bytes.Cut(lines.Bytes(), []byte(":"))
		switch value = bytes.TrimPrefix(value, []byte(" ")); {
		case string(field) == "id":
			id = string(value)
		case string(field) == "data":
			if data = append(append(data, value...), '\n'); len(data) > maxMessage {
				return errTooLong
			}
		case len(lines.Bytes()) == 0 && (id != "" || data != nil):
			if !take(id, data) {
				return nil
			}
			id, data = "", nil
		}
	}
	return lines.Err()
}
