package source_test

import (
	"fmt"
	"log/slog"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/features"
	featurestesting "k8s.io/client-go/features/testing"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/test/testenv"
)

const wholeSlice = `
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: %s, labels: {kubernetes.io/service-name: web}, annotations: {note: text}}
addressType: IPv4
endpoints:
- {addresses: [10.0.0.1], nodeName: node, targetRef: {kind: Pod, name: web}, conditions: {ready: false, terminating: true}}
`

func TestObjectsAreTrimmedHoweverTheyArrive(t *testing.T) {
	api := testenv.Cluster(t)
	for _, streamed := range []bool{false, true} {
		t.Run(fmt.Sprint("streamed=", streamed), func(t *testing.T) {
			featurestesting.SetFeatureDuringTest(t, features.WatchListClient, streamed)
			namespace := api.Namespace(t)
			create := func(name string) { api.Kubectl(t, fmt.Sprintf(wholeSlice, name), "apply", "-n", namespace, "-f", "-") }
			create("listed")

			g, arrived := graph.New(), make(chan *discoveryv1.EndpointSlice, 2)
			set := source.NewSet(g, api.Client)
			graph.Watch(source.Objects(set, &discoveryv1.EndpointSlice{}, source.Filter{}), func(name types.NamespacedName, s *discoveryv1.EndpointSlice, _ bool) {
				if name.Namespace == namespace {
					arrived <- s
				}
			})
			var running sync.WaitGroup
			t.Cleanup(running.Wait)
			running.Go(func() { g.Run(t.Context()) })
			running.Go(func() {
				if err := set.Watch(t.Context(), slog.New(slog.DiscardHandler), func() {}); err != nil {
					t.Error(err)
				}
			})
			check := func() {
				s := <-arrived
				want := []discoveryv1.Endpoint{{Addresses: []string{"10.0.0.1"}, Conditions: discoveryv1.EndpointConditions{Ready: new(false), Terminating: new(true)}}}
				if diff := cmp.Diff(want, s.Endpoints); diff != "" || s.Annotations != nil || s.ManagedFields != nil || len(s.Labels) != 1 {
					t.Errorf("%s has the metadata %+v, and in its endpoints:\n%s", s.Name, s.ObjectMeta, diff)
				}
			}
			check()
			create("watched")
			check()
		})
	}
}

func TestAnHTTPProxyLosesItsLabelsAndKeepsItsClass(t *testing.T) {
	const class = "projectcontour.io/ingress.class"
	proxy := &contourv1.HTTPProxy{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"app": "web"}, Annotations: map[string]string{class: "internal"}}}
	source.NewSet(graph.New(), nil).Put(proxy)
	if proxy.Labels != nil || proxy.Annotations[class] != "internal" {
		t.Errorf("it has the metadata %+v", proxy.ObjectMeta)
	}
}
