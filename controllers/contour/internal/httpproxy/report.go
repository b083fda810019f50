package httpproxy

import (
	"slices"

	"k8s.io/utils/ptr"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	extensionv1 "github.com/pennant/pennant/apis/projectcontour/v1alpha1"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// sighting names one tree's visit to an object that it includes.
type sighting struct {
	fleet        fleet.ID
	root, object frontend.Name
}

// verdict is all that is found of an HTTPProxy.
type verdict struct {
	object   *contourv1.HTTPProxy
	fleets   []fleet.ID // that serve its class
	found    []finding
	orphaned bool
}

// Report keeps the status of each HTTPProxy, ExtensionService and TLSCertificateDelegation.
func (p Proxies) Report(b *frontend.Builder, merged claims.Merged, served routing.Served, publications *graph.Collection[fleet.ID, claims.Publication]) {
	sightings := p.sightings(merged)
	verdicts := graph.Map(p.sources.objects, graph.Never, func(r *graph.Reader, name frontend.Name, object *contourv1.HTTPProxy) (verdict, bool) {
		v := verdict{object: object}
		readings, ours := p.readings.Get(r, name)
		for _, one := range readings {
			v.fleets, v.found = append(v.fleets, one.fleet), slices.Concat(v.found, one.found, endpointFaults(r, served, one))
		}
		if ours && object.Spec.VirtualHost != nil {
			v.found = append(v.found, p.roots.Need(r, name).findings(r, merged)...)
		} else if ours {
			seen := sightings.List(r, name, func(a, b []finding) int { return slices.CompareFunc(a, b, finding.compare) })
			if v.found, v.orphaned = append(v.found, slices.Concat(seen...)...), len(seen) == 0; v.orphaned {
				v.found = []finding{{part: reasonOrphaned, Fault: status.Faultf(reasonOrphaned, "spec: no root that is served includes this object")}}
			}
		}
		v.found = ordered(v.found)
		return v, true
	})
	b.Announce(graph.Map(verdicts, status.Notice.Equal, func(_ *graph.Reader, _ frontend.Name, v verdict) (status.Notice, bool) {
		notice := noticeOf(v.object, v.found)
		if v.orphaned { // as any is until its root has been written
			notice.Faults, notice.Warnings = nil, notice.Faults
		}
		return notice, true
	}))
	frontend.WriteStatus(b, proxyShape, graph.Map(verdicts, graph.Never, func(r *graph.Reader, _ frontend.Name, v verdict) (proxyReport, bool) {
		return v.report(r, publications)
	}))

	writers := graph.Distinct(publications, func(_ fleet.ID, p claims.Publication) []bool { return []bool{!p.Shadow} })
	reportValidity(b, writers, p.sources.extensions, func(e *extensionv1.ExtensionService) *contourv1.Validity { return &e.Status },
		func(r *graph.Reader, e *extensionv1.ExtensionService) []finding {
			return ptr.Deref(p.sources.all.Need(r, source.NameOf(e)), extension{}).found
		})
	reportValidity(b, writers, p.sources.delegations.Objects, func(d *contourv1.TLSCertificateDelegation) *contourv1.Validity { return &d.Status }, idleGrants)
}

const reasonOrphaned = "Orphaned"

// sightings has, by object, what each tree that holds its host has found of it.
func (p Proxies) sightings(merged claims.Merged) *graph.Index[frontend.Name, sighting, []finding] {
	all := graph.FlatMap(p.roots, slices.Equal, func(r *graph.Reader, name frontend.Name, rt *root) map[sighting][]finding {
		seen := map[sighting][]finding{}
		for i, t := range rt.trees {
			if len(t.reached) > 0 && !merged.IsLost(r, rt.Claims[i]) {
				for object, found := range t.reached {
					seen[sighting{rt.Claims[i].Site.Fleet, name, object}] = found
				}
			}
		}
		return seen
	})
	return graph.NewIndex(all, func(s sighting, _ []finding) []frontend.Name { return []frontend.Name{s.object} })
}

func (rt *root) findings(r *graph.Reader, merged claims.Merged) (found []finding) {
	if rt == nil {
		return nil // it is waiting
	}
	for _, t := range rt.trees {
		found = append(found, t.own...)
	}
	for _, loss := range merged.Losses(r, &rt.Bid) {
		found = append(found, finding{part: inHost, Fault: loss})
	}
	return found
}

// endpointFaults warns of the addresses that are left out of an object's backends.
func endpointFaults(r *graph.Reader, served routing.Served, object *reading) (found []finding) {
	check := func(field string, upstreams []routing.Upstream) {
		for _, upstream := range upstreams {
			if fault := served.EndpointFault(r, object.fleet, upstream); fault.Exists() {
				found = append(found, finding{inService, fault.At(field), true})
			}
		}
	}
	for i := range object.routes {
		check(object.routes[i].Field, object.routes[i].Upstreams)
	}
	if object.tunnel != nil {
		check(tunnelPath.String(), object.tunnel.upstreams)
	}
	return found
}

func idleGrants(_ *graph.Reader, object *contourv1.TLSCertificateDelegation) []finding {
	var all findings
	for i, grant := range object.Spec.Delegations {
		at, targets := specPath.Child("delegations").Index(i).Child("targetNamespaces"), grant.TargetNamespaces
		all.ignore(len(targets) == 0, inSpec, at, "an empty list grants nothing")
		all.ignore(len(targets) > 1 && slices.Contains(targets, "*"), inSpec, at.Index(slices.Index(targets, "*")), `"*" counts only as the sole entry`)
	}
	return all.found
}

// ordered has each finding once, however many fleets or includes met it.
func ordered(found []finding) []finding {
	return slices.Compact(slices.SortedFunc(slices.Values(found), finding.compare))
}

func noticeOf(object source.Object, found []finding) status.Notice {
	notice := status.Notice{Object: object}
	for _, f := range found {
		if f.warning {
			notice.Warnings = append(notice.Warnings, f.Fault)
		} else {
			notice.Faults = append(notice.Faults, f.Fault)
		}
	}
	return notice
}
