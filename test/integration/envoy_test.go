package integration_test

import (
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/pennant/pennant/test/testenv"
)

// envoy is a running proxy, and its admin interface.
type envoy struct {
	*testenv.FleetProxy
	t *testing.T
}

// envoy starts a proxy of a member, as a user would outside the cluster.
func (s *site) envoy(member string, flags ...string) *envoy {
	s.t.Helper()
	return s.envoyVia(s.XDS, member, flags...)
}

// envoyVia starts a proxy that looks for Pennant at another address.
func (s *site) envoyVia(xds, member string, flags ...string) *envoy {
	s.t.Helper()
	return &envoy{s.FleetEnvoy(s.t, s.fleet(member), xds, flags...), s.t}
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
	text, err := e.Ask("/config_dump?include_eds")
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
