package broker

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func residentFileKiB(t *testing.T) (size int) {
	t.Helper()
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), "RssFile:")
	if _, err := fmt.Sscan(rest, &size); err != nil || size == 0 {
		t.Skip("this kernel does not say what is resident")
	}
	return size
}

func TestStartupPagesAreReleased(t *testing.T) {
	before := residentFileKiB(t)
	releaseStartupPages()
	if after := residentFileKiB(t); after >= before {
		t.Errorf("%d KiB of files are resident, and %d were before", after, before)
	}
}
