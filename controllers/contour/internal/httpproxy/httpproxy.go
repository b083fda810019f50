// Package httpproxy lowers HTTPProxies to claims, and reports on them and on the kinds that they name.
//
// Each object is first read on its own. A root then makes a tree of itself and
// what it includes, so an edit costs one object and the hosts that reach it.
package httpproxy

import (
	"slices"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	extensionv1 "github.com/pennant/pennant/apis/projectcontour/v1alpha1"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/routing"
)

const kind = "HTTPProxy"

// Sources are the objects, and the Secrets that they may use.
type Sources struct {
	// Secrets are those that are wanted as serving certificates.
	Secrets *graph.Collection[frontend.Name, struct{}]
	Bundles *graph.Collection[routing.BundleRef, routing.Bundle]
	Extensions

	objects     *graph.Collection[frontend.Name, *contourv1.HTTPProxy]
	classes     claims.Classes
	delegations claims.Delegations
}

// Watch watches HTTPProxies and ExtensionServices.
func Watch(b *frontend.Builder, classes claims.Classes, delegations claims.Delegations) Sources {
	s := Sources{objects: frontend.Watch(b, &contourv1.HTTPProxy{}), classes: classes, delegations: delegations}
	extensions := frontend.Watch(b, &extensionv1.ExtensionService{})
	ofProxies, ofExtensions := graph.Map(s.objects, graph.Deep, s.wantedByProxy), graph.Map(extensions, graph.Deep, s.wantedByExtension)
	bundlesOf := func(_ frontend.Name, w wanted) []routing.BundleRef { return w.bundles }
	s.Secrets = graph.Distinct(ofProxies, func(_ frontend.Name, w wanted) []frontend.Name { return w.certificates })
	s.Bundles = routing.Bundles(b, graph.Union(graph.Distinct(ofProxies, bundlesOf), graph.Distinct(ofExtensions, bundlesOf)))
	s.Extensions = readExtensions(extensions, references{services: b.Endpoints(), delegations: delegations, bundles: s.Bundles})
	return s
}

// Proxies are all the HTTPProxies of the cluster. One of another class makes no claim.
type Proxies struct {
	claims.Entrant

	sources  Sources
	readings *graph.Collection[frontend.Name, []*reading]
	roots    *graph.Collection[frontend.Name, *root]
}

// root is the trees of one object, a claim and a use for each.
type root struct {
	claims.Bid
	trees []*tree
}

// Translate makes the claims of each root to the fleets of its class.
func (s Sources) Translate(services *endpoints.Catalogue, certificates *routing.Certificates) Proxies {
	refs := references{services, s.delegations, s.Bundles, certificates, s.all}
	// A reading holds nothing of its object's status, so a write of that reaches no tree.
	readings := graph.Map(s.objects, graph.Deep, func(r *graph.Reader, name frontend.Name, object *contourv1.HTTPProxy) (all []*reading, _ bool) {
		for _, server := range s.serving(r, object) {
			l := lowering{references: refs, reader: r, server: server, name: name}
			all = append(all, l.read(object))
		}
		return all, len(all) > 0
	})
	roots := graph.Map(readings, graph.Never, func(r *graph.Reader, name frontend.Name, own []*reading) (*root, bool) {
		if own[0].host == nil {
			return nil, false
		}
		rt := &root{Bid: claims.Bid{Source: claims.Source{Kind: kind, Name: name}, Created: own[0].host.created}}
		for _, top := range own {
			if !top.host.permitted {
				continue
			}
			t, claim := grow(top, func(name frontend.Name) *reading {
				all, _ := readings.Get(r, name)
				if i := slices.IndexFunc(all, func(one *reading) bool { return one.fleet == top.fleet }); i >= 0 {
					return all[i]
				}
				return nil
			})
			claim.Source, claim.Created = rt.Source, rt.Created
			rt.trees, rt.Claims = append(rt.trees, t), append(rt.Claims, claims.SiteClaim{Site: claims.Site{Fleet: top.fleet, Host: top.host.name}, Claim: claim})
			rt.Close(top.fleet)
		}
		return rt, true
	})
	return Proxies{Entrant: claims.Enter(roots), sources: s, readings: readings, roots: roots}
}

func (s Sources) serving(r *graph.Reader, object *contourv1.HTTPProxy) []claims.Server {
	return s.classes.Serving(r, &object.ObjectMeta, object.Spec.IngressClassName)
}
