//go:build e2e

package sidecar

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/test/nodetest"
	"github.com/pennant/pennant/test/testkit"
)

// The usual calls. See ./workload for their forms.
const (
	byHTTP    = "http http://server.shop/"
	byTCP     = "tcp server.shop:7000"
	greeting  = "listen server.shop:7001"
	heldOpen  = "held server.shop:7000"
	xdsTarget = "xds:///server.shop.svc.cluster.local:9000"
)

// viaSidecar is the address from which a sidecar dials its application.
const viaSidecar = "127.0.0.6"

// answer is what workload call prints.
type answer struct{ Pod, Source, Caller, Error string }

// caller makes calls from one Pod, until the step ends.
type caller struct {
	mesh
	pod    string
	remote nodetest.Remote
}

func (m mesh) await(check func() error) {
	m.Helper()
	testkit.Eventually(m, check)
}

func (m mesh) from(namespace, pod string) caller {
	return caller{m, pod, m.StartRemote(namespace, pod, "/workload", "call")}
}

func (c caller) call(line string) (a answer) {
	c.Helper()
	_, err := fmt.Fprintln(c.remote.In, line)
	c.Must(err)
	reply, err := c.remote.Out.ReadBytes('\n')
	c.Must(err)
	c.Must(json.Unmarshal(reply, &a))
	return a
}

// reaches waits for an answer from a Pod whose name has a prefix.
func (c caller) reaches(line, prefix string) (a answer) {
	c.Helper()
	c.await(func() error {
		if a = c.call(line); a.Error != "" || !strings.HasPrefix(a.Pod, prefix) {
			return fmt.Errorf("%s: %s: %+v, want an answer from %s", c.pod, line, a, prefix)
		}
		return nil
	})
	return a
}

// isKnownAs waits for an HTTP call that the server's sidecar passes on under an identity.
func (c caller) isKnownAs(identity, line, prefix string) {
	c.Helper()
	c.await(func() error {
		if a := c.reaches(line, prefix); !strings.HasSuffix(a.Caller, ";URI="+identity) || a.Source != viaSidecar {
			return fmt.Errorf("%s: %s: %+v, want a call by %s through the sidecar", c.pod, line, a, identity)
		}
		return nil
	})
}

// isRefused waits for so many failures in a row that each Pod behind a Service has had its turn.
func (c caller) isRefused(lines ...string) {
	c.Helper()
	for _, line := range lines {
		c.await(func() error {
			for range 8 {
				if a := c.call(line); a.Error == "" || strings.Contains(a.Error, "lookup") {
					return fmt.Errorf("%s: %s: %+v, want a refusal", c.pod, line, a)
				}
			}
			return nil
		})
	}
}

// balances waits for a run of calls that all succeed, and are answered by each of the servers and no other Pod.
func (c caller) balances(line string) {
	c.Helper()
	var want []string
	for _, pod := range c.PodsOf(servers) {
		want = append(want, pod.Name)
	}
	slices.Sort(want)
	c.await(func() error {
		answers := map[string]int{}
		for range 12 {
			a := c.call(line)
			answers[a.Pod+a.Error]++
		}
		if !slices.Equal(slices.Sorted(maps.Keys(answers)), want) {
			return fmt.Errorf("%s: %s: answered by %v, want %s", c.pod, line, answers, want)
		}
		return nil
	})
}

// logOf returns that of a container.
func (m mesh) logOf(namespace, pod, container string) string {
	m.Helper()
	log, err := m.API.CoreV1().Pods(namespace).GetLogs(pod, &corev1.PodLogOptions{Container: container}).DoRaw(m.Ctx)
	m.Must(err)
	return string(log)
}
