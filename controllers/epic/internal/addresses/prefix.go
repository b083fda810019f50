package addresses

import (
	"cmp"
	"math/big"
	"net/netip"
	"time"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/ipam"
	"github.com/pennant/pennant/internal/status"
)

const poolField = "spec.public-pool.pool"

// pool is a ServicePrefix. It is two addresses, however many lie between them.
type pool struct {
	ipam.Range // zero if the spec gives none
	name       frontend.Name
	created    time.Time
	fault      status.Fault
}

func olderFirst(a, b pool) int {
	return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.name.String(), b.name.String()))
}

// pools are all the ServicePrefixes, which are few.
type pools struct {
	all    *graph.Index[struct{}, frontend.Name, pool]
	byName *graph.Collection[frontend.Name, pool]
	full   *graph.Collection[frontend.Name, struct{}]
}

// usage counts the claims in a pool, and those that came from it and are now outside.
type usage struct{ allocated, retained int64 }

func readPools(b *frontend.Builder, claims *graph.Collection[netip.Addr, ipam.Claim]) pools {
	objects := frontend.Watch(b, &epicv1.ServicePrefix{})
	parsed := graph.Map(objects, graph.Same, parse)
	p := pools{all: graph.NewIndex(parsed, func(frontend.Name, pool) []struct{} { return []struct{}{{}} })}
	p.byName = graph.Map(parsed, graph.Same, func(r *graph.Reader, _ frontend.Name, own pool) (pool, bool) {
		for _, older := range p.all.List(r, struct{}{}, olderFirst) {
			if olderFirst(older, own) < 0 && older.Overlaps(own.Range) {
				own.fault = status.Faultf("PoolOverlaps", "%s: it overlaps the pool of the older ServicePrefix %s", poolField, older.name.Name)
				break
			}
		}
		return own, true
	})
	used := p.count(claims)
	p.full = graph.Map(p.byName, graph.Same, func(r *graph.Reader, name frontend.Name, own pool) (struct{}, bool) {
		return struct{}{}, own.Size().Cmp(big.NewInt(used.Need(r, name).allocated)) <= 0
	})

	frontend.Report(b, objects, status.Shape[*epicv1.ServicePrefix, epicv1.ServicePrefixStatus]{
		Status: func(object *epicv1.ServicePrefix) *epicv1.ServicePrefixStatus { return &object.Status },
		Common: func(s *epicv1.ServicePrefixStatus) *pennantv1.Status { return &s.Status },
	}, func(r *graph.Reader, object *epicv1.ServicePrefix) epicv1.ServicePrefixStatus {
		name := frontend.Name{Namespace: object.Namespace, Name: object.Name}
		own, use := p.byName.Need(r, name), used.Need(r, name)
		return epicv1.ServicePrefixStatus{
			Status: status.Of(unsupported(object.Spec),
				status.Condition(pennantv1.ConditionAccepted, own.fault),
				status.Condition(epicv1.ConditionAddressesAvailable, own.fault, p.exhaustion(r, object.Name))),
			Size: own.Size().String(), Allocated: use.allocated, Retained: use.retained,
		}
	})
	return p
}

func parse(_ *graph.Reader, name frontend.Name, object *epicv1.ServicePrefix) (pool, bool) {
	p := pool{name: name, created: object.CreationTimestamp.Time}
	if name.Namespace != epicv1.Namespace {
		p.fault = status.Faultf("WrongNamespace", "metadata.namespace: a ServicePrefix counts only in the namespace %s", epicv1.Namespace)
	} else if object.Spec.PublicPool == nil {
		p.fault = status.Faultf(status.ReasonInvalidSpec, "spec.public-pool: a pool is required")
	} else if addresses, err := ipam.ParseRange(object.Spec.PublicPool.Pool); err != nil {
		p.fault = status.Faultf(status.ReasonInvalidSpec, "%s: %v", poolField, err)
	} else {
		p.Range = addresses
	}
	return p, true
}

func (p pools) count(claims *graph.Collection[netip.Addr, ipam.Claim]) *graph.Collection[frontend.Name, usage] {
	type share struct {
		pool    frontend.Name
		address netip.Addr
	}
	shares := graph.FlatMap(claims, graph.Same, func(r *graph.Reader, address netip.Addr, claim ipam.Claim) map[share]bool {
		isInside := map[share]bool{{prefixName(claim.Pool), address}: false}
		for _, one := range p.all.List(r, struct{}{}, olderFirst) {
			if one.Contains(address) {
				isInside[share{one.name, address}] = true
			}
		}
		return isInside
	})
	byPool := graph.NewIndex(shares, func(s share, _ bool) []frontend.Name { return []frontend.Name{s.pool} })
	return graph.Map(p.byName, graph.Same, func(r *graph.Reader, name frontend.Name, _ pool) (u usage, _ bool) {
		for _, inside := range byPool.List(r, name, func(bool, bool) int { return 0 }) {
			if inside {
				u.allocated++
			} else {
				u.retained++
			}
		}
		return u, true
	})
}

func prefixName(prefix string) frontend.Name {
	return frontend.Name{Namespace: epicv1.Namespace, Name: prefix}
}

// named returns the addresses of a prefix, or why its members can get none.
func (p pools) named(r *graph.Reader, prefix string) (ipam.Range, status.Fault) {
	switch own, exists := p.byName.Get(r, prefixName(prefix)); {
	case !exists:
		return ipam.Range{}, status.Faultf("PrefixNotFound", "ServicePrefix %s, which the label %s names, does not exist", prefixName(prefix), epicv1.PrefixLabel)
	case own.fault.Exists():
		return ipam.Range{}, status.Faultf("InvalidPrefix", "ServicePrefix %s: %s", prefixName(prefix), own.fault.Message)
	default:
		return own.Range, status.Fault{}
	}
}

// covering returns the oldest prefix whose pool has an address, if any.
func (p pools) covering(r *graph.Reader, address netip.Addr) string {
	for _, one := range p.all.List(r, struct{}{}, olderFirst) {
		if one.Contains(address) {
			return one.name.Name
		}
	}
	return ""
}

func (p pools) exhaustion(r *graph.Reader, prefix string) status.Fault {
	if _, full := p.full.Get(r, prefixName(prefix)); full {
		return status.Faultf("PoolExhausted", "ServicePrefix %s has no free address", prefixName(prefix))
	}
	return status.Fault{}
}

func unsupported(spec epicv1.ServicePrefixSpec) (fields status.Unsupported) {
	const (
		noMultus = "Pennant uses no Multus; the address is requested on the member's Service"
		noBGP    = "Pennant advertises no routes; the cluster's load balancer implementation does"
	)
	if public := spec.PublicPool; public != nil {
		fields.Note(public.Subnet != "", "spec.public-pool.subnet", noMultus)
		fields.Note(public.Aggregation != "", "spec.public-pool.aggregation", noBGP)
		fields.Note(public.MultusBridge != "" && public.MultusBridge != "multus0", "spec.public-pool.multus-bridge", noMultus)
	}
	fields.Note(spec.AltPool != nil, "spec.alt-pool", noMultus)
	return fields
}
