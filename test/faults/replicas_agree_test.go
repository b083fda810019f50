//go:build e2e

package faults_test

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

const (
	plainGroupManifest = `
apiVersion: epic.acnodal.io/v1
kind: LBServiceGroup
metadata: {name: %s}`

	proxyManifest = `
apiVersion: epic.acnodal.io/v1
kind: GWProxy
metadata: {name: %s, labels: {epic.acnodal.io/owning-lbservicegroup: %s}}
spec: {gateway: {listeners: [%s]}, %s}`
	httpListener = "{name: http, protocol: HTTP, port: 80}"

	contourManifest = `
apiVersion: operator.projectcontour.io/v1alpha1
kind: Contour
metadata: {name: %[1]s}
spec: {namespace: {name: %[1]s}, %[2]s}`

	serviceManifest = `
apiVersion: v1
kind: Service
metadata: {name: app}
spec: {ports: [{name: http, port: 80}]}`

	ingressManifest = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: %[1]s}
spec:
  tls: [{hosts: [%[1]s.test], secretName: app}]
  rules: [{host: %[1]s.test, http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: app, port: {number: 80}}}}]}}]`

	routeManifest = `
apiVersion: epic.acnodal.io/v1
kind: GWRoute
metadata: {name: %[1]s}
spec: {http: {parentRefs: [%[2]s], hostnames: [%[1]s.test], rules: [{backendRefs: [{name: %[1]s}]}]}}`

	// Its maps would be encoded in any order, if that were left to chance.
	rareTypesManifest = `
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata: {name: rare}
spec:
  nodeID: rare
  resources:
  - {type: runtime, value: {name: runtime, layer: {a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7, h: 8, i: 9}}}
  - {type: scopedRoute, value: {name: blue, route_configuration_name: blue, key: {fragments: [{string_key: blue}]}}}
  - {type: route, value: {name: blue}}
  - type: extensionConfig
    value:
      name: script
      typed_config:
        "@type": type.googleapis.com/envoy.extensions.filters.http.lua.v3.Lua
        source_codes: {a: {inline_string: a}, b: {inline_string: b}, c: {inline_string: c}, d: {inline_string: d}}`
)

// The leader arrives at its snapshots by many edits, and the follower builds them at once.
func TestReplicasServeTheSameBytesAndVersionsOfEveryType(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t)
	w.replicas[0].Start()
	w.awaitLeader(w.replicas[0])
	must(t, errors.Join(w.apply(rareTypesManifest), w.apply(serviceManifest), w.apply(contourManifest, "site", ""),
		w.apply(plainGroupManifest, "plain"), w.apply(proxyManifest, "gw", "plain", httpListener, "")))
	var fleets []*tls.Config
	for _, secret := range [][2]string{
		{namespace, "web-envoy"}, {namespace, "gw-gwproxy"}, {namespace, "gateway-envoyconfig"}, {namespace, "rare-envoyconfig"}, {"site", "envoycert"},
	} {
		fleets = append(fleets, testenv.ClientTLS(t, w.AwaitSecret(t, secret[0], secret[1]), pki.ServerName))
	}
	for i, host := range []string{"m", "z", "a", "q", "c"} {
		must(t, errors.Join(w.tryEdit(i), w.apply(ingressManifest, host), w.apply(routeManifest, host, "{name: gw}")))
	}
	w.replicas[1].Start()

	testkit.Eventually(t, func() error {
		unseen := snapshot.Types()
		for _, credentials := range fleets {
			seen, err := w.compareReplicas(credentials)
			if err != nil {
				return fmt.Errorf("%s: %w", credentials.Certificates[0].Leaf.URIs[0].Path, err)
			}
			unseen = slices.DeleteFunc(unseen, func(t snapshot.Type) bool { return slices.Contains(seen, t) })
		}
		if len(unseen) > 0 {
			return fmt.Errorf("no fleet has a resource of the types %v", unseen)
		}
		return nil
	})
}

// compareReplicas asks both for all that a fleet has, and returns the types of which it has something.
func (w *world) compareReplicas(credentials *tls.Config) (seen []snapshot.Type, err error) {
	names := map[snapshot.Type][]string{snapshot.Runtime: {"runtime"}, snapshot.ExtensionConfig: {"script"}}
	wildcards := []snapshot.Type{snapshot.Listener, snapshot.Cluster, snapshot.ScopedRoute}
	for _, kind := range append(wildcards, snapshot.ExtensionConfig, snapshot.Runtime, snapshot.Route, snapshot.Endpoint, snapshot.Secret) {
		if len(names[kind]) == 0 && !slices.Contains(wildcards, kind) {
			continue
		}
		state, delta, err := w.fetch(w.replicas[0], credentials, kind, names[kind])
		otherState, otherDelta, otherErr := w.fetch(w.replicas[1], credentials, kind, names[kind])
		if err != nil || otherErr != nil {
			return nil, fmt.Errorf("%v: %w", kind, errors.Join(err, otherErr))
		}
		// Equal compares what an Any holds as bytes.
		if !proto.Equal(state, otherState) || !proto.Equal(delta, otherDelta) {
			return nil, fmt.Errorf("the leader serves\n%v\n%v\nand the follower\n%v\n%v", state, delta, otherState, otherDelta)
		}
		resources, err := (&xdstest.Response{Type: kind, Resources: state.GetResources()}).Decode()
		if err != nil {
			return nil, err
		}
		if len(resources) > 0 && state.GetVersionInfo() != "" && len(delta.GetResources()) > 0 && delta.GetResources()[0].GetVersion() != "" {
			seen = append(seen, kind)
		}
		for _, resource := range resources {
			for _, ref := range resource.References() {
				names[ref.Type] = append(names[ref.Type], ref.Name)
			}
		}
	}
	return seen, nil
}

// fetch returns a replica's first response in each variant, less the nonce.
func (w *world) fetch(r *testenv.Replica, credentials *tls.Config, kind snapshot.Type, names []string) (
	*discoveryv3.DiscoveryResponse, *discoveryv3.DeltaDiscoveryResponse, error,
) {
	conn, err := xdstest.Dial(r.XDS, credentials)
	must(w.t, err)
	defer func() { _ = conn.Close() }()
	ctx, cancel := context.WithTimeout(w.t.Context(), 30*time.Second)
	defer cancel()
	ads, node := discoveryv3.NewAggregatedDiscoveryServiceClient(conn), &corev3.Node{Id: "reader"}
	states, stateErr := ads.StreamAggregatedResources(ctx)
	deltas, deltaErr := ads.DeltaAggregatedResources(ctx)
	if err := errors.Join(stateErr, deltaErr); err != nil {
		return nil, nil, err
	}
	// A failure has its reason in what is received.
	_ = states.Send(&discoveryv3.DiscoveryRequest{Node: node, TypeUrl: kind.URL(), ResourceNames: names})
	_ = deltas.Send(&discoveryv3.DeltaDiscoveryRequest{Node: node, TypeUrl: kind.URL(), ResourceNamesSubscribe: names})
	state, stateErr := states.Recv()
	delta, deltaErr := deltas.Recv()
	if err := errors.Join(stateErr, deltaErr); err != nil {
		return nil, nil, err
	}
	state.Nonce, delta.Nonce = "", ""
	return state, delta, nil
}
