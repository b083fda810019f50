package process_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pennant/pennant/internal/process"
)

// Go never ends the main thread, so keep tests off it.
func init() { runtime.LockOSThread() }

func TestAChildDiesWithItsParent(t *testing.T) {
	const variable = "PENNANT_TEST_FIFO"
	if held := os.Getenv(variable); held != "" {
		<-shell(t, `exec sleep 600 >"$1"`, held).Done()
		return
	}
	held := fifo(t)
	parent, err := process.Start(process.Command{
		Path: os.Args[0],
		Args: []string{"-test.run=^" + t.Name() + "$"},
		Env:  append(os.Environ(), variable+"="+held, "TMPDIR="+t.TempDir()),
		Log:  filepath.Join(t.TempDir(), "log"),
	})
	if err != nil {
		t.Fatal(err)
	}
	pipe := awaitWriter(t, held)
	parent.Kill()
	awaitWritersGone(t, pipe)
}

func TestAChildOutlivesTheThreadThatAskedForIt(t *testing.T) {
	command := process.Command{Path: "sleep", Args: []string{"600"}, Log: filepath.Join(t.TempDir(), "log")}
	var child *process.Process
	var err error
	thread := make(chan int)
	go func() {
		runtime.LockOSThread() // Never unlocked, so the thread ends with this goroutine.
		child, err = process.Start(command)
		thread <- syscall.Gettid()
	}()
	task := fmt.Sprintf("/proc/self/task/%d", <-thread)
	if err != nil {
		t.Fatal(err)
	}
	for ; !errors.Is(err, fs.ErrNotExist); _, err = os.Stat(task) {
		time.Sleep(time.Millisecond)
	}

	child.Stop(time.Hour)
	if err := child.Err(); !strings.Contains(err.Error(), "signal: terminated") {
		t.Errorf("want it to live until SIGTERM, got %v", err)
	}
}
