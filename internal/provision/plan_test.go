package provision

import (
	"testing"

	"github.com/pennant/pennant/internal/fleet"
)

func BenchmarkPlan(b *testing.B) {
	web := Fleet{
		Owner:    fleet.Owner{Kind: "LoadBalancer", Namespace: "shop", Name: "web"},
		Workload: &Workload{Replicas: 2, Ports: []Port{{Number: 80}}},
	}
	for _, name := range []string{"own bootstrap", "shared bootstrap"} {
		b.Run(name, func(b *testing.B) {
			known := bootstraps{}
			for b.Loop() {
				if name == "own bootstrap" {
					clear(known)
				}
				if p := newPlan(web, Options{XDSAddress: "pennant:18000"}, DefaultEnvoyImage, known); p.invalid != nil {
					b.Fatal(p.invalid)
				}
			}
		})
	}
}
