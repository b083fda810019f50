package gwroute_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/utils/ptr"
	"pgregory.net/rapid"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
)

func anyOf[T any](t *rapid.T, values ...T) T { return rapid.SampledFrom(values).Draw(t, "choice") }

func upTo(t *rapid.T, n int) int { return rapid.IntRange(0, n).Draw(t, "count") }

func anyMatch(t *rapid.T) epicv1.HTTPRouteMatch {
	tests := []epicv1.HTTPValueMatch{{Name: "a", Value: "1"}, {Name: "b", Value: "1"}}
	return epicv1.HTTPRouteMatch{
		Path: &epicv1.HTTPPathMatch{
			Type:  new(anyOf(t, epicv1.MatchPathPrefix, epicv1.MatchExact, epicv1.MatchRegex)),
			Value: new(anyOf(t, "/", "/a", "/b", "/a/b")),
		},
		Method:  anyOf(t, nil, new("GET")),
		Headers: tests[:upTo(t, 2)], QueryParams: tests[:upTo(t, 2)],
	}
}

// anyRoutes gives each rule a backend of its own, whose names sort by age and then by place.
func anyRoutes(t *rapid.T) (routes []*epicv1.GWRoute) {
	for i := range 1 + upTo(t, 4) {
		spec := new(epicv1.HTTPRouteSpec)
		for range 1 + upTo(t, 2) {
			spec.ParentRefs = append(spec.ParentRefs, epicv1.ParentRef{
				ObjectRef: epicv1.ObjectRef{Name: anyOf(t, "gw", "other")}, SectionName: anyOf(t, "", "l0", "l1"),
			})
		}
		for range upTo(t, 3) {
			spec.Hostnames = append(spec.Hostnames, anyOf(t, "a.test", "*.test", "a.b.test", "*.b.test", "192.0.2.1"))
		}
		for j := range 1 + upTo(t, 5) {
			// Spare capacity would show an append to the route's own list.
			backends := make([]epicv1.HTTPBackendRef, 1, 4)
			backends[0].Name = fmt.Sprintf("%d.%d", i, j)
			spec.Rules = append(spec.Rules, epicv1.HTTPRouteRule{Matches: []epicv1.HTTPRouteMatch{anyMatch(t), anyMatch(t)}, BackendRefs: backends})
		}
		routes = append(routes, &epicv1.GWRoute{Spec: epicv1.GWRouteSpec{HTTP: spec}})
	}
	return routes
}

func anyListeners(t *rapid.T) (listeners []epicv1.Listener) {
	for i := range 1 + upTo(t, 4) {
		listeners = append(listeners, epicv1.Listener{
			Name: fmt.Sprint("l", i), Protocol: "HTTP", Port: anyOf[int32](t, 80, 81), Hostname: anyOf(t, "", "a.test", "*.test", "*.b.test"),
		})
	}
	return listeners
}

// mayPrecede spells out the Gateway API's order, criterion by criterion.
func mayPrecede(first, second gwroute.Rule) bool {
	a, b := first.Match, second.Match
	switch {
	case *a.Path.Type != *b.Path.Type:
		return *a.Path.Type == "Exact" || *b.Path.Type == "PathPrefix"
	case *a.Path.Type == "PathPrefix" && len(*a.Path.Value) != len(*b.Path.Value):
		return len(*a.Path.Value) > len(*b.Path.Value)
	case (a.Method == nil) != (b.Method == nil):
		return a.Method != nil
	case len(a.Headers) != len(b.Headers):
		return len(a.Headers) > len(b.Headers)
	case len(a.QueryParams) != len(b.QueryParams):
		return len(a.QueryParams) > len(b.QueryParams)
	}
	return first.Backends[0].Name <= second.Backends[0].Name
}

func TestEveryPairOfRulesIsInOrderAndNothingRepeats(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, port := range gwroute.Prepare("gw", anyListeners(t), anyRoutes(t)) {
			for i, host := range port.Hosts {
				if i > 0 && port.Hosts[i-1].Name >= host.Name {
					t.Fatalf("%s follows %s", host.Name, port.Hosts[i-1].Name)
				}
				for j, rule := range host.Rules {
					if slices.ContainsFunc(rule.Backends, func(b epicv1.HTTPBackendRef) bool { return *b.Weight != 1 }) {
						t.Fatalf("a route counts twice:\n%s", strings.Join(outline([]gwroute.Port{port}), "\n"))
					}
					for _, later := range host.Rules[j+1:] {
						if !mayPrecede(rule, later) || describe(rule.Match) == describe(later.Match) {
							t.Fatalf("%s precedes %s", describe(rule.Match), describe(later.Match))
						}
					}
				}
			}
		}
	})
}

func describe(m epicv1.HTTPRouteMatch) string {
	return fmt.Sprint(*m.Path.Type, *m.Path.Value, ptr.Deref(m.Method, ""), len(m.Headers), len(m.QueryParams))
}

func TestTheOrderOfListenersParentsAndHostnamesChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		listeners, routes := anyListeners(t), anyRoutes(t)
		var before, shuffled []*epicv1.GWRoute
		for _, route := range routes {
			other := route.DeepCopy()
			other.Spec.HTTP.ParentRefs = rapid.Permutation(other.Spec.HTTP.ParentRefs).Draw(t, "parents")
			other.Spec.HTTP.Hostnames = rapid.Permutation(other.Spec.HTTP.Hostnames).Draw(t, "hostnames")
			before, shuffled = append(before, route.DeepCopy()), append(shuffled, other)
		}
		want := gwroute.Prepare("gw", listeners, routes)
		got := gwroute.Prepare("gw", rapid.Permutation(listeners).Draw(t, "listeners"), shuffled)
		for i := range got {
			slices.SortFunc(got[i].Listeners, func(a, b epicv1.Listener) int { return strings.Compare(a.Name, b.Name) })
		}
		if !reflect.DeepEqual(want, got) {
			t.Fatal(cmp.Diff(want, got))
		}
		for i, route := range routes {
			if !reflect.DeepEqual(before[i], route) {
				t.Fatal("a route was changed:", cmp.Diff(before[i], route))
			}
			for _, rule := range route.Spec.HTTP.Rules {
				if rule.BackendRefs[:2][1].Name != "" {
					t.Fatal("a route's backends were appended to")
				}
			}
		}
	})
}
