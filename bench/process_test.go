package bench_test

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// serverVariable makes the test binary a server instead, so that its CPU time
// and memory can be told from the clients'.
const serverVariable = "PENNANT_BENCH_SERVER"

var serverProfile = flag.String("serverprofile", "", "write the CPU profile of the last server's measured work to `file`")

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
	var s shape
	if _, err := fmt.Sscan(spec, &name, &s.fleets, &s.clusters, &s.delta); err != nil {
		return err
	}
	c, err := contenders[name](s)
	if err != nil {
		return err
	}
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	go func() { failed <- c.serve(l) }()
	fmt.Println(l.Addr())

	for in, changes := bufio.NewReader(os.Stdin), 0; err == nil; {
		var line string
		line, err = in.ReadString('\n')
		switch command, argument, _ := strings.Cut(strings.TrimSpace(line), " "); command {
		case "change":
			changes++
			err = c.update(s.change(changes))
		case "collect":
			runtime.GC()
		case "profile":
			err = startProfile(argument)
		case "usage":
			cpu := cpuOnceIdle()
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			fmt.Println(int64(cpu), memory.Sys)
		case "endprofile":
			pprof.StopCPUProfile()
		}
	}
	return err
}

func startProfile(path string) error {
	f, err := os.Create(path) // It is closed with the process.
	if err != nil {
		return err
	}
	return pprof.StartCPUProfile(f)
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
	stop    func()
}

func startServer(t testing.TB, name string, s shape) *serverProcess {
	self, err := os.Executable()
	must(t, err)
	cmd := exec.Command(self)
	cmd.Env, cmd.Stderr = append(os.Environ(), fmt.Sprintf("%s=%s %d %d %t", serverVariable, name, s.fleets, s.clusters, s.delta)), os.Stderr
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())

	p := &serverProcess{t: t, in: in, out: bufio.NewReader(out)}
	p.stop = sync.OnceFunc(func() {
		if err := errors.Join(in.Close(), cmd.Wait()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(p.stop)
	_, err = fmt.Fscanln(p.out, &p.address)
	must(t, err)
	return p
}

func (p *serverProcess) tell(command string) {
	_, err := fmt.Fprintln(p.in, command)
	must(p.t, err)
}

// usage is what a server has consumed.
type usage struct {
	cpu time.Duration
	// peak is all the memory that the Go runtime has taken from the system since
	// the process began, given back or not: heap, stacks and bookkeeping.
	peak uint64
}

// usage waits until the server is idle.
func (p *serverProcess) usage() (u usage) {
	p.tell("usage")
	_, err := fmt.Fscanln(p.out, &u.cpu, &u.peak)
	must(p.t, err)
	return u
}

// measure returns what some work costs the server.
func (p *serverProcess) measure(work func()) usage {
	p.tell("collect") // The garbage of setting up is not the work's.
	if *serverProfile != "" {
		p.tell("profile " + *serverProfile)
		defer p.tell("endprofile")
	}
	before := p.usage()
	work()
	after := p.usage()
	return usage{after.cpu - before.cpu, after.peak}
}
