// Package frontendtest runs a front end on manifests that a test hands it, with no cluster.
package frontendtest

import (
	"fmt"
	"log/slog"
	"net"
	"reflect"
	"slices"
	"strings"
	"testing"

	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	"github.com/google/go-cmp/cmp"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/manifest"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// World is one front end and its objects. Those that name no namespace are in "default".
type World struct {
	*frontend.Pipeline
	T        *testing.T
	Cache    *xds.Cache
	Verdicts map[string]frontend.Verdict // by Kind/name

	frontEnd frontend.FrontEnd
	fleets   map[fleet.ID]bool
	// everyVerdict tells namesakes in different namespaces apart.
	everyVerdict map[string]frontend.Verdict
}

// New returns a world that has settled on some manifests.
func New(t *testing.T, frontEnd frontend.FrontEnd, manifests ...string) *World {
	t.Helper()
	w := &World{
		T: t, Cache: xds.NewCache(), Verdicts: map[string]frontend.Verdict{},
		frontEnd: frontEnd, fleets: map[fleet.ID]bool{}, everyVerdict: map[string]frontend.Verdict{},
	}
	w.Pipeline = frontend.NewPipeline([]frontend.FrontEnd{frontEnd}, frontend.Options{
		Cache: w.Cache, Log: slog.New(slog.DiscardHandler),
		OnFleet: func(id fleet.ID, exists bool) { w.fleets[id] = exists },
		OnVerdict: func(object source.Object, verdict frontend.Verdict) {
			w.Verdicts[label(object)], w.everyVerdict[fullLabel(object)] = verdict, verdict
		},
	})
	w.Apply(manifests...)
	return w
}

func label(object source.Object) string {
	return reflect.TypeOf(object).Elem().Name() + "/" + object.GetName()
}

func fullLabel(object source.Object) string { return label(object) + " in " + object.GetNamespace() }

// Parse returns the objects of some manifests, with their defaults.
func (w *World) Parse(manifests ...string) (objects []source.Object) {
	w.T.Helper()
	if len(manifests) == 0 {
		return nil
	}
	scheme, err := frontend.NewScheme([]frontend.FrontEnd{w.frontEnd})
	if err != nil {
		w.T.Fatal(err)
	}
	read, faults := manifest.Read(scheme, []string{"-"}, strings.NewReader(strings.Join(manifests, "\n---\n")), "default")
	if len(faults) > 0 {
		w.T.Fatal(faults)
	}
	for _, o := range read {
		objects = append(objects, o.Object)
	}
	return objects
}

// Apply creates or replaces objects, and settles.
func (w *World) Apply(manifests ...string) {
	w.T.Helper()
	for _, object := range w.Parse(manifests...) {
		w.Sources.Put(object)
	}
	w.Settle()
}

// Remove deletes objects, and settles.
func (w *World) Remove(manifests ...string) {
	w.T.Helper()
	for _, object := range w.Parse(manifests...) {
		w.Sources.Remove(object)
	}
	w.Settle()
}

// Settle runs the graph until no work is left.
func (w *World) Settle() {
	w.T.Helper()
	if err := w.Graph.Settle(w.T.Context()); err != nil {
		w.T.Fatal(err)
	}
}

// Printed returns a fleet's snapshot as pennant render prints it.
func (w *World) Printed(fleet string) string {
	w.T.Helper()
	var text strings.Builder
	if err := envoy.Print(&text, fleet, w.Cache.Snapshot(fleet)); err != nil {
		w.T.Fatal(err)
	}
	return text.String()
}

// ExpectBackends compares all of a fleet's assignments, each as its addresses joined by spaces.
func (w *World) ExpectBackends(fleet string, want map[string]string) {
	w.T.Helper()
	got := map[string]string{}
	for resource := range w.Cache.Snapshot(fleet).All(snapshot.Endpoint) {
		message, err := resource.Message()
		if err != nil {
			w.T.Fatal(err)
		}
		var addresses []string
		for _, group := range message.(*endpointv3.ClusterLoadAssignment).GetEndpoints() {
			for _, e := range group.GetLbEndpoints() {
				socket := e.GetEndpoint().GetAddress().GetSocketAddress()
				addresses = append(addresses, net.JoinHostPort(socket.GetAddress(), fmt.Sprint(socket.GetPortValue())))
			}
		}
		got[resource.Ref().Name] = strings.Join(addresses, " ")
	}
	if diff := cmp.Diff(want, got); diff != "" {
		w.T.Fatalf("backends of %s (-want +got)\n%s\nverdicts: %v", fleet, diff, w.Verdicts)
	}
}

// ExpectFault checks the worst fault of an object. An empty reason is none.
func (w *World) ExpectFault(object, reason string, inMessage ...string) {
	w.T.Helper()
	verdict, reported := w.Verdicts[object]
	fault := status.Worst(verdict.Faults...)
	lacks := func(text string) bool { return !strings.Contains(fault.Message, text) }
	if !reported || fault.Reason != reason || slices.ContainsFunc(inMessage, lacks) {
		w.T.Fatalf("%s: got %+v (reported: %v), want reason %q with %q", object, verdict.Faults, reported, reason, inMessage)
	}
}
