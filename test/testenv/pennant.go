package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"sync"
	"testing"
)

// binDir holds what this process has built. Main removes it.
var binDir string

var buildPennant = sync.OnceValues(func() (path string, err error) {
	if binDir, err = os.MkdirTemp("", "pennant-bin"); err != nil {
		return "", err
	}
	path = filepath.Join(binDir, "pennant")
	// Unlike go build, go run caches what it links, which spares each further package ten seconds.
	args := []string{"run", "-exec", "cp"}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "-race" || setting.Key == "-gcflags" {
				args = append(args, setting.Key+"="+setting.Value)
			}
		}
	}
	if output, err := exec.Command("go", append(args, "github.com/pennant/pennant/cmd/pennant", path)...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building pennant: %w\n%s", err, output)
	}
	return path, nil
})

// Pennant returns the path of the pennant binary, compiled as the test is, with
// or without the race detector. The package's TestMain must call Main.
func Pennant(t testing.TB) string {
	t.Helper()
	path, err := buildPennant()
	if err != nil {
		t.Fatal(err)
	}
	return path
}
