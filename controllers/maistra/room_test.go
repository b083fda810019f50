package maistra_test

import (
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/snapshot"
)

func TestAMemberWithTooManyPortsLosesOnlyItsOwnService(t *testing.T) {
	var manifests []string
	for _, variants := range append(planeVariants(t, "east", "members: [shop, bank]"), memberVariants("shop", 1)...) {
		manifests = append(manifests, variants[0])
	}
	manifests = append(manifests, "{apiVersion: v1, kind: Namespace, metadata: {name: bank}}")
	w := frontendtest.New(t, withMeshes(), manifests...)

	// These alone pass the limit, for either kind of fleet.
	hoard := w.Parse("{apiVersion: v1, kind: Service, metadata: {namespace: bank, name: hoard}, spec: {clusterIP: None, ports: [{port: 1}]}}")[0].(*corev1.Service)
	for port := range int32(50_000) {
		hoard.Spec.Ports = append(hoard.Spec.Ports, corev1.ServicePort{Protocol: corev1.ProtocolTCP, Port: 2 + port})
	}
	w.Sources.Put(hoard)
	w.Apply("{apiVersion: v1, kind: Service, metadata: {namespace: shop, name: later}, spec: {clusterIP: 10.96.0.9, ports: [{port: 80}]}}")

	for _, fleet := range []string{"sidecar/shop/web", "grpcclient/shop/web"} {
		var clusters []string
		for cluster := range w.Cache.Snapshot(fleet).All(snapshot.Cluster) {
			if name := cluster.Ref().Name; strings.Contains(name, "/") {
				clusters = append(clusters, name)
			}
		}
		if want := []string{"shop/later/80", "shop/web/80"}; !slices.Equal(clusters, want) {
			t.Errorf("%s has the clusters %.100v, want %v", fleet, clusters, want)
		}
	}
}
