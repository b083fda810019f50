package ipam

import (
	"context"
	"net/netip"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
)

// A claim that has been written counts as taken for this long, unless the
// watch shows it sooner. That only saves calls: the API server has the last word.
const watchLag = 10 * time.Second

// Order asks for a claim.
type Order struct {
	Holder fleet.Owner
	Pool   string
	// Address is the very one to hold. Without it, it is the lowest free one of From.
	Address netip.Addr
	From    Range
}

// Release asks for a claim to go, if its holder is gone.
type Release struct {
	Claim
	// Surplus says that it should go even if its holder is not.
	Surplus bool
}

// Demand is what a front end wants of a registry.
type Demand struct {
	Orders   *graph.Collection[fleet.ID, Order]
	Releases *graph.Collection[netip.Addr, Release]
	// Reserved addresses go only to an order that names them.
	Reserved *graph.Collection[netip.Addr, struct{}]
	// Shown returns the address in a holder's status, which is never released.
	Shown func(holder runtime.Object) string
}

// Registry is the claims of one installation.
type Registry struct {
	Claims *graph.Collection[netip.Addr, Claim]
	// InUse asks the API server whether anything that was made for a holder still has its address.
	InUse func(context.Context, client.Reader, fleet.ID, netip.Addr) (bool, error)

	namespace string
	orders    replica.Backlog[fleet.ID, Order]
	releases  replica.Backlog[netip.Addr, Release]
	shown     func(runtime.Object) string

	mu       sync.Mutex
	watched  map[netip.Addr]struct{}
	reserved map[netip.Addr]struct{}
	written  map[netip.Addr]time.Time
}

// NewRegistry reads the claims among the labelled ConfigMaps of a namespace.
func NewRegistry(namespace string, objects *graph.Collection[types.NamespacedName, *corev1.ConfigMap]) *Registry {
	claims := graph.FlatMap(objects, graph.Same, func(_ *graph.Reader, _ types.NamespacedName, object *corev1.ConfigMap) map[netip.Addr]Claim {
		if claim, ok := claimOf(object); ok {
			return map[netip.Addr]Claim{claim.Address: claim}
		}
		return nil
	})
	return &Registry{
		Claims: claims, namespace: namespace,
		watched: map[netip.Addr]struct{}{}, reserved: map[netip.Addr]struct{}{}, written: map[netip.Addr]time.Time{},
	}
}

// Meet has the leader work on a demand. Call it once.
func (g *Registry) Meet(demand Demand) {
	g.shown = demand.Shown
	graph.Watch(g.Claims, func(address netip.Addr, _ Claim, present bool) {
		g.mu.Lock()
		defer g.mu.Unlock()
		delete(g.written, address)
		if g.watched[address] = struct{}{}; !present {
			delete(g.watched, address)
		}
	})
	graph.Watch(demand.Reserved, func(address netip.Addr, _ struct{}, present bool) {
		g.mu.Lock()
		defer g.mu.Unlock()
		if g.reserved[address] = struct{}{}; !present {
			delete(g.reserved, address)
		}
	})
	graph.Watch(demand.Orders, g.orders.Update)
	graph.Watch(demand.Releases, g.releases.Update)
}

// pick returns the lowest address that looks free, and counts it as written. Its
// cost follows the addresses that are taken, not the size of the range.
func (g *Registry) pick(from Range) (address netip.Addr, found bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := time.Now()
	for address := range from.All {
		_, claimed := g.watched[address]
		_, reserved := g.reserved[address]
		if !claimed && !reserved && now.After(g.written[address]) {
			g.written[address] = now.Add(watchLag)
			return address, true
		}
	}
	return netip.Addr{}, false
}
