package config

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"agentboard/internal/jsonfile"
	"agentboard/internal/settings"
	"agentboard/internal/shell"
	"agentboard/internal/shell/shelltest"
)

// Each of the user's files has the same problems however it was saved, and one that is taken gives values that can be used.
func FuzzUserFile(f *testing.F) {
	names := []string{"config.json", "models.json", "profile.json", "programs/mine.yaml", "flows-config.yaml", "keys.env"}
	for i, seed := range []string{
		`{"gate_timeout_seconds": 9, "wip_limit": {"cost_eur": 1.5}, "webhooks": [{"url": "https://example.com"}], "tasks": {}, "retention": {"agent_days": 1}}`,
		`{"eur_per_usd": 0.9, "default": {"price_eur_per_mtok": 1e3}, "models": {"m": {"usd_per_mtok": {"input": 2, "output": 8}}}}`,
		`{"label": "L", "units": ["U"], "specialists": [{"id": "a", "role": "read", "unit": "U", "color": "#123456"}]}`,
		"mine:\n  does: read\n  options: -v --out=\n  commands:\n    list: read\n    drop: delete\n",
		"default_backend: a\nbackends:\n  a: {base_url: 'https://example.com', timeout_ms: 5}\n",
		"# keys\nexport A='b c'\nB=\"d\\n\" # why\n",
	} {
		f.Add(uint8(i), seed)
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		if strings.ContainsAny(text, "\r\x00") || !utf8.ValidString(text) {
			t.Skip()
		}
		name := names[int(which)%len(names)]
		load := func(data string) (*Snapshot, jsonfile.Problems) {
			s := &Snapshot{Settings: settings.Default()}
			return s, s.parserFor(name, []byte(data))(name, []byte(data))
		}
		s, problems := load(text)
		saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n")) // it is valid
		if _, again := load(saved); fmt.Sprint(again) != fmt.Sprint(problems) {
			t.Fatalf("got %v, but from UTF-16 %v", problems, again)
		}
		if price := s.Prices.QuoteTotal("m", 1e12).Cost; price < 0 || s.Settings.GateTimeout <= 0 {
			t.Fatalf("the price is %v, and the wait %v", price, s.Settings.GateTimeout)
		}
		if env := shelltest.Env(); s.Programs != nil {
			env.Programs = s.Programs
			for _, part := range shell.Analyze("mine -v --out x drop $y; mine list a", env) {
				if part.Effects == 0 {
					t.Fatalf("got %+v", part)
				}
			}
		}
	})
}
