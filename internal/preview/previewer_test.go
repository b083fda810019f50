package preview_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/controllers/marin3r"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/preview"
)

const fleetID = "envoyconfig/default/gateway"

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func config(resources ...string) string {
	return fmt.Sprintf(`{apiVersion: marin3r.3scale.net/v1alpha1, kind: EnvoyConfig, metadata: {name: gateway}, spec: {nodeID: gateway, resources: [%s]}}`,
		strings.Join(resources, ", "))
}

func cluster(name, fields string) string {
	return fmt.Sprintf(`{type: cluster, value: {name: %q, %s}}`, name, fields)
}

// running returns the previewer of a graph that has had some manifests in turn, and then runs.
func running(t *testing.T, manifests ...string) (*preview.Previewer, *frontendtest.World) {
	frontEnds := []frontend.FrontEnd{marin3r.FrontEnd()}
	w := frontendtest.New(t, frontEnds[0])
	for _, manifest := range manifests {
		w.Apply(manifest)
	}
	scheme, err := frontend.NewScheme(frontEnds)
	if err != nil {
		t.Fatal(err)
	}
	var graph sync.WaitGroup
	graph.Go(func() { w.Graph.Run(t.Context()) })
	t.Cleanup(graph.Wait)
	return preview.New(frontEnds, scheme, frontend.Options{Cache: w.Cache, Log: slog.New(slog.DiscardHandler)}, w.Sources), w
}

func request(t *testing.T, current, merged string) preview.Request {
	t.Helper()
	encode := func(manifest string) []byte {
		if manifest == "" {
			return nil
		}
		text, err := yaml.YAMLToJSON([]byte(manifest))
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	return preview.Request{Objects: []preview.Proposal{{Current: encode(current), Merged: encode(merged)}}}
}

func printed(t *testing.T, p *preview.Previewer, r preview.Request) string {
	t.Helper()
	result, err := p.Preview(t.Context(), r)
	var text strings.Builder
	if err = errors.Join(err, preview.Print(&text, result.Fleets)); err != nil {
		t.Error(err)
	}
	return text.String()
}

func expect(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestPreviewsLeaveTheReplicaAndEachOtherAlone(t *testing.T) {
	p, w := running(t, config(cluster("web", "connect_timeout: 1s")))
	served := w.Cache.Snapshot(fleetID)
	var previews sync.WaitGroup
	for seconds := 2; seconds < 6; seconds++ {
		r := request(t, "", config(cluster("web", fmt.Sprintf("connect_timeout: %ds", seconds))))
		previews.Go(func() {
			expect(t, printed(t, p, r), fmt.Sprintf("-connect_timeout: 1s\n+connect_timeout: %ds\n", seconds))
		})
	}
	previews.Wait()
	if w.Cache.Snapshot(fleetID) != served {
		t.Error("the replica serves another snapshot")
	}
}

func TestALaggingReplicaShowsNoDifference(t *testing.T) {
	p, _ := running(t, config(cluster("web", "connect_timeout: 1s")))
	applied := config(cluster("web", "connect_timeout: 2s"))
	if text := printed(t, p, request(t, applied, applied)); text != "" {
		t.Errorf("got:\n%s", text)
	}
}

func TestAFleetOnHoldIsComparedByWhatItIsServed(t *testing.T) {
	p, _ := running(t, config(cluster("web", "connect_timeout: 1s")), config(cluster("web", "no_such_field: 1")))
	expect(t, printed(t, p, request(t, "", config(cluster("web", "connect_timeout: 2s")))), "-connect_timeout: 1s\n+connect_timeout: 2s\n")

	result, err := p.Preview(t.Context(), request(t, "", config(cluster("web", "no_such_field: 1"))))
	if err != nil || len(result.Fleets) > 0 || len(result.Proposed[0].Faults) > 0 {
		t.Fatalf("the same spec gives %+v and %v, want no change and no new fault", result, err)
	}
	expect(t, fmt.Sprint(result.Proposed[0].Warnings), "no_such_field", "as it is now")
}

func TestSensitiveValuesAreNotShown(t *testing.T) {
	withPassword := func(password string) string {
		return config(cluster("web", fmt.Sprintf(`transport_socket: {name: tls, typed_config: {
			"@type": type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.UpstreamTlsContext,
			common_tls_context: {tls_certificates: [{certificate_chain: {filename: /c}, private_key: {filename: /k}, password: {inline_string: %s}}]}}}`, password)))
	}
	p, _ := running(t, withPassword("swordfish1"))
	text := printed(t, p, request(t, "", withPassword("swordfish2")))
	expect(t, text, "# cluster/web: changed", "# the difference is in a redacted value")
	if text += printed(t, p, request(t, "", config())); strings.Contains(text, "swordfish") {
		t.Errorf("a password is in:\n%s", text)
	}
}

func TestANameCannotForgeALine(t *testing.T) {
	var text strings.Builder
	err := preview.Print(&text, []preview.Fleet{{ID: fleetID, Changes: []preview.Change{{Name: "cluster/a\nforged\x1b[2J", After: []byte(`{"a": 1}`)}}}})
	if err != nil || strings.Contains(text.String(), "\nforged") || strings.Contains(text.String(), "\x1b") {
		t.Errorf("got %q and %v", text.String(), err)
	}
}

func TestBadRequests(t *testing.T) {
	p, _ := running(t)
	for merged, want := range map[string]string{
		"":                                    "holds 0 objects",
		"[1]":                                 "not a Kubernetes object",
		config("{type: nonsense, value: {}}"): "EnvoyConfig default/gateway: spec.resources[0].type",
	} {
		_, err := p.Preview(t.Context(), request(t, "", merged))
		expect(t, fmt.Sprint(err), want)
	}
	result, err := p.Preview(t.Context(), request(t, "", "{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: web}}"))
	expect(t, fmt.Sprint(result, err), "does not watch this kind")
}

func TestAPreviewEndsWithItsRequest(t *testing.T) {
	frontEnds := []frontend.FrontEnd{marin3r.FrontEnd()}
	stalled := frontendtest.New(t, frontEnds[0]) // its graph never runs again
	p := preview.New(frontEnds, nil, frontend.Options{}, stalled.Sources)
	ctx, cancel := context.WithCancel(t.Context())
	errs := make(chan error)
	for range 2 { // one waits for the graph, and the other for its turn
		go func() {
			_, err := p.Preview(ctx, preview.Request{})
			errs <- err
		}()
	}
	cancel()
	for range 2 {
		if err := <-errs; !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}
