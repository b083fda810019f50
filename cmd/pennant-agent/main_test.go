package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// An installed copy of the test binary stands in for the agent.
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "installed" {
		main()
		return
	}
	m.Run()
}

func TestInstalledCopyRuns(t *testing.T) {
	dir := t.TempDir()
	installed := filepath.Join(dir, "installed")
	if err := run([]string{"install", installed}); err != nil {
		t.Fatal(err)
	}
	for _, args := range [][]string{
		{"install", installed}, // over itself, while it runs
		{"drain", "--admin-socket=" + filepath.Join(dir, "none"), "--delay=3600s", "--timeout=0s"},
	} {
		if output, err := exec.CommandContext(t.Context(), installed, args...).CombinedOutput(); err != nil {
			t.Errorf("%v: %v: %s", args, err, output)
		}
	}
}

func TestUsage(t *testing.T) {
	for _, args := range [][]string{nil, {"help"}, {"install"}, {"drain"}, {"drain", "--admin-socket=a", "b"}} {
		if err := run(args); !errors.Is(err, errUsage) {
			t.Errorf("%v: %v", args, err)
		}
	}
}
