package gwroute

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/util/validation"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
)

// Check returns a copy of a route that Envoy accepts, and the first fault that
// was taken out of it. A bad hostname or match is dropped. A bad backend's
// share, and all the requests of a rule with a bad filter, go to [NoBackend].
func Check(route *epicv1.GWRoute) (sound *epicv1.GWRoute, fault status.Fault) {
	var c checker
	sound = route.DeepCopy()
	spec := &sound.Spec
	if spec.HTTP == nil && spec.TCP == nil {
		c.passes("spec", errors.New("neither http nor tcp is set"))
	}
	if spec.HTTP != nil {
		served := c.hostnames(spec.HTTP)
		spec.HTTP.Rules = c.httpRules(spec.HTTP.Rules)
		if !served {
			spec.HTTP = nil // With no hostname left it would take every host.
		}
	}
	if spec.TCP != nil {
		c.tcpRules(spec.TCP.Rules)
	}
	return sound, c.fault
}

// checker keeps the first fault.
type checker struct{ fault status.Fault }

func (c *checker) passes(field string, err error) bool {
	if err != nil {
		c.fault = cmp.Or(c.fault, status.Faultf(status.ReasonInvalidSpec, "%s: %v", field, err))
	}
	return err == nil
}

func item(list string, i int) string { return fmt.Sprintf("%s[%d]", list, i) }

// hostnames drops the bad ones, and says whether the route is left with something to serve.
func (c *checker) hostnames(spec *epicv1.HTTPRouteSpec) bool {
	written := spec.Hostnames
	spec.Hostnames = nil
	for i, name := range written {
		if c.passes(item("spec.http.hostnames", i), CheckHostname(name)) {
			spec.Hostnames = append(spec.Hostnames, name)
		}
	}
	return len(written) == 0 || len(spec.Hostnames) > 0
}

// CheckHostname passes a host name or a wildcard, in any case.
func CheckHostname(name string) error {
	if net.ParseIP(name) != nil {
		return fmt.Errorf("%q is an address, and must be a host name", name)
	}
	if name != model.AnyHost && len(validation.IsDNS1123Subdomain(strings.TrimPrefix(strings.ToLower(name), "*."))) > 0 {
		return fmt.Errorf("%q is not a host name, or a wildcard such as *.example.com", name)
	}
	return nil
}

func (c *checker) httpRules(rules []epicv1.HTTPRouteRule) (sound []epicv1.HTTPRouteRule) {
	for i, rule := range rules {
		field := item("spec.http.rules", i)
		if rule.Matches = c.matches(field+".matches", matchesOf(rule)); len(rule.Matches) == 0 {
			continue // With no match left it would take every request.
		}
		ok := c.filters(field+".filters", rule.Filters, rule.Matches)
		for j := range rule.BackendRefs {
			ref, field := &rule.BackendRefs[j], item(field+".backendRefs", j)
			c.backend(field, &ref.BackendRef)
			ok = c.backendFilters(field+".filters", ref.Filters) && ok
		}
		if !ok {
			rule = deadEnd(rule)
		}
		sound = append(sound, rule)
	}
	return sound
}

// deadEnd returns a rule that keeps its requests from broader rules, and serves none.
func deadEnd(rule epicv1.HTTPRouteRule) epicv1.HTTPRouteRule {
	nowhere := epicv1.BackendRef{ObjectRef: epicv1.ObjectRef{Name: NoBackend}, Weight: new(int32(1))}
	rule.Filters, rule.BackendRefs = nil, []epicv1.HTTPBackendRef{{BackendRef: nowhere}}
	return rule
}

func (c *checker) tcpRules(rules []epicv1.TCPRouteRule) {
	for i, rule := range rules {
		for j := range rule.BackendRefs {
			c.backend(item(item("spec.tcp.rules", i)+".backendRefs", j), &rule.BackendRefs[j])
		}
	}
}

func (c *checker) backend(field string, ref *epicv1.BackendRef) {
	if !c.passes(field+".name", checkBackendName(ref.Name)) {
		ref.Name = NoBackend
	}
}

// checkBackendName passes what a template may use as the name of a cluster.
func checkBackendName(name string) error {
	switch {
	case name == "" || name == "*" || strings.HasPrefix(name, "xdstp:") || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("%q cannot name a cluster in Envoy", name)
	case name == bootstrap.XDSCluster || name == bootstrap.AdminCluster:
		return fmt.Errorf("%q is a cluster of the proxies' own", name)
	}
	return nil
}

func (c *checker) matches(field string, matches []epicv1.HTTPRouteMatch) (sound []epicv1.HTTPRouteMatch) {
	for i, m := range matches {
		field := item(field, i)
		ok := c.passes(field+".path", cmp.Or(checkPath(m.Path), checkMatch(epicv1.HTTPRouteMatch{Path: m.Path}))) &&
			(m.Method == nil || c.passes(field+".method", checkMatch(epicv1.HTTPRouteMatch{Method: m.Method})))
		for j := range m.Headers {
			ok = ok && c.passes(item(field+".headers", j), checkMatch(epicv1.HTTPRouteMatch{Headers: m.Headers[j : j+1]}))
		}
		for j := range m.QueryParams {
			ok = ok && c.passes(item(field+".queryParams", j), checkMatch(epicv1.HTTPRouteMatch{QueryParams: m.QueryParams[j : j+1]}))
		}
		if ok {
			// Of the tests of one name, the Gateway API lets only the first count.
			m.Headers, m.QueryParams = firstOfEach(m.Headers, strings.EqualFold), firstOfEach(m.QueryParams, func(a, b string) bool { return a == b })
			sound = append(sound, m)
		}
	}
	return sound
}

func firstOfEach(tests []epicv1.HTTPValueMatch, same func(a, b string) bool) (first []epicv1.HTTPValueMatch) {
	for _, test := range tests {
		if !slices.ContainsFunc(first, func(other epicv1.HTTPValueMatch) bool { return same(other.Name, test.Name) }) {
			first = append(first, test)
		}
	}
	return first
}

// checkPath refuses what no request's path can be, once it is normalised.
func checkPath(path *epicv1.HTTPPathMatch) error {
	switch value := *path.Value; {
	case *path.Type == epicv1.MatchRegex:
	case !strings.HasPrefix(value, "/") || strings.ContainsAny(value, " ?#"):
		return fmt.Errorf("%q must start with a slash, and hold no space, ? or #", value)
	case strings.Contains(value, "//") || strings.Contains(value+"/", "/./") || strings.Contains(value+"/", "/../"):
		return fmt.Errorf("%q has an empty segment, or one of the dot segments", value)
	}
	return nil
}

func checkMatch(m epicv1.HTTPRouteMatch) error {
	return envoy.CheckRoute(model.Route{Match: lowerMatch(m), Respond: &model.Respond{Status: 200}})
}
