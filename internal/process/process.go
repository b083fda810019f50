// Package process runs child processes that end when their parent wants them
// to, and finds them free ports.
package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// How much of a log is quoted in an error.
const (
	tailLines = 20
	tailBytes = 8 << 10
)

// Find returns the absolute path of a tool on PATH.
func Find(tool string) (string, error) {
	path, err := exec.LookPath(tool)
	if err != nil {
		return "", fmt.Errorf("%w (in Pennant's source, `make tools` fetches etcd, kube-apiserver, kubectl and envoy into .tools/bin; put that folder on PATH)", err)
	}
	return filepath.Abs(path)
}

// Command describes a child.
type Command struct {
	// Path is the program: a path, or a name to find on PATH.
	Path string
	Args []string
	// Dir is the working directory, ours if empty.
	Dir string
	// Env is the whole environment, ours if nil.
	Env []string
	// Log is the file that takes standard output and error. It is overwritten.
	Log string
}

// Process is a started child. Its methods are safe for concurrent use.
type Process struct {
	name string
	log  string
	pid  int
	done chan struct{}
	exit error // Set before done is closed.
}

// Start runs a child in a process group of its own, so that a terminal's Ctrl-C
// reaches only the parent, which can then stop its children in order. On Linux
// the child also dies when the parent is killed.
func Start(command Command) (*Process, error) {
	path, err := Find(command.Path)
	if err != nil {
		return nil, err
	}
	p := &Process{name: filepath.Base(path), log: command.Log, done: make(chan struct{})}
	log, err := os.OpenFile(command.Log, os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", p.name, err)
	}
	defer func() { _ = log.Close() }()

	cmd := exec.Command(path, command.Args...)
	cmd.Dir, cmd.Env = command.Dir, command.Env
	cmd.Stdout, cmd.Stderr = log, log
	cmd.SysProcAttr = attributes()

	started := make(chan error)
	go func() {
		// Linux sends the parent-death signal when the forking thread ends, not
		// the process, and Go ends a thread whose goroutine exits while locked to
		// it. So this goroutine keeps the thread to itself while the child lives.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		err := cmd.Start()
		started <- err
		if err == nil {
			p.exit = cmd.Wait()
			close(p.done)
		}
	}()
	if err := <-started; err != nil {
		return nil, fmt.Errorf("start %s: %w", p.name, err)
	}
	p.pid = cmd.Process.Pid
	return p, nil
}

// PID returns the child's process ID.
func (p *Process) PID() int { return p.pid }

// Done is closed once the child has exited, for whatever reason.
func (p *Process) Done() <-chan struct{} { return p.done }

// Err is nil while the child runs. Afterwards it says how the child ended and
// quotes the end of its log. Children are servers, so status 0 is an error too.
func (p *Process) Err() error {
	if p.running() {
		return nil
	}
	if p.exit == nil {
		return fmt.Errorf("%s exited; %s ends:\n%s", p.name, p.log, p.Tail())
	}
	return fmt.Errorf("%s exited (%w); %s ends:\n%s", p.name, p.exit, p.log, p.Tail())
}

// Stop sends SIGTERM to the child's process group, and SIGKILL if the child
// outlasts the grace period. It returns once the child has exited.
func (p *Process) Stop(grace time.Duration) {
	p.signal(syscall.SIGTERM)
	select {
	case <-p.done:
	case <-time.After(grace):
		p.Kill()
	}
}

// Kill sends SIGKILL to the child's process group and waits for the child.
func (p *Process) Kill() {
	p.signal(syscall.SIGKILL)
	<-p.done
}

func (p *Process) signal(signal syscall.Signal) {
	// The ID of a child that has exited may be another process's by now.
	if p.running() {
		_ = syscall.Kill(-p.pid, signal)
	}
}

func (p *Process) running() bool {
	select {
	case <-p.done:
		return false
	default:
		return true
	}
}

// Tail returns the last lines of the log, or why it cannot be read.
func (p *Process) Tail() string {
	log, err := os.Open(p.log)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = log.Close() }()
	// Seeking fails for a shorter log, which is then read from its start.
	_, _ = log.Seek(-tailBytes, io.SeekEnd)
	text, err := io.ReadAll(io.LimitReader(log, tailBytes))
	if err != nil {
		return err.Error()
	}
	lines := strings.Split(strings.TrimRight(string(text), "\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}
