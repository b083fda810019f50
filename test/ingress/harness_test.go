//go:build linux

package ingress_test

import (
	"strings"

	"github.com/pennant/pennant/test/edgetest"
)

type tenant struct{ *edgetest.Tenant }

type outcomes = edgetest.Outcomes

func (x *tenant) neighbour(name string) *tenant { return &tenant{x.Neighbour(name)} }

// expectEvent waits for a warning on an Ingress, which must hold some texts.
func (x *tenant) expectEvent(ingress, reason string, texts ...string) {
	x.Helper()
	message := x.API.AwaitEvent(x, x.Namespace, "Ingress", ingress, reason)
	for _, text := range texts {
		if !strings.Contains(message, text) {
			x.Errorf("the %s Event of %s lacks %q: %s", reason, ingress, text, message)
		}
	}
}
