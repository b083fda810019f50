package bench_test

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
)

// BenchmarkRejection gives a large EnvoyConfig a cluster that only Envoy refuses,
// just after a write of its status, and waits for Envoy's words in status and in
// an Event. The clock starts when the edit is stored, which is before the rejection.
func BenchmarkRejection(b *testing.B) {
	kib := 700
	if testing.Short() {
		kib = 7
	}
	b.Run(fmt.Sprintf("kib=%d/server=pennant", kib), func(b *testing.B) {
		api := testenv.Cluster(b)
		pennant := api.StartReplica(b, "--front-ends", "marin3r")
		for b.Loop() {
			b.StopTimer()
			name := metav1.ObjectMeta{Namespace: api.Namespace(b), Name: "large"}
			await := func(what string, holds func(*marin3rv1alpha1.EnvoyConfigStatus) bool) {
				testenv.Await(b, api, name.Namespace, name.Name, &marin3rv1alpha1.EnvoyConfig{}, func(ec *marin3rv1alpha1.EnvoyConfig) error {
					if !holds(&ec.Status) {
						return fmt.Errorf("status lacks %s: %+v", what, ec.Status)
					}
					return nil
				})
			}
			must(b, api.Client.Create(b.Context(), paddedConfig(name, kib, "192.0.2.1")))
			proxy := api.FleetEnvoy(b, "envoyconfig/"+name.Namespace+"/"+name.Name, pennant.XDS)
			await("an accepted revision", func(s *marin3rv1alpha1.EnvoyConfigStatus) bool { return s.AcceptedRevision != "" })
			const badHost = "not-an-address"
			must(b, api.Client.Patch(b.Context(), paddedConfig(name, kib, badHost), client.Merge))

			b.StartTimer()
			event := api.AwaitEvent(b, name.Namespace, "EnvoyConfig", name.Name, "Rejected")
			await("a taint", func(s *marin3rv1alpha1.EnvoyConfigStatus) bool {
				return len(s.Taints) > 0 && strings.Contains(s.Taints[0].Message, badHost)
			})
			b.StopTimer()

			if !strings.Contains(event, badHost) {
				b.Fatalf("the Event says %q", event)
			}
			proxy.Kill()
			b.StartTimer()
		}
	})
}

// paddedConfig has a static cluster, which nothing dials, and a runtime of the given size.
func paddedConfig(name metav1.ObjectMeta, kib int, host string) *marin3rv1alpha1.EnvoyConfig {
	return &marin3rv1alpha1.EnvoyConfig{ObjectMeta: name, Spec: marin3rv1alpha1.EnvoyConfigSpec{NodeID: "node", EnvoyResources: &marin3rv1alpha1.EnvoyResources{
		Runtimes: []marin3rv1alpha1.EnvoyResource{{Value: "{name: runtime, layer: {padding: " + strings.Repeat("x", kib<<10) + "}}"}},
		Clusters: []marin3rv1alpha1.EnvoyResource{{Value: `{name: web, type: STATIC, load_assignment: {cluster_name: web, endpoints: [{lb_endpoints: [
  {endpoint: {address: {socket_address: {address: ` + host + `, port_value: 80}}}}]}]}}`}},
	}}}
}
