package mask

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// No text around a secret, and no cut, may bring it to light.
func FuzzText(f *testing.F) {
	const secret = "Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7Zq7"
	forms := []string{"ghp_§", "sk-§", "https://me:§@host", "API_KEY=§", "Authorization: Bearer §", "--token §"}
	f.Add("curl -u 'a:b' -H", `| mysql -p"x`, uint8(4), uint8(30))
	f.Add("-----BEGIN PRIVATE KEY-----", "é", uint8(0), uint8(200))
	f.Add("password="+strings.Repeat("x", 640), "", uint8(0), uint8(40))
	f.Fuzz(func(t *testing.T, before, after string, form, width uint8) {
		text := before + " " + strings.Replace(forms[int(form)%len(forms)], "§", secret, 1) + " " + after
		if strings.Contains(before+after, secret[:6]) || !utf8.ValidString(text) {
			t.Skip()
		}
		clipped := Clip(text, int(width))
		for _, got := range []string{Text(text), clipped} {
			if strings.Contains(got, secret[:6]) || !utf8.ValidString(got) {
				t.Fatalf("%q became %q", text, got)
			}
		}
		if utf8.RuneCountInString(clipped) > int(width)+1 {
			t.Fatalf("%q is over %d characters", clipped, width)
		}
	})
}
