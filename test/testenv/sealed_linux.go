package testenv

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

// The addresses of the network of [MainSealed], beside loopback.
const (
	PodIPv4 = "192.0.2.1"
	PodIPv6 = "2001:db8::1"
)

const sealedVariable = "PENNANT_TEST_SEALED"

// MainSealed is [Main] in a network namespace of the tests' own. The API server admits
// no loopback address to an EndpointSlice, and that network has others. It takes
// user namespaces and the ip command, but not root.
func MainSealed(m *testing.M) {
	if os.Getenv(sealedVariable) == "" {
		// There will be no network from which to fetch what pennant is built of.
		mustRun("go", "list -deps github.com/pennant/pennant/cmd/pennant")
		os.Exit(runSealed())
	}
	mustRun("ip", "link set lo up")
	mustRun("ip", "address add "+PodIPv4+"/32 dev lo")
	mustRun("ip", "address add "+PodIPv6+"/128 dev lo")
	Main(m)
}

func mustRun(tool, args string) {
	if output, err := exec.Command(tool, strings.Fields(args)...).CombinedOutput(); err != nil {
		log.Fatalf("%s %s: %v\n%s", tool, args, err, output)
	}
}

// runSealed runs this program again, in new namespaces, and returns its exit code.
func runSealed() int {
	runtime.LockOSThread() // The child dies with the thread that started it.
	cmd := exec.Command("/proc/self/exe", os.Args[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), sealedVariable+"=1"), os.Stdout, os.Stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		Pdeathsig:   syscall.SIGKILL,
	}
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		log.Fatalf("these tests need a user namespace, which this system refuses: %v", err)
	}
	return cmd.ProcessState.ExitCode()
}
