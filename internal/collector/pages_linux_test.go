package collector_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/pennant/pennant/internal/collector"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// isMapped asks the kernel whether a byte's page is in the process's page table.
func isMapped(b *byte) bool {
	pages := must(os.Open("/proc/self/pagemap"))
	defer func() { _ = pages.Close() }()
	var entry [8]byte
	must(pages.ReadAt(entry[:], int64(uintptr(unsafe.Pointer(b))/uintptr(os.Getpagesize())*8)))
	return binary.NativeEndian.Uint64(entry[:])>>63 == 1
}

// The test maps the executable twice more, since the running code uses its own pages again at once.
func TestOnlyPagesThatCanBeReadAgainAreReleased(t *testing.T) {
	file := must(os.Open(must(os.Executable())))
	defer func() { _ = file.Close() }()
	clean := must(unix.Mmap(int(file.Fd()), 0, 4, unix.PROT_READ, unix.MAP_PRIVATE))
	relocated := must(unix.Mmap(int(file.Fd()), 0, 4, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE))
	copy(relocated, "kept")
	if err := unix.Mprotect(relocated, unix.PROT_READ); err != nil {
		t.Fatal(err)
	}
	magic := bytes.Clone(clean)
	if !isMapped(&clean[0]) {
		t.Fatal("a page that was read is not mapped")
	}

	if err := collector.ReleaseExecutable(); err != nil {
		t.Fatal(err)
	}
	if isMapped(&clean[0]) {
		t.Error("a clean page is still mapped")
	}
	if !bytes.Equal(clean, magic) || string(relocated) != "kept" {
		t.Errorf("the pages now read %q and %q", clean, relocated)
	}
}
