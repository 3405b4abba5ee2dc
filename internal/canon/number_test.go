package canon

import "testing"

func TestInt64(t *testing.T) {
	for text, want := range map[string]int64{`12`: 12, `-3`: -3, `12.9`: 12, `" 12 "`: 12} {
		if got, ok := Int64(mustParse(t, text)); got != want || !ok {
			t.Errorf("%s: got %d, %v, want %d", text, got, ok, want)
		}
	}
	for _, text := range []string{`null`, `true`, `"many"`, `[1]`, `NaN`, `1e30`, `9223372036854775808`} {
		if got, ok := Int64(mustParse(t, text)); ok {
			t.Errorf("%s was read as %d", text, got)
		}
	}
}
