package setup

import (
	"fmt"
	"strings"
	"testing"
)

// Codex CLI 0.177.3 and Gemini CLI 0.72.0 were given such files.
func TestAFileThatItsHostCannotReadIsFound(t *testing.T) {
	event := func(name, list string) string { return `{"hooks": {"` + name + `": ` + list + `}}` }
	hook := func(fields string) string { return event("Stop", `[{"hooks": [{`+fields+`}]}]`) }
	const command = `"type": "command", "command": "true"`
	for name, files := range map[string]map[string]string{
		"codex": {
			hook(command + `, "timeout": 30, "note": 1`): "", hook(command + `, "timeout": null`): "", hook(`"type": "prompt"`): "",
			event("Notification", `[{"hooks": [{"type": "http"}]}]`): "",

			hook(command + `, "timeout": "30"`):          `under Stop a value of "timeout" that is not a whole number`,
			hook(command + `, "timeout": 30.0`):          "not a whole number",
			hook(command + `, "async": "true"`):          "not true or false",
			hook(`"type": "Command", "command": "true"`): `type is "Command"`,
			hook(`"command": "true"`):                    `type is ""`,
			hook(`"type": "command"`):                    "no command",
			hook(`"type": "command", "command": ["a"]`):  `"command" that is not text`,
			event("Stop", `[{"matcher": ["a"]}]`):        `"matcher" that is not text`,
			event("PreCompact", `{}`):                    "under PreCompact no list",
			event("PreCompact", `null`):                  "under PreCompact no list",
			"\uFEFF{}":                                   "not plain JSON",
		},
		"gemini": {
			"// mine\r\n" + `{"a": "http://x/\"/*", /* it's "b" */ "b": 1}`: "", `{"a": 1, /* */ }`: "trailing comma", "\uFEFF{}": "BOM",
		},
		"crush": {`{"a": "//"}`: "", "// mine\n{}": "not plain JSON", `{"a": 1,}`: "not plain JSON"},
	} {
		host, _ := FindHost(name)
		for text, want := range files {
			if err := host.Reads("f", []byte(text)); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s, %s: got %v, want %q", name, text, err, want)
			}
		}
	}
}
