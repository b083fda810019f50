package ipam

import (
	"context"
	"fmt"
	"net/netip"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/replica"
)

const (
	releaseWorkers = 4
	// An order or a release stands until the watch shows it done, and is tried again meanwhile.
	recheck = 2 * time.Second
)

// Allocate is the [replica.Writer] that makes claims. It has one worker, so
// that holders do not compete for the lowest address.
func (g *Registry) Allocate(ctx context.Context, term replica.Term) {
	tried := map[fleet.ID]netip.Addr{}
	g.orders.Work(ctx, term.Log, 1, func(ctx context.Context, id fleet.ID, order Order, present bool) (time.Duration, error) {
		if !present {
			delete(tried, id)
			return 0, nil
		}
		if order.Address.IsValid() {
			_, err := g.claim(ctx, term.Client, order, order.Address)
			return recheck, err
		}
		// The last attempt may have been stored, whatever came back.
		address, found := tried[id], true
		if !order.From.Contains(address) {
			address, found = g.pick(order.From)
		}
		for ; found; address, found = g.pick(order.From) {
			tried[id] = address
			if held, err := g.claim(ctx, term.Client, order, address); held || err != nil {
				return recheck, err
			}
		}
		delete(tried, id)
		return recheck, nil
	})
}

// claim makes an address the holder's, unless it is another's.
func (g *Registry) claim(ctx context.Context, c client.Client, order Order, address netip.Addr) (held bool, err error) {
	wanted := Claim{Address: address, Holder: order.Holder, Pool: order.Pool}
	object := wanted.Object(g.namespace)
	if err := c.Create(ctx, object); !apierrors.IsAlreadyExists(err) {
		return err == nil, err
	}
	stored := &corev1.ConfigMap{}
	if err := c.Get(ctx, client.ObjectKeyFromObject(object), stored); err != nil {
		return false, err
	}
	claim, ok := claimOf(stored)
	if !ok || claim.Holder.ID() != order.Holder.ID() {
		return false, nil
	}
	if _, labelled := stored.Labels[ClaimLabel]; labelled && claim.Holder == order.Holder && claim.Pool == order.Pool {
		return true, nil
	}
	// The claim passes to the object that has its holder's name now. The write
	// makes a late release of the earlier one's claim fail.
	holder, err := read(ctx, c, order.Holder)
	if err != nil || holder == nil || holder.GetUID() != order.Holder.UID {
		return false, err
	}
	passed := stored.DeepCopy()
	passed.Labels, passed.Data = object.Labels, object.Data
	return true, c.Patch(ctx, passed, client.MergeFromWithOptions(stored, client.MergeFromWithOptimisticLock{}))
}

// Free is the [replica.Writer] that deletes claims. A watch that lags shows a
// claim before its holder, so only the API server can say that one is gone.
func (g *Registry) Free(ctx context.Context, term replica.Term) {
	g.releases.Work(ctx, term.Log, releaseWorkers, func(ctx context.Context, address netip.Addr, release Release, present bool) (time.Duration, error) {
		if !present {
			return 0, nil
		}
		holder, err := read(ctx, term.Client, release.Holder)
		if err != nil {
			return 0, err
		}
		if holder != nil {
			if shown, _ := ParseAddress(g.shown(holder)); shown == address || !release.Surplus {
				return recheck, nil
			}
			// What is surplus depends on specs, of which a deposed leader has an old view.
			if err := term.Confirm(ctx); err != nil {
				return 0, err
			}
		}
		if inUse, err := g.InUse(ctx, term.Client, release.Holder.ID(), address); inUse || err != nil {
			return recheck, err
		}
		return 0, replica.UnlessOutdated(term.Client.Delete(ctx, release.Object(g.namespace), client.Preconditions{ResourceVersion: &release.version}))
	})
}

// read returns the object that has an owner's name, or nil.
func read(ctx context.Context, c client.Client, owner fleet.Owner) (client.Object, error) {
	blank, err := c.Scheme().New(schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind))
	object, ok := blank.(client.Object)
	if err != nil || !ok {
		return nil, fmt.Errorf("the claim's holder is of an unknown kind, %q of %q", owner.Kind, owner.APIVersion)
	}
	if err := c.Get(ctx, client.ObjectKey{Namespace: owner.Namespace, Name: owner.Name}, object); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return object, nil
}
