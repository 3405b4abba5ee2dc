package call

import (
	"fmt"
	"slices"
)

// A Verdict is the gate's answer to a call. Verdicts are ordered from strict
// to lenient, so min picks the stricter, and the zero Verdict refuses.
type Verdict uint8

// The verdicts.
const (
	Deny  Verdict = iota
	Ask           // a person decides
	Pass          // no opinion: the host's own rules apply
	Allow         // run it, without the host's own checks
)

var verdictNames = []string{"deny", "ask", "pass", "allow"}

func (v Verdict) String() string { return verdictNames[v] }

// MarshalText returns the verdict's name.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// UnmarshalText reads a verdict's name.
func (v *Verdict) UnmarshalText(text []byte) error {
	i := slices.Index(verdictNames, string(text))
	if i < 0 {
		return fmt.Errorf("unknown verdict %q", text)
	}
	*v = Verdict(i)
	return nil
}
