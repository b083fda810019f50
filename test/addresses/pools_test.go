package addresses_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func testExample(t tenant) {
	t.namespace = "default"
	t.api.Kubectl(t, "", "apply", "-f", "../../examples/addresses.yaml")
	t.awaitOutput("services -l pennant.dev/owner-name=www", "{.items[*].spec.loadBalancerIP}", "192.0.2.10")
	t.awaitOutput("lb/www", "{.status.public-address} {.status.endpoints[*].dnsName}", "192.0.2.10 www.shop.example")
	t.awaitPrefix("public", "AddressesAvailable 1/10+0")
}

func testSmallPool(t tenant) {
	t.apply(t.prefix("small", "198.51.100.0/31"), t.prefix("small-too", "198.51.100.1-198.51.100.4"), t.group("small", ""), t.member("LoadBalancer", "a", ""))
	t.awaitMember("a", "198.51.100.0", "Accepted")
	t.apply(t.member("LoadBalancer", "b", "public-address: 198.51.100.1"), t.member("LoadBalancer", "c", ""), t.member("LoadBalancer", "d", "public-address: 198.51.100.1"))
	t.awaitMember("b", "198.51.100.1", "Accepted")
	t.awaitMember("c", "", "PoolExhausted")
	t.awaitMember("d", "", "AddressInUse")
	t.awaitPrefix("small", "PoolExhausted 2/2+0")
	t.awaitPrefix("small-too", "PoolOverlaps 1/4+0")

	t.kubectl("delete", "lb", "a", "d")
	t.awaitMember("c", "198.51.100.0", "Accepted")

	t.apply(t.prefix("small", "198.51.100.1/32"))
	t.awaitMember("c", "198.51.100.0", "AddressOutsidePool")
	t.awaitPrefix("small", "PoolExhausted 1/1+1")
	t.kubectl("delete", "-n", epicv1.Namespace, "sp", "small")
	t.awaitMember("c", "198.51.100.0", "PrefixNotFound")
	t.kubectl("delete", "lbsg", "g")
	t.awaitMember("c", "198.51.100.0", "GroupNotFound")

	t.apply(t.group("small-too", ""))
	t.awaitMember("c", "198.51.100.2", "Accepted")
	t.awaitOutput("services -l pennant.dev/owner-name=c", "{.items[*].spec.loadBalancerIP}", "198.51.100.2")
	t.awaitClaims(2)
}

// A restore gives members new UIDs, and writes their status after creating them.
func testRestore(t tenant) {
	t.apply(t.prefix("restored", "203.0.113.0/28"), t.member("LoadBalancer", "a", ""))
	lb := t.awaitMember("a", "", "GroupNotFound")
	check(t.T, t.api.Client.Status().Patch(t.Context(), lb, client.RawPatch(types.MergePatchType, []byte(`{"status": {"public-address": "203.0.113.9"}}`))))
	t.apply(t.group("restored", ""))
	t.awaitMember("a", "203.0.113.9", "Accepted")

	claim := t.awaitClaims(1)[0]
	check(t.T, t.api.Client.Patch(t.Context(), &claim, client.RawPatch(types.MergePatchType, []byte(`{"data": {"uid": "earlier"}}`))))
	testenv.Await(t, t.api, home, claim.Name, &corev1.ConfigMap{}, func(c *corev1.ConfigMap) error {
		return expect("the claim's UID", c.Data["uid"], string(lb.UID))
	})
	t.awaitMember("a", "203.0.113.9", "Accepted")
}

// awaitClaims returns the claims of the tenant's members, once there are so many.
func (t tenant) awaitClaims(count int) (claims []corev1.ConfigMap) {
	t.Helper()
	testkit.Eventually(t, func() error {
		var all corev1.ConfigMapList
		check(t.T, t.api.Client.List(t.Context(), &all, client.InNamespace(home)))
		claims = nil
		for _, claim := range all.Items {
			if claim.Data["namespace"] == t.namespace {
				claims = append(claims, claim)
			}
		}
		return expect("claims", len(claims), count)
	})
	return claims
}

// watchMembers misses no event: it resumes when the API server drops it, as that does in a burst.
func (t tenant) watchMembers() watch.Interface {
	var members epicv1.LoadBalancerList
	check(t.T, t.api.Client.List(t.Context(), &members, client.InNamespace(t.namespace)))
	ctx, cancel := context.WithTimeout(t.Context(), 4*time.Minute)
	t.Cleanup(cancel)
	events, err := watchtools.NewRetryWatcherWithContext(ctx, members.ResourceVersion, &cache.ListWatch{
		WatchFuncWithContext: func(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
			return t.api.Client.Watch(ctx, &epicv1.LoadBalancerList{}, &client.ListOptions{Namespace: t.namespace, Raw: &options})
		},
	})
	check(t.T, err)
	return events
}

// createAtOnce makes members concurrently, and follows every state of their
// status until each has an address. None may ever share or change one.
func (t tenant) createAtOnce(count int, onAddress func(soFar int)) (holders map[string]string) {
	events := t.watchMembers()
	defer events.Stop()
	var creating sync.WaitGroup
	defer creating.Wait()
	for i := range count {
		creating.Go(func() {
			name := metav1.ObjectMeta{Namespace: t.namespace, Name: fmt.Sprint("m", i), Labels: map[string]string{epicv1.GroupLabel: "g"}}
			if err := t.api.Client.Create(t.Context(), &epicv1.LoadBalancer{ObjectMeta: name}); err != nil {
				t.Error(err)
			}
		})
	}
	holders, shown := map[string]string{}, map[string]string{}
	for event := range events.ResultChan() {
		lb, ok := event.Object.(*epicv1.LoadBalancer)
		if !ok {
			t.Fatal(event.Object)
		}
		switch address := lb.Status.PublicAddress; {
		case address == shown[lb.Name]:
		case shown[lb.Name] != "":
			t.Fatalf("%s went from %s to %q", lb.Name, shown[lb.Name], address)
		case holders[address] != "":
			t.Fatalf("%s and %s share %s", holders[address], lb.Name, address)
		default:
			holders[address], shown[lb.Name] = lb.Name, address
			if onAddress(len(shown)); len(shown) == count {
				return holders
			}
		}
	}
	t.Fatalf("%d of %d members have an address", len(shown), count)
	return nil
}

// expectHeld checks that claims and status settle on these holders.
func (t tenant) expectHeld(holders map[string]string) {
	for _, claim := range t.awaitClaims(len(holders)) {
		check(t.T, expect(claim.Name, claim.Data["name"], holders[claim.Data["address"]]))
	}
	var members epicv1.LoadBalancerList
	check(t.T, t.api.Client.List(t.Context(), &members, client.InNamespace(t.namespace)))
	for _, lb := range members.Items {
		check(t.T, expect("the holder of "+lb.Status.PublicAddress, lb.Name, holders[lb.Status.PublicAddress]))
	}
}

func testLeaderChange(t tenant, leader *testenv.Replica) {
	t.apply(t.prefix("large", "10.1.0.0/24"), t.group("large", ""))
	t.expectHeld(t.createAtOnce(200, func(soFar int) {
		if soFar == 1 {
			leader.Kill()
			// This spares the wait for the lease to lapse.
			check(t.T, t.api.Client.Delete(t.Context(), &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: home, Name: "pennant"}}))
		}
	}))
	t.awaitPrefix("large", "AddressesAvailable 200/256+0")
	check(t.T, t.api.Client.DeleteAllOf(t.Context(), &epicv1.LoadBalancer{}, client.InNamespace(t.namespace)))
	t.awaitPrefix("large", "AddressesAvailable 0/256+0")
}

func testTwoLeaders(t tenant) {
	t.apply(t.prefix("contested", "10.2.0.0/24"), t.group("contested", ""))
	t.expectHeld(t.createAtOnce(30, func(int) {}))

	// One of the two has just been restarted.
	t.Run("earlier members", func(sub *testing.T) {
		tenant{sub, t.api, "default"}.awaitOutput("lb/www", "{.status.public-address}", "192.0.2.10")
	})
}
