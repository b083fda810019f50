package integration_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/test/testenv"
)

// envoy is a running proxy, and its admin interface.
type envoy struct {
	*testenv.Proxy
	t     *testing.T
	admin *http.Client
}

// envoy starts a proxy of a member, as a user would outside the cluster.
func (s *site) envoy(member string, flags ...string) *envoy {
	s.t.Helper()
	return s.envoyVia(s.xds, member, flags...)
}

// envoyVia starts a proxy that looks for Pennant at another address.
func (s *site) envoyVia(xds, member string, flags ...string) *envoy {
	s.t.Helper()
	dir := s.t.TempDir()
	args := append([]string{"bootstrap", s.fleet(member), "--kubeconfig", s.Kubeconfig, "--xds-address", xds, "--out", dir}, flags...)
	if output, err := exec.Command(testenv.Pennant(s.t), args...).CombinedOutput(); err != nil {
		s.t.Fatalf("pennant bootstrap: %v\n%s", err, output)
	}
	socket := bootstrap.AdminSocket(dir)
	s.t.Cleanup(func() { _ = os.Remove(socket) }) // It is outside a folder whose path is long.
	admin := &http.Client{Timeout: patience, Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		},
	}}
	return &envoy{testenv.Envoy(s.t, "-c", filepath.Join(dir, "envoy.yaml")), s.t, admin}
}

func (e *envoy) ask(path string) (string, error) {
	body, _, err := get(e.admin, "http://admin"+path)
	return body, err
}

// stat returns a counter or gauge, once Envoy has it.
func (e *envoy) stat(name string) (value int) {
	e.t.Helper()
	testenv.Eventually(e.t, func() error {
		line, err := e.ask("/stats?filter=^" + name + "$")
		if err == nil {
			value, err = strconv.Atoi(strings.TrimSpace(strings.TrimPrefix(line, name+":")))
		}
		if err != nil {
			return fmt.Errorf("read %s: %w", name, err)
		}
		return nil
	})
	return value
}

func (e *envoy) awaitStat(name string, atLeast int) {
	e.t.Helper()
	testenv.Eventually(e.t, func() error {
		if got := e.stat(name); got < atLeast {
			return fmt.Errorf("%s is %d, want at least %d", name, got, atLeast)
		}
		return nil
	})
}

// running is what Envoy has from xDS and uses or warms, each resource as the
// JSON of its config dump, by name. It leaves out versions and times, and
// listeners that only drain.
type running struct {
	Listeners, Routes, Clusters, Endpoints, Warming map[string]string
}

// configDump has the fields of the several sections of /config_dump.
type configDump struct {
	Configs []struct {
		Listeners []struct {
			Active  dumped `json:"active_state"`
			Warming dumped `json:"warming_state"`
		} `json:"dynamic_listeners"`
		Routes          []dumped `json:"dynamic_route_configs"`
		Clusters        []dumped `json:"dynamic_active_clusters"`
		WarmingClusters []dumped `json:"dynamic_warming_clusters"`
		Endpoints       []dumped `json:"dynamic_endpoint_configs"`
	}
}

// dumped has at most one of its fields.
type dumped struct {
	Listener  json.RawMessage `json:"listener"`
	Routes    json.RawMessage `json:"route_config"`
	Cluster   json.RawMessage `json:"cluster"`
	Endpoints json.RawMessage `json:"endpoint_config"`
}

func (e *envoy) running() running {
	e.t.Helper()
	var dump configDump
	text, err := e.ask("/config_dump?include_eds")
	if err == nil {
		err = json.Unmarshal([]byte(text), &dump)
	}
	if err != nil {
		e.t.Fatal(err)
	}
	r := running{map[string]string{}, map[string]string{}, map[string]string{}, map[string]string{}, map[string]string{}}
	for _, section := range dump.Configs {
		for _, listener := range section.Listeners {
			e.index(r.Listeners, listener.Active)
			e.index(r.Warming, listener.Warming)
		}
		e.index(r.Routes, section.Routes...)
		e.index(r.Clusters, section.Clusters...)
		e.index(r.Warming, section.WarmingClusters...)
		e.index(r.Endpoints, section.Endpoints...)
	}
	return r
}

func (e *envoy) index(byName map[string]string, entries ...dumped) {
	e.t.Helper()
	for _, entry := range entries {
		resource := slices.Concat(entry.Listener, entry.Routes, entry.Cluster, entry.Endpoints)
		if len(resource) == 0 {
			continue
		}
		var id struct {
			Name        string `json:"name"`
			ClusterName string `json:"cluster_name"`
		}
		if err := json.Unmarshal(resource, &id); err != nil {
			e.t.Fatal(err)
		}
		byName[id.Name+id.ClusterName] = string(resource)
	}
}

func names(resources map[string]string) []string { return slices.Sorted(maps.Keys(resources)) }
