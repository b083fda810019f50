package limits_test

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	networkingv1 "k8s.io/api/networking/v1"

	"github.com/pennant/pennant/controllers/contour"
	"github.com/pennant/pennant/controllers/epic"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// copyOf gives an object another name, for less than parsing it again.
func copyOf(object source.Object, name string) source.Object {
	object = object.DeepCopyObject().(source.Object)
	object.SetName(name)
	return object
}

func TestABackendIsPublishedWhileAnotherTenantsTemplatesRender(t *testing.T) {
	const copies = 300 // of each member, which take minutes in all
	parse := frontendtest.New(t, epic.FrontEnd()).Parse
	ctx, stop := context.WithCancel(t.Context())
	defer stop()

	// The callbacks run in the passes, so they see events in their true order.
	var pipeline *frontend.Pipeline
	cache, moved, refused := xds.NewCache(), parse(backend("quiet", "web", "10.0.0.2"))[0], map[string]bool{}
	var before snapshot.Hash
	pipeline = frontend.NewPipeline([]frontend.FrontEnd{epic.FrontEnd()}, frontend.Options{
		Cache: cache, Log: slog.New(slog.DiscardHandler),
		OnVerdict: func(object source.Object, verdict frontend.Verdict) {
			if !strings.HasPrefix(object.GetName(), "steps-") || len(verdict.Faults) == 0 {
				return
			}
			if len(refused) == 0 { // Rendering is under way.
				before = cache.Snapshot(neighbourFleet).Version(snapshot.Endpoint)
				pipeline.Sources.Put(moved)
			}
			refused[object.GetName()] = true
		},
		OnFleet: func(id fleet.ID, _ bool) {
			if id.String() == neighbourFleet && len(refused) > 0 {
				stop()
			}
		},
	})
	for _, object := range parse(neighbour...) {
		pipeline.Sources.Put(object)
	}
	if err := pipeline.Graph.Settle(ctx); err != nil {
		t.Fatal(err)
	}

	for _, o := range overreaches {
		objects := parse(group("hostile", o.name, template("listener", o.text)), member("LoadBalancer", "hostile", o.name, o.name, onePort))
		pipeline.Sources.Put(objects[0])
		for i := range copies {
			pipeline.Sources.Put(copyOf(objects[1], fmt.Sprint(o.name, "-", i)))
		}
	}
	_ = pipeline.Graph.Settle(ctx) // until the backend is published, or else until all is rendered
	if after := cache.Snapshot(neighbourFleet).Version(snapshot.Endpoint); after == before || len(refused) == 0 || len(refused) > copies/2 {
		t.Errorf("the endpoints went from %v to %v, after %d of %d endless loops were refused", before, after, len(refused), copies)
	}
}

func TestATenantThatFillsAContourLosesOnlyItsOwnNewest(t *testing.T) {
	const edge = "contour/default/edge"
	w := frontendtest.New(t, contour.FrontEnd(), edgeContour, service("hostile"), service("default"), ingress("hostile", "a-first", "first.test", 0))
	greedy := w.Parse(ingress("hostile", "greedy", "greedy.test", 1))[0].(*networkingv1.Ingress)
	for i := range stated(t)["Resources of a fleet"][0] {
		greedy.Spec.TLS[0].Hosts = append(greedy.Spec.TLS[0].Hosts, fmt.Sprint("h", i))
	}
	w.Sources.Put(greedy)
	w.Settle()
	w.ExpectFault("Ingress/greedy", "ResourceLimitExceeded", "Contour default/edge", "limit of 150000 resources")
	w.ExpectFault("Ingress/a-first", "")

	w.Apply(ingress("default", "z-later", "later.test", 0), frontendtest.Slice("web", "web", "IPv4", "{port: 80}", "{addresses: [10.0.0.1]}"))
	w.ExpectFault("Ingress/z-later", "")
	w.ExpectBackends(edge, map[string]string{"hostile/web/80": "", "default/web/80": "10.0.0.1:80"})
	if printed := w.Printed(edge); !strings.Contains(printed, "greedy.test") || strings.Count(printed, "status: 503") != 1 {
		t.Errorf("the refused Ingress alone should answer 503:\n%s", printed)
	}

	w.Apply(ingress("hostile", "greedy", "greedy.test", 0))
	if w.ExpectFault("Ingress/greedy", ""); strings.Contains(w.Printed(edge), "status: 503") {
		t.Errorf("it fits, and is still refused:\n%s", w.Printed(edge))
	}
}
