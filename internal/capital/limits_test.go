package capital

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLimitOfAFoldersLogs(t *testing.T) {
	folder := t.TempDir()
	for n := 1; n <= 2001; n++ {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(n, ".log")), nil, 0o600); err != nil {
			t.Fatal(err)
		} else if n < 2000 {
			continue
		}
		if found, err := logsIn(folder); n == 2000 && len(found) != n || n > 2000 && !strings.Contains(fmt.Sprint(err), "use agentboard audit analyze") {
			t.Errorf("of %d logs: got %d, %v", n, len(found), err)
		}
	}
}
