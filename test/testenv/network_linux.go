package testenv

import (
	"fmt"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/pennant/pennant/test/testkit"
)

const threadNamespace = "/proc/thread-self/ns/net"

// links numbers the devices, whose names must differ.
var links atomic.Int32

// Network is a bridge inside the namespace of [MainSealed]. Nothing routes between two.
type Network struct {
	bridge string
	mu     sync.Mutex
	last   netip.Prefix
}

// NewNetwork makes one whose addresses are of a range.
func NewNetwork(t testing.TB, cidr string) *Network {
	t.Helper()
	if os.Getenv(sealedVariable) == "" {
		t.Fatal("testenv.NewNetwork needs a TestMain that calls testenv.MainSealed")
	}
	n := &Network{bridge: fmt.Sprint("net", links.Add(1)), last: netip.MustParsePrefix(cidr)}
	ip(t, "link add name %s up type bridge", n.bridge)
	return n
}

func (n *Network) next() netip.Prefix {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.last = netip.PrefixFrom(n.last.Addr().Next(), n.last.Bits())
	return n.last
}

// Join gives the test itself, and what it starts outside a Pod, an address on the network.
func (n *Network) Join(t testing.TB) string {
	t.Helper()
	address := n.next()
	ip(t, "address add %s dev %s", address, n.bridge)
	return address.Addr().String()
}

// Pod is a network namespace that reaches its networks, and nothing else.
type Pod struct {
	// IPs has its address on each of them.
	IPs       []string
	namespace *os.File
}

// NewPod makes one that ends with the test.
func NewPod(t testing.TB, networks ...*Network) *Pod {
	t.Helper()
	p := &Pod{}
	elsewhere(t, func() {
		testkit.Must(t, unix.Unshare(unix.CLONE_NEWNET))
		var err error
		p.namespace, err = os.Open(threadNamespace)
		testkit.Must(t, err)
	})
	t.Cleanup(func() { _ = p.namespace.Close() })
	inside := "link set lo up"
	for i, n := range networks {
		address := n.next()
		ip(t, "link add name pod%d master %s up type veth peer name eth%d netns %s", links.Add(1), n.bridge, i, p.path())
		inside += fmt.Sprintf("\naddress add %s dev eth%d\nlink set eth%[2]d up", address, i)
		p.IPs = append(p.IPs, address.Addr().String())
	}
	p.Enter(t, func() { ip(t, "%s", inside) })
	return p
}

func (p *Pod) path() string { return fmt.Sprintf("/proc/%d/fd/%d", os.Getpid(), p.namespace.Fd()) }

// Enter calls fn in the Pod. The sockets that it opens stay there, but the goroutines that it starts are outside.
func (p *Pod) Enter(t testing.TB, fn func()) {
	t.Helper()
	elsewhere(t, func() {
		testkit.Must(t, unix.Setns(int(p.namespace.Fd()), unix.CLONE_NEWNET))
		fn()
	})
}

// EnvoyIn is [EnvoyIn] in the Pod.
func (p *Pod) EnvoyIn(t testing.TB, dir string, args ...string) *FleetProxy {
	t.Helper()
	return fleetEnvoyBy(t, []string{"nsenter", "--net=" + p.path()}, dir, args)
}

// elsewhere calls fn, which may move its thread to another network namespace.
func elsewhere(t testing.TB, fn func()) {
	t.Helper()
	runtime.LockOSThread()
	home, err := os.Open(threadNamespace)
	testkit.Must(t, err)
	defer func() {
		testkit.Must(t, unix.Setns(int(home.Fd()), unix.CLONE_NEWNET)) // A thread that cannot return ends with its goroutine.
		runtime.UnlockOSThread()
		_ = home.Close()
	}()
	fn()
}

// ip runs one command of that tool for each line.
func ip(t testing.TB, format string, args ...any) {
	t.Helper()
	lines, cmd := fmt.Sprintf(format+"\n", args...), exec.Command("ip", "-batch", "-")
	cmd.Stdin = strings.NewReader(lines)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("ip %s%v\n%s", lines, err, output)
	}
}
