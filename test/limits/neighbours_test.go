package limits_test

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"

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

func TestAnIngressThatIsTooLargeAnswers503(t *testing.T) {
	limit := stated(t)["Resources of an Ingress"][0]
	w := frontendtest.New(t, contour.FrontEnd(), edgeContour, service("default"),
		ingress("default", "small", "small.test", 0), ingress("default", "large", "large.test", limit-2))
	w.ExpectFault("Ingress/large", "ResourceLimitExceeded", "needs 10001 resources", "limit of 10000")
	w.ExpectFault("Ingress/small", "")
	expectUnavailable(t, w, 1)
}

func expectUnavailable(t *testing.T, w *frontendtest.World, want int) {
	t.Helper()
	if got := strings.Count(w.Printed(edgeFleet), "status: 503"); got != want {
		t.Errorf("%d paths answer 503, want %d", got, want)
	}
}
