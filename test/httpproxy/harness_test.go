//go:build linux

package httpproxy_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"sigs.k8s.io/yaml"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

type tenant struct {
	*edgetest.Tenant
	applied *fields
}

// outcomes has the backend or the status that answers each request. A request
// is a [tenant.url], and then any header lines, each after " | ".
type outcomes = edgetest.Outcomes

const closed = webtest.Closed

var (
	apiVersions = map[string]string{
		"HTTPProxy": "projectcontour.io/v1", "TLSCertificateDelegation": "projectcontour.io/v1", "ExtensionService": "projectcontour.io/v1alpha1",
		"Contour": "operator.projectcontour.io/v1alpha1", "Ingress": "networking.k8s.io/v1",
	}
	atPrefix  = regexp.MustCompile(`\bat: (/[\w/-]*)`)
	toService = regexp.MustCompile(`\bto: ([\w-]+)`)
)

func (x *tenant) neighbour(name string) *tenant { return &tenant{x.Neighbour(name), x.applied} }

// apply takes a spec as the entries of a YAML flow mapping, with these abbreviations:
//
//	$HOST    NAMESPACE.test
//	at: /P   conditions: [{prefix: /P}]
//	to: S    services: [{name: S, port: 80}]
func (x *tenant) apply(kind, name, spec string) {
	x.Helper()
	spec = strings.NewReplacer("$HOST", x.Namespace+".test", "\t", " ").Replace(spec)
	spec = toService.ReplaceAllString(atPrefix.ReplaceAllString(spec, "conditions: [{prefix: $1}]"), "services: [{name: $1, port: 80}]")
	document, err := yaml.YAMLToJSONStrict([]byte("{" + spec + "}"))
	x.Must(err)
	_, err = x.API.Apply(x, x.Namespace, fmt.Sprintf(`{"apiVersion": %q, "kind": %q, "metadata": {"name": %q}, "spec": %s}`, apiVersions[kind], kind, name, document))
	x.Must(err)
	x.applied.add(kind+".spec", document)
}

// proxy applies an HTTPProxy of the tenant's class.
func (x *tenant) proxy(name, spec string) {
	x.Helper()
	if x.Class != "" {
		spec = "ingressClassName: " + x.Class + ", " + spec
	}
	x.apply("HTTPProxy", name, spec)
}

// routes applies the root "root", for plain HTTP at the tenant's host.
func (x *tenant) routes(routes string) {
	x.Helper()
	x.proxy("root", `virtualhost: {fqdn: $HOST}, routes: [`+routes+`]`)
}

// host applies a root for NAME.$HOST.
func (x *tenant) host(name, virtualhost, rest string) {
	x.Helper()
	x.proxy(name, `virtualhost: {fqdn: `+name+`.$HOST, `+virtualhost+`}, `+rest)
}

// settings replaces those that were last given to the tenant's own Contour.
func (x *tenant) settings(spec string) {
	x.Helper()
	x.apply("Contour", x.Edge.Contour.Name, spec)
}

// url reads /PATH as plain HTTP at the tenant's host, and SCHEME://NAME/PATH as at NAME.$HOST.
func (x *tenant) url(short string) string {
	if short[0] == '/' {
		return "http://" + x.Namespace + ".test" + short
	}
	scheme, rest, _ := strings.Cut(short, "://")
	name, path, _ := strings.Cut(rest, "/")
	return scheme + "://" + name + "." + x.Namespace + ".test/" + path
}

func (x *tenant) get(request string) webtest.Answer { return x.getBy(x.Edge.Client, request) }

func (x *tenant) getBy(by webtest.Client, request string) webtest.Answer {
	parts := strings.Split(request, " | ")
	return by.Get(x.url(parts[0]), parts[1:]...)
}

func (x *tenant) expect(want outcomes) {
	x.Helper()
	x.expectBy(x.Edge.Client, want)
}

// expectBy waits for the outcomes, and then asks once more: a refusal shows nothing until the rest is served.
func (x *tenant) expectBy(by webtest.Client, want outcomes) {
	x.Helper()
	check := func() (err error) {
		for request, outcome := range want {
			if got := x.getBy(by, request); got.Outcome() != outcome {
				err = errors.Join(err, fmt.Errorf("%.120s: got %s (%s %.80q), want %s", request, got.Outcome(), fmt.Sprint(got.Err), got.Body, outcome))
			}
		}
		return err
	}
	testkit.Eventually(x, func() error { return cmp.Or(check(), check()) })
}

// tally returns the outcomes that 20 repeats of a request have, in order, each once.
func (x *tenant) tally(request string) string {
	seen := map[string]bool{}
	for range 20 {
		seen[x.get(request).Outcome()] = true
	}
	return strings.Join(slices.Sorted(maps.Keys(seen)), " ")
}

// expectSpread waits until a request goes to just these backends.
func (x *tenant) expectSpread(request, want string) {
	x.Helper()
	edgetest.Becomes(x, request, func() string { return x.tally(request) }, want)
}

// hasHeaders takes "" for a header that must be absent.
func (x *tenant) hasHeaders(got http.Header, want map[string]string) {
	x.Helper()
	for name, value := range want {
		edgetest.Same(x, name, strings.Join(got.Values(name), "\n"), value)
	}
}

// expectVerdict waits for an HTTPProxy's currentStatus and its [reasons].
func (x *tenant) expectVerdict(name, want string) *contourv1.HTTPProxy {
	x.Helper()
	return testenv.Await(x, x.API, x.Namespace, name, &contourv1.HTTPProxy{}, func(p *contourv1.HTTPProxy) error {
		if got := p.Status.CurrentStatus + reasons(p.Generation, p.Status.Conditions); got != want {
			return fmt.Errorf("%s is %q, want %q: %+v", name, got, want, p.Status)
		}
		return nil
	})
}

// reasons lists those of the errors, and of the warnings after a ~, each once.
func reasons(generation int64, conditions []contourv1.DetailedCondition) string {
	var all []string
	for _, c := range conditions {
		if c.Type == "Valid" && c.ObservedGeneration != generation {
			return " of another generation"
		}
		for _, e := range c.Errors {
			all = append(all, " "+e.Reason)
		}
		for _, w := range c.Warnings {
			all = append(all, " ~"+w.Reason)
		}
	}
	slices.Sort(all)
	return strings.Join(slices.Compact(all), "")
}

// expectConfig is for what only a clock or a flood could show: it waits until Envoy runs it.
func (x *tenant) expectConfig(query string, fragments ...string) {
	x.Helper()
	testkit.Eventually(x, func() error {
		dump, err := x.Edge.Ask("/config_dump?" + query)
		dump = strings.Join(strings.Fields(dump), "")
		for _, fragment := range fragments {
			if !strings.Contains(dump, fragment) {
				err = errors.Join(err, fmt.Errorf("%s lacks %s", query, fragment))
			}
		}
		return err
	})
}

func (x *tenant) ownClusters() string {
	return "resource=dynamic_active_clusters&name_regex=.*" + x.Namespace + ".*"
}

// serve starts a backend, behind a Service of its name.
func (x *tenant) serve(b *webtest.Backend) *webtest.Backend {
	x.Helper()
	b.IP = testenv.PodIPv4
	x.Service(b.Name)
	x.Slice(b.Name, "a", "http", b.Start(x), discoveryv1.EndpointConditions{})
	return b
}

// pair makes a Service with the backends a and b.
func (x *tenant) pair(service string) {
	x.Helper()
	x.Service(service)
	for _, name := range []string{"a", "b"} {
		x.Slice(service, name, "http", x.Backend(name), discoveryv1.EndpointConditions{})
	}
}

// store creates or replaces a Secret with one key.
func (x *tenant) store(name, key string, value []byte) {
	x.Helper()
	secret := &corev1.Secret{ObjectMeta: x.Meta(name)}
	x.Put(secret, func() { secret.Data = map[string][]byte{key: value} })
}
