package gwroute

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
)

// keyedRule is a rule with a key that is equal where match and filters are.
type keyedRule struct {
	Rule
	key string
}

// split returns a rule for each distinct match of each of a route's HTTP rules.
func split(route *epicv1.GWRoute) []keyedRule {
	if route.Spec.HTTP == nil {
		return nil
	}
	var rules []keyedRule
	for _, rule := range route.Spec.HTTP.Rules {
		first, filters := len(rules), filtersKey(rule.Filters)
		for _, match := range matchesOf(rule) {
			key := matchKey(match) + filters
			if !slices.ContainsFunc(rules[first:], func(r keyedRule) bool { return r.key == key }) {
				rules = append(rules, keyedRule{Rule{route.Name, match, rule.Filters, rule.BackendRefs}, key})
			}
		}
	}
	return rules
}

// matchesOf returns a rule's matches, with every default filled in.
func matchesOf(rule epicv1.HTTPRouteRule) []epicv1.HTTPRouteMatch {
	matches := make([]epicv1.HTTPRouteMatch, max(1, len(rule.Matches)))
	copy(matches, rule.Matches)
	for i, m := range matches {
		matches[i] = withDefaults(m)
	}
	return matches
}

func withDefaults(m epicv1.HTTPRouteMatch) epicv1.HTTPRouteMatch {
	path := ptr.Deref(m.Path, epicv1.HTTPPathMatch{})
	m.Path = &epicv1.HTTPPathMatch{Type: cmp.Or(path.Type, new(epicv1.MatchPathPrefix)), Value: cmp.Or(path.Value, new("/"))}
	m.Headers, m.QueryParams = slices.Clone(m.Headers), slices.Clone(m.QueryParams)
	for _, tests := range [][]epicv1.HTTPValueMatch{m.Headers, m.QueryParams} {
		for i := range tests {
			tests[i].Type = cmp.Or(tests[i].Type, new(epicv1.MatchExact))
		}
	}
	return m
}

// matchKey ignores the order of tests and the case of header names, as Envoy does.
func matchKey(m epicv1.HTTPRouteMatch) string {
	var tests []string
	for _, h := range m.Headers {
		tests = append(tests, fmt.Sprintf("header %q %s %q", strings.ToLower(h.Name), *h.Type, h.Value))
	}
	for _, q := range m.QueryParams {
		tests = append(tests, fmt.Sprintf("query %q %s %q", q.Name, *q.Type, q.Value))
	}
	return fmt.Sprintf("%s %q %q %s", *m.Path.Type, *m.Path.Value, ptr.Deref(m.Method, ""), distinct(tests))
}

func filtersKey(filters []epicv1.HTTPRouteFilter) string {
	if len(filters) == 0 {
		return ""
	}
	encoded, _ := json.Marshal(filters) // Strings and integers always encode.
	return string(encoded)
}

// merge joins the rules of one key in the place of the first, which is how
// several client clusters share traffic. Of equal matches with different
// filters all stay, and the first gets the requests.
func merge(rules []keyedRule) []Rule {
	var merged []Rule
	places := make(map[string]int, len(rules))
	for _, rule := range rules {
		i, seen := places[rule.key]
		switch {
		case !seen:
			places[rule.key] = len(merged)
			rule.Backends = slices.Clip(rule.Backends)
			merged = append(merged, rule.Rule)
		case unserved(rule.Backends):
			// A faulty rule takes no share from a sound one.
		case unserved(merged[i].Backends):
			merged[i].Backends = slices.Clip(rule.Backends)
		default:
			merged[i].Backends = append(merged[i].Backends, rule.Backends...)
		}
	}
	for i := range merged {
		merged[i].Backends = pool(merged[i].Backends)
	}
	return merged
}

func unserved(refs []epicv1.HTTPBackendRef) bool {
	return !slices.ContainsFunc(refs, func(ref epicv1.HTTPBackendRef) bool { return ref.Name != NoBackend })
}

// pool lists each backend once, with the sum of its weights. Those are scaled
// down if their total would overflow.
func pool(refs []epicv1.HTTPBackendRef) []epicv1.HTTPBackendRef {
	var (
		pooled  []epicv1.HTTPBackendRef
		weights []int64
		total   int64
	)
	places := map[[2]string]int{}
	for _, ref := range refs {
		key := [2]string{ref.Name, filtersKey(ref.Filters)}
		i, seen := places[key]
		if !seen {
			i = len(pooled)
			places[key], pooled, weights = i, append(pooled, ref), append(weights, 0)
		}
		weight := int64(ptr.Deref(ref.Weight, 1))
		weights[i] += weight
		total += weight
	}
	// Half the range leaves room for rounding up, which keeps a small share above 0.
	divisor := total/(math.MaxInt32/2) + 1
	for i, weight := range weights {
		pooled[i].Weight = new(int32((weight + divisor - 1) / divisor))
	}
	return pooled
}
