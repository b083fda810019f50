package bench_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"time"
)

// serverVariable makes the test binary a server instead, so that its CPU time
// can be told from the clients'.
const serverVariable = "PENNANT_BENCH_SERVER"

func init() {
	spec := os.Getenv(serverVariable)
	if spec == "" {
		return
	}
	// This goroutine is locked to its thread, which makes waking it dearer.
	done := make(chan error)
	go func() { done <- runServer(spec, done) }()
	if err := <-done; !errors.Is(err, io.EOF) {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// runServer prints its address and then obeys standard input until that ends.
func runServer(spec string, failed chan<- error) error {
	var name string
	var clusters int
	var delta bool
	if _, err := fmt.Sscan(spec, &name, &clusters, &delta); err != nil {
		return err
	}
	c, err := contenders[name](clusters, delta)
	if err != nil {
		return err
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	go func() { failed <- c.serve(l) }()
	fmt.Println(l.Addr())

	for in, revision := bufio.NewReader(os.Stdin), 0; err == nil; {
		var command string
		switch command, err = in.ReadString('\n'); command {
		case "change\n":
			revision++
			err = c.update(assignment(revision%clusters, revision))
		case "collect\n":
			runtime.GC()
		case "cpu\n":
			fmt.Println(int64(cpuOnceIdle()))
		}
	}
	return err
}

// cpuOnceIdle returns the process's CPU time after it has dealt with the last
// acknowledgements, which are part of the cost of a change.
func cpuOnceIdle() time.Duration {
	for previous := time.Duration(0); ; time.Sleep(100 * time.Millisecond) {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only on bad arguments.
		used := time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		if used-previous < time.Millisecond {
			return used
		}
		previous = used
	}
}

// serverProcess is a contender in a child process that ends with the test.
type serverProcess struct {
	t       testing.TB
	address string
	in      io.Writer
	out     io.Reader
}

func startServer(t testing.TB, name string, clusters int, delta bool) *serverProcess {
	self, err := os.Executable()
	must(t, err)
	cmd := exec.Command(self)
	cmd.Env, cmd.Stderr = append(os.Environ(), fmt.Sprintf("%s=%s %d %t", serverVariable, name, clusters, delta)), os.Stderr
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	t.Cleanup(func() { must(t, errors.Join(in.Close(), cmd.Wait())) })

	p := &serverProcess{t: t, in: in, out: bufio.NewReader(out)}
	_, err = fmt.Fscanln(p.out, &p.address)
	must(t, err)
	return p
}

func (p *serverProcess) tell(command string) {
	_, err := fmt.Fprintln(p.in, command)
	must(p.t, err)
}

func (p *serverProcess) cpu() (used time.Duration) {
	p.tell("cpu")
	_, err := fmt.Fscanln(p.out, &used)
	must(p.t, err)
	return used
}
