package integration_test

import (
	"fmt"
	"net"
	"os"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/pennant/pennant/test/testkit"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestTheBuiltInTemplateBalancesTCPAndUDP(t *testing.T) {
	s, port := newSite(t), testkit.FreePort(t)
	s.apply(group(""), member("web", fmt.Sprintf("upstream-clusters: [local], public-ports: [{port: %[1]d}, {port: %[1]d, protocol: udp}]", port)))
	s.addBackend("web", httpBackend(t, "a"))
	s.addBackend("web", httpBackend(t, "b"))
	s.addBackend("web", udpBackend(t, "u"))
	s.envoy("web")
	s.awaitProgrammed("web")
	awaitBackends(t, port, "a", "b")
	awaitLine(t, "udp", port, strings.Repeat("x", 4000), "u got 4000 bytes\n")

	// A backend that refuses connections costs no request.
	underLoad(t, port, func() {
		s.addBackend("web", backend{"dead", "TCP", testkit.FreePort(t)})
		s.addBackend("web", httpBackend(t, "c"))
		awaitBackends(t, port, "a", "b", "c")
	})
}

func TestAnAgedTemplateServesHTTPAndTCPAndUDP(t *testing.T) {
	eachVariant(t, func(t *testing.T, flags ...string) {
		s, httpPort, otherPort := newSite(t), testkit.FreePort(t), testkit.FreePort(t)
		const displayName = `R&D <"main">: 100% #1`
		s.apply(
			strings.NewReplacer("name: aged", "name: edge", "eq .Port 80", fmt.Sprint("eq .Port ", httpPort)).
				Replace(readFile(t, "../../controllers/epic/internal/lbtemplate/testdata/aged-group.yaml")),
			member("http", fmt.Sprintf("display-name: %q, %s", displayName, listening(httpPort))),
			member("tcp", listening(otherPort)),
			member("udp", fmt.Sprintf("upstream-clusters: [local], public-ports: [{port: %d, protocol: udp, targetPort: 0}]", otherPort)))
		for name, b := range map[string]backend{"http": httpBackend(t, "a"), "tcp": echoBackend(t), "udp": udpBackend(t, "u")} {
			s.addBackend(name, b)
			s.envoy(name, flags...)
		}
		awaitAnswer(t, httpPort, "a", "")
		awaitLine(t, "tcp", otherPort, "hello\n", "hello\n")
		awaitLine(t, "udp", otherPort, "hello", "u got 5 bytes\n")

		response, err := newConnections.Get("http://" + loopback(httpPort))
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = response.Body.Close() }()
		if got, want := response.Header.Get("x-load-balancer"), s.namespace+"/http "+displayName; got != want {
			t.Errorf("the header is %q, want %q", got, want)
		}
	})
}

func TestBackendsComeAndGoUnderLoad(t *testing.T) {
	for name, spec := range map[string]string{"built-in": "", "template": template(edition("one"))} {
		t.Run(name, func(t *testing.T) {
			eachVariant(t, func(t *testing.T, flags ...string) {
				s, port, current := newSite(t), testkit.FreePort(t), httpBackend(t, "b0")
				s.apply(group(spec), member("web", listening(port)))
				s.addBackend("web", current)
				s.envoy("web", flags...)
				awaitBackends(t, port, current.name)
				underLoad(t, port, func() {
					for i := 1; i < 10; i++ {
						next := httpBackend(t, fmt.Sprint("b", i))
						s.addBackend("web", next)
						awaitBackends(t, port, current.name, next.name)
						s.removeBackend("web", current)
						awaitBackends(t, port, next.name)
						current = next
					}
				})

				// The backend still runs, so only an empty assignment stops its traffic.
				s.removeBackend("web", current)
				testkit.Eventually(t, func() error {
					if name, _, err := get(newConnections, "http://"+loopback(port)); err == nil {
						return fmt.Errorf("%s still answers", name)
					}
					return nil
				})
			})
		})
	}
}

func TestAnEditOfTheGroupsTemplateReachesItsMembers(t *testing.T) {
	eachVariant(t, func(t *testing.T, flags ...string) {
		s, a := newSite(t), httpBackend(t, "a")
		ports := map[string]int{"first": testkit.FreePort(t), "second": testkit.FreePort(t), "own": testkit.FreePort(t)}
		s.apply(group(template(edition("one"))), member("first", listening(ports["first"])), member("second", listening(ports["second"])),
			member("own", listening(ports["own"])+", "+template(edition("own"))))
		for name := range ports {
			s.addBackend(name, a)
			s.envoy(name, flags...)
		}
		awaitAnswer(t, ports["first"], "a", "one")

		underLoad(t, ports["first"], func() {
			s.apply(group(template(edition("two"))))
			awaitAnswer(t, ports["first"], "a", "two")
			awaitAnswer(t, ports["second"], "a", "two")

			// This one renames the cluster too.
			renamed := strings.NewReplacer("{{.ClusterName}}", "new-{{.ClusterName}}", "{{index .Clusters 0}}", "new-{{index .Clusters 0}}")
			s.apply(group(renamed.Replace(template(edition("three")))))
			awaitAnswer(t, ports["first"], "a", "three")
		})
		s.awaitProgrammed("own")
		awaitAnswer(t, ports["own"], "a", "own")
	})
}

// firstLoadBalancer applies the README's example, on a port that needs no privilege.
func firstLoadBalancer(t *testing.T, b backend) (s *site, port int) {
	s, port = newSite(t), testkit.FreePort(t)
	s.apply(readFile(t, "../../examples/first-load-balancer.yaml"), service("web", b))
	s.kubectl("patch", "lb", "web", "--type=json", "-p", fmt.Sprintf(`[{"op": "replace", "path": "/spec/public-ports/0/port", "value": %d}]`, port))
	s.envoy("web")
	s.awaitProgrammed("web")
	return s, port
}

func TestTheFirstLoadBalancerHolds5000Connections(t *testing.T) {
	_, port := firstLoadBalancer(t, echoBackend(t))
	awaitLine(t, "tcp", port, "up\n", "up\n")

	conns := make([]net.Conn, 5000)
	// The second round shows that each was still open after the last was made.
	for round := range 2 {
		var clients errgroup.Group
		clients.SetLimit(32)
		for i := range conns {
			clients.Go(func() (err error) {
				if round == 0 {
					if conns[i], err = net.Dial("tcp", loopback(port)); err != nil {
						return err
					}
					t.Cleanup(func() { _ = conns[i].Close() })
				}
				want := fmt.Sprintln(round, i)
				if got, err := exchange(conns[i], want, patience); got != want {
					return fmt.Errorf("connection %d answered %q in round %d: %w", i, got, round, err)
				}
				return nil
			})
		}
		if err := clients.Wait(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestWithProxyProtocolABackendSeesTheClientsAddress(t *testing.T) {
	s, port := firstLoadBalancer(t, echoBackend(t))
	s.kubectl("patch", "lb", "web", "--type=merge", "-p", `{"spec": {"proxies": {"proxyProtocol": {"toBackends": "V1"}}}}`)
	testkit.Eventually(t, func() error {
		conn, err := net.Dial("tcp", loopback(port))
		if err != nil {
			return err
		}
		defer func() { _ = conn.Close() }()
		want := fmt.Sprintf("PROXY TCP4 127.0.0.1 127.0.0.1 %d %d\r\n", conn.LocalAddr().(*net.TCPAddr).Port, port)
		if got, err := exchange(conn, "hello\n", patience); got != want {
			return fmt.Errorf("the backend got %q, want %q: %w", got, want, err)
		}
		return nil
	})

	// Behind another balancer, the address that it reports is passed on.
	s.kubectl("patch", "lb", "web", "--type=merge", "-p", `{"spec": {"proxies": {"proxyProtocol": {"fromClients": true}}}}`)
	const header = "PROXY TCP4 198.51.100.7 203.0.113.1 40000 443\r\n"
	awaitLine(t, "tcp", port, header+"hello\n", header)
}
