package source_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/pennant/pennant/deploy/crds"
	"github.com/pennant/pennant/internal/source"
)

func TestEveryKindFindsItsCRD(t *testing.T) {
	names := map[schema.GroupKind]string{
		{Group: "externaldns.k8s.io", Kind: "DNSEndpoint"}:         "dnsendpoints.externaldns.k8s.io",
		{Group: "gateway.networking.k8s.io", Kind: "Gateway"}:      "gateways.gateway.networking.k8s.io",
		{Group: "gateway.networking.k8s.io", Kind: "GatewayClass"}: "gatewayclasses.gateway.networking.k8s.io",
	}
	shipped, err := crds.List()
	if err != nil {
		t.Fatal(err)
	}
	for _, crd := range shipped {
		names[schema.GroupKind{Group: crd.Spec.Group, Kind: crd.Spec.Names.Kind}] = crd.Name
	}
	for kind, want := range names {
		if got := source.CRDName(kind); got != want {
			t.Errorf("%s: got %s, want %s", kind, got, want)
		}
	}
}
