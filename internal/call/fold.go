package call

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Fold gives one spelling to the names that macOS takes for one file: those that
// differ in letter case, or in whether an accent is a character of its own.
func Fold(name string) string { return norm.NFC.String(strings.ToLower(name)) }
