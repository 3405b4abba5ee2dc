package jsonfile

import (
	"fmt"
	"strconv"
	"strings"
)

// Choose returns the choice that word spells, whatever its letter case and the
// space around it.
func Choose(word string, choices []string) (string, bool) {
	for _, choice := range choices {
		if strings.EqualFold(strings.TrimSpace(word), choice) {
			return choice, true
		}
	}
	return "", false
}

// Nearest returns the choice that a word looks like a slip for, or "".
func Nearest(word string, choices []string) string {
	typed := []rune(strings.ToLower(word))
	nearest, least := "", min(1+len(typed)/3, 4)
	for _, choice := range choices {
		want := []rune(strings.ToLower(choice))
		if max(len(typed)-len(want), len(want)-len(typed)) >= least || len(typed) > quoteLength {
			continue
		}
		if d := distance(typed, want); d < least {
			nearest, least = choice, d
		}
	}
	return nearest
}

// Suggest returns a hint for a word that is none of the choices: the nearest
// one if it looks like a slip, and otherwise all of them.
func Suggest(word string, choices []string) string {
	switch nearest, last := Nearest(word, choices), len(choices)-1; {
	case nearest != "":
		return fmt.Sprintf("did you mean %q?", nearest)
	case last < 0:
		return ""
	case last == 0:
		return "use " + choices[0]
	default:
		return "use " + strings.Join(choices[:last], ", ") + " or " + choices[last]
	}
}

// distance counts the characters added, dropped, changed or swapped.
func distance(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
			if a[i-1] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-1][j-1])
			}
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}

const quoteLength = 80

// Quote makes text from a file fit for a message: quoted, with control
// characters visible, and cut if it is long.
func Quote(text string) string {
	count := 0
	for i := range text {
		if count++; count > quoteLength {
			return strconv.Quote(text[:i] + "…")
		}
	}
	return strconv.Quote(text)
}
