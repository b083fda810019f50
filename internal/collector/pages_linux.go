package collector

import (
	"bytes"
	"fmt"
	"os"
	"regexp"

	"golang.org/x/sys/unix"
)

// readOnly matches a mapping of a file in /proc/self/smaps, and how much of it was
// written to before it was protected, as relocations are.
var readOnly = regexp.MustCompile(`(?m)^(\w+)-(\w+) r-.p \S+ \S+ \d+ +(/.*)\n(?:[A-Z].*\n)*?Anonymous: +(\d+) kB`)

// ReleaseExecutable unmaps the pages of the executable that are in memory. The
// initialisers of Envoy's and Kubernetes' types have touched tens of megabytes
// that a replica never needs again. A page that it does need comes back from the file.
func ReleaseExecutable() error {
	path, err := os.Executable()
	if err != nil {
		return err
	}
	mappings, err := os.ReadFile("/proc/self/smaps")
	if err != nil {
		return err
	}
	for _, m := range readOnly.FindAllSubmatch(mappings, -1) {
		if string(m[3]) != path || string(m[4]) != "0" {
			continue
		}
		var start, end uintptr
		if _, err := fmt.Fscanf(bytes.NewReader(m[0]), "%x-%x", &start, &end); err != nil {
			return err
		}
		if _, _, errno := unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED); errno != 0 {
			return errno
		}
	}
	return nil
}
