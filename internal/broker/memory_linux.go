package broker

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// releaseStartupPages lets go of the program's own file. Starting touches nearly all of it, since
// every command's packages are initialised, and the broker needs about half. What it needs comes
// back from the page cache; the rest the kernel can reclaim first.
func releaseStartupPages() {
	program, err := os.Executable()
	mappings, _ := os.ReadFile("/proc/self/smaps") // without it there is nothing to do
	if err != nil {
		return
	}
	var start, end uintptr
	for line := range strings.Lines(string(mappings)) {
		switch words := strings.Fields(line); {
		case strings.HasSuffix(line, " "+program+"\n") && !strings.Contains(words[1], "w"):
			_, _ = fmt.Sscanf(words[0], "%x-%x", &start, &end)
		case (words[0] == "Anonymous:" || words[0] == "Swap:") && words[1] != "0":
			start, end = 0, 0 // the loader or a debugger has changed these pages
		case words[0] == "VmFlags:" && end > start: // a mapping's last line
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED)
			start, end = 0, 0
		}
	}
}
