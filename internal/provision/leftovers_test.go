package provision_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pennant/pennant/internal/provision"
)

func TestObjectsOutlastAWatchThatHasNotShownTheirOwner(t *testing.T) {
	for _, sited := range []bool{false, true} {
		t.Run(fmt.Sprint("sited=", sited), func(t *testing.T) {
			w := newWorld(t)
			wish := provision.Fleet{Owner: w.owner, Workload: workload(2)}
			if w.sited = sited; sited {
				wish.Site = &provision.Site{Namespace: w.owner.Namespace, Envoys: "web-envoy", EnvoySecret: "web-envoy", Relays: "relay", RelaySecret: "relay"}
			}
			w.wishes[w.owner.ID()] = wish
			w.publish()
			w.await("RollingOut", "")

			w.stop()
			delete(w.wishes, w.owner.ID())
			w.publish()
			if calls := w.settle(); slices.ContainsFunc(calls, func(call string) bool { return strings.HasPrefix(call, "DELETE") }) {
				t.Fatalf("the calls were %v", calls)
			}
			w.awaitObjects("web-envoy", everything...)
			w.kubectl("delete", "loadbalancer", "web")
			w.awaitObjects("web-envoy")
		})
	}
}
