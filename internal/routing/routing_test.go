package routing_test

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

var (
	owner = fleet.Owner{Kind: "Test", Namespace: "default", Name: "edge"}
	edge  = owner.ID().String()
	web   = routing.Upstream{Service: frontend.Name{Namespace: "default", Name: "web"}, Port: 80}
)

// hostsFromConfigMaps serves each ConfigMap as a host. One that names a Secret
// waits for a ServiceAccount of that name, as it would for a slow fetch.
func hostsFromConfigMaps(b *frontend.Builder) {
	configMaps, gates := frontend.Watch(b, &corev1.ConfigMap{}), frontend.Watch(b, &corev1.ServiceAccount{})
	secretOf := func(c *corev1.ConfigMap) frontend.Name {
		return frontend.Name{Namespace: c.Namespace, Name: c.Data["secret"]}
	}
	certificates := routing.NewCertificates(b, graph.Distinct(configMaps, func(_ frontend.Name, c *corev1.ConfigMap) []frontend.Name {
		return []frontend.Name{secretOf(c)}
	}))
	hosts := graph.FlatMap(configMaps, graph.Deep, func(r *graph.Reader, name frontend.Name, c *corev1.ConfigMap) map[routing.HostKey]routing.Host {
		key := routing.HostKey{Fleet: owner.ID(), Listener: "http", Host: name.Name}
		host := routing.Host{Upstreams: []routing.Upstream{web}, Routes: []model.Route{{
			Match:   model.Match{Path: model.Path{Kind: model.RegexPath, Value: c.Data["path"]}},
			Forward: &model.Forward{Backends: []model.Backend{{Cluster: web.Cluster()}}},
		}}}
		if c.Data["secret"] != "" {
			gates.Need(r, secretOf(c))
			key.Listener, host.TLS = "https", &routing.TLS{Secret: secretOf(c)}
		}
		return map[routing.HostKey]routing.Host{key: host}
	})
	ids := graph.Distinct(configMaps, func(frontend.Name, *corev1.ConfigMap) []fleet.ID { return []fleet.ID{owner.ID()} })
	served := routing.Serve(graph.Map(ids, graph.Deep, func(*graph.Reader, fleet.ID, struct{}) (routing.Fleet, bool) {
		return routing.Fleet{Listeners: []model.HTTPListener{{Name: "http", Port: 80}, {Name: "https", Port: 443, TLS: true}}}, true
	}), hosts, routing.References{
		Services: b.Endpoints(), Certificates: certificates,
		Tune:    func(*graph.Reader, routing.Use, *model.HTTPCluster, *endpoints.Service, corev1.ServicePort) {},
		Bundles: routing.Bundles(b, graph.Distinct(ids, func(fleet.ID, struct{}) []routing.BundleRef { return nil })),
		Pools: graph.Map(configMaps, graph.Deep, func(*graph.Reader, frontend.Name, *corev1.ConfigMap) (routing.Pool, bool) {
			return routing.Pool{}, false
		}),
	})
	b.Serve("test", graph.Map(ids, graph.Deep, func(*graph.Reader, fleet.ID, struct{}) (frontend.Fleet, bool) {
		return frontend.Fleet{Owner: owner}, true
	}), served.Resources, nil)
}

func newWorld(t *testing.T, manifests ...string) *frontendtest.World {
	frontEnd := frontend.FrontEnd{AddToScheme: func(*runtime.Scheme) error { return nil }, Declare: hostsFromConfigMaps}
	return frontendtest.New(t, frontEnd, append(manifests, frontendtest.Service("web", "ports: [{port: 80}]"))...)
}

func host(name, path, secret string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: %s}\ndata: {path: %q, secret: %q}", name, path, secret)
}

func fetched(secret string) string {
	return fmt.Sprintf("apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: %s}", secret)
}

func expectServed(w *frontendtest.World, present, absent []string) {
	w.T.Helper()
	printed := w.Printed(edge)
	for _, text := range present {
		if !strings.Contains(printed, text) {
			w.T.Errorf("%q is not in:\n%s", text, printed)
		}
	}
	for _, text := range absent {
		if strings.Contains(printed, text) {
			w.T.Errorf("%q is in:\n%s", text, printed)
		}
	}
	if missing := w.Cache.Snapshot(edge).Missing(); len(missing) > 0 {
		w.T.Errorf("the snapshot lacks %v", missing)
	}
}

func TestAHostThatWaitsKeepsWhatItHadAndHoldsUpNothing(t *testing.T) {
	first, _ := frontendtest.TLSSecret(t, "name: first")
	second, _ := frontendtest.TLSSecret(t, "name: second")
	w := newWorld(t, first, second, fetched("first"), host("secure.test", "/old", "first"))

	w.Apply(host("secure.test", "/new", "second"), host("newcomer.test", "/", "second"),
		host("plain.test", "/plain", ""), frontendtest.Slice("web", "web", "IPv4", "{port: 8080}", "{addresses: [10.0.0.1]}"))
	expectServed(w, []string{"/old", "default/first", "/plain", "10.0.0.1"}, []string{"/new", "default/second", "newcomer.test"})

	w.Apply(fetched("second"))
	expectServed(w, []string{"/new", "default/second", "newcomer.test"}, []string{"/old", "default/first"})
}

func TestAHostThatCannotBeEncodedAnswersWithAnError(t *testing.T) {
	w := newWorld(t, host("broken.test", "/[", ""), host("sound.test", "/sound", ""))
	expectServed(w, []string{"broken.test", "status: 500", "/sound"}, nil)
}
