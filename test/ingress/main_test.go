//go:build linux

package ingress_test

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/pennant/pennant/test/testenv"
)

// The addresses of the tests' network, beside loopback.
const (
	podIPv4 = "192.0.2.1"
	podIPv6 = "2001:db8::1"
)

const sealedVariable = "PENNANT_TEST_SEALED"

func TestMain(m *testing.M) {
	if os.Getenv(sealedVariable) == "" {
		// There will be no network from which to fetch what pennant is built of.
		run("go", "list -deps github.com/pennant/pennant/cmd/pennant")
		os.Exit(runSealed())
	}
	run("ip", "link set lo up")
	run("ip", "address add "+podIPv4+"/32 dev lo")
	run("ip", "address add "+podIPv6+"/128 dev lo")
	testenv.Main(m)
}

func run(tool, args string) {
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

// TestIngress runs every case against one API server and one pennant. Each has
// its own namespaces and hosts. Those that can, share a Contour with an empty
// spec; the others make their own, with a class.
func TestIngress(t *testing.T) {
	s := newSite(t)
	for name, test := range map[string]func(*tenant){
		"classes":           testClasses,
		"paths":             testPaths,
		"faulty-paths":      testFaultyPaths,
		"hosts":             testHosts,
		"merging":           testMerging,
		"host-ownership":    testHostOwnership,
		"tls":               testTLS,
		"secrets":           testSecrets,
		"delegation":        testDelegation,
		"tls-versions":      testTLSVersions,
		"plain-http":        testPlainHTTP,
		"acme":              testACME,
		"timeouts":          testTimeouts,
		"retries":           testRetries,
		"websockets":        testWebSockets,
		"access-control":    testAccessControl,
		"guarded-paths":     testGuardedPaths,
		"access-log":        testAccessLog,
		"endpoints":         testEndpoints,
		"families":          testAddressFamilies,
		"protocols":         testBackendProtocols,
		"limits":            testLimits,
		"external-names":    testExternalNames,
		"addresses":         testAddresses,
		"shadow":            testShadow,
		"proxy-header":      testProxyHeader,
		"no-request-failed": testNoRequestFails,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(s.tenant(t, name))
		})
	}
}
