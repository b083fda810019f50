package process_test

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/process"
)

func shell(t *testing.T, script string, args ...string) *process.Process {
	t.Helper()
	child, err := process.Start(process.Command{
		Path: "sh",
		Args: append([]string{"-c", script, "sh"}, args...),
		Log:  filepath.Join(t.TempDir(), "log"),
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(child.Kill)
	return child
}

// fifo makes a named pipe. Opening it waits for the other end, and reading it to
// its end waits until every process that holds that end is gone.
func fifo(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "fifo")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func awaitWriter(t *testing.T, fifo string) *os.File {
	t.Helper()
	pipe, err := os.Open(fifo)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = pipe.Close() })
	return pipe
}

func awaitWritersGone(t *testing.T, pipe *os.File) {
	t.Helper()
	gone := make(chan struct{})
	go func() {
		_, _ = io.Copy(io.Discard, pipe)
		close(gone)
	}()
	select {
	case <-gone:
	case <-time.After(time.Minute):
		t.Fatal("a process was left behind")
	}
}

func TestAnExitIsReportedWithTheEndOfTheLog(t *testing.T) {
	child := shell(t, `echo first; seq 5000; echo last >&2; exit 3`)
	<-child.Done()
	err := child.Err()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 3 {
		t.Errorf("got %v, want exit status 3", err)
	}
	if text := err.Error(); !strings.HasSuffix(text, "\n4999\n5000\nlast") || strings.Contains(text, "first") {
		t.Errorf("want only the end of the log, got %s", text)
	}
}

func TestACleanExitIsAnErrorToo(t *testing.T) {
	child := shell(t, `echo bye`)
	<-child.Done()
	if err := child.Err(); err == nil || !strings.HasSuffix(err.Error(), "\nbye") {
		t.Errorf("got %v", err)
	}
}

func TestStopAsksFirst(t *testing.T) {
	ready := fifo(t)
	child := shell(t, `trap 'echo asked; exit' TERM; : >"$1"; while :; do sleep 1; done`, ready)
	awaitWriter(t, ready)
	if err := child.Err(); err != nil {
		t.Errorf("while it runs: %v", err)
	}
	child.Stop(time.Hour)
	if log := child.Tail(); !strings.Contains(log, "asked") {
		t.Errorf("the child saw no SIGTERM: %q", log)
	}
}

func TestStopKillsAStubbornChildAndItsChildren(t *testing.T) {
	held := fifo(t)
	child := shell(t, `trap '' TERM; sleep 600 >"$1" & wait`, held)
	pipe := awaitWriter(t, held)
	child.Stop(time.Millisecond)
	awaitWritersGone(t, pipe)
	if err := child.Err(); err == nil || !strings.Contains(err.Error(), "killed") {
		t.Errorf("got %v, want it killed", err)
	}
}

func TestAChildLeadsItsOwnGroup(t *testing.T) {
	child := shell(t, `exec sleep 600`)
	if group, err := syscall.Getpgid(child.PID()); err != nil || group != child.PID() {
		t.Errorf("process %d is in group %d (%v)", child.PID(), group, err)
	}
}

func TestAMissingToolComesWithAHint(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := process.Start(process.Command{Path: "envoy", Log: filepath.Join(t.TempDir(), "log")})
	if !errors.Is(err, exec.ErrNotFound) || !strings.Contains(err.Error(), "make tools") {
		t.Errorf("got %v", err)
	}
}
