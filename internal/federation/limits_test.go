package federation

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLimitsOfACollector(t *testing.T) {
	log := history{}.grown(t, 2, "lab", nil)
	size := int64(len(log.text()))
	for over, status := range []int{http.StatusOK, http.StatusRequestEntityTooLarge} {
		newCollector(t, anonymous, func(c *Collector) { c.MaxRequest = size - int64(over) }).post("", log, status)
		newCollector(t, anonymous, func(c *Collector) { c.MaxChain = size - int64(over) }).post("", log, status)
	}

	c := newCollector(t, anonymous)
	c.post("?name="+strings.Repeat("a", 201), log, http.StatusBadRequest)
	c.post("?name="+strings.Repeat("a", 200), log, http.StatusOK)
	for i := range 998 {
		must(t, os.WriteFile(filepath.Join(string(c.Folder), fmt.Sprint(i, ".log")), nil, 0o600))
	}
	c.post("?name=last", log, http.StatusOK)
	c.post("?name=beyond", log, http.StatusRequestEntityTooLarge)
	c.post("?name=last", log, http.StatusOK)

	// This much is read, and found to be no entry.
	c.post("?name=last", history{bytes.Repeat([]byte("x"), 64<<20-1)}, http.StatusUnprocessableEntity)
}
