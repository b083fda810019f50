package contour_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pennant/pennant/controllers/contour"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/snapshot"
)

const edgeFleet = "contour/default/edge"

var (
	webService = frontendtest.Service("web", "ports: [{name: http, port: 80}]")
	apiService = frontendtest.Service("api", "ports: [{name: http, port: 80}]")
)

func edgeContour(spec string) string {
	return fmt.Sprintf("apiVersion: operator.projectcontour.io/v1alpha1\nkind: Contour\nmetadata: {name: edge}\nspec: {%s}", spec)
}

func ingress(metadata, spec string) string {
	return fmt.Sprintf("apiVersion: networking.k8s.io/v1\nkind: Ingress\nmetadata: {%s}\nspec: {%s}", metadata, spec)
}

// rules has one host, and paths that are each "PATH SERVICE".
func rules(host string, paths ...string) string {
	for i, p := range paths {
		path, service, _ := strings.Cut(p, " ")
		paths[i] = fmt.Sprintf("{path: %q, pathType: ImplementationSpecific, backend: {service: {name: %s, port: {number: 80}}}}", path, service)
	}
	return fmt.Sprintf("rules: [{host: %q, http: {paths: [%s]}}]", host, strings.Join(paths, ", "))
}

func secured(host, secret string) string {
	return fmt.Sprintf("tls: [{hosts: [%q], secretName: %s}], ", host, secret)
}

func backendsAt(service, address string) string {
	return frontendtest.Slice(service, service, "IPv4", "{name: http, port: 8080}", "{addresses: ["+address+"]}")
}

func certificate(t *testing.T, metadata string) string {
	manifest, _ := frontendtest.TLSSecret(t, metadata)
	return manifest
}

func delegation(targets string) string {
	return "apiVersion: projectcontour.io/v1\nkind: TLSCertificateDelegation\nmetadata: {name: grant, namespace: certs}\n" +
		"spec: {delegations: [{secretName: shared, targetNamespaces: " + targets + "}]}"
}

func TestAChangeTouchesOnlyItsOwnResources(t *testing.T) {
	plain := ingress("name: plain", rules("plain.example.com", "/ web"))
	w := frontendtest.New(t, contour.FrontEnd(), edgeContour(""), webService, apiService, certificate(t, "name: cert"), plain,
		ingress("name: secure, annotations: {kubernetes.io/ingress.allow-http: 'false'}", secured("s.example.com", "cert")+rules("s.example.com", "/ web")))

	for _, step := range []struct {
		what, manifest string
		want           []snapshot.Type
	}{
		{"an endpoint", backendsAt("web", "10.0.0.1"), []snapshot.Type{snapshot.Endpoint}},
		{"a renewal", certificate(t, "name: cert"), []snapshot.Type{snapshot.Secret}},
		{"a plain route", ingress("name: plain", rules("plain.example.com", "/ web", "/b web")), []snapshot.Type{snapshot.Route}},
		{"a TLS route", ingress("name: secure, annotations: {kubernetes.io/ingress.allow-http: 'false'}",
			secured("s.example.com", "cert")+rules("s.example.com", "/b web")), []snapshot.Type{snapshot.Route}},
		{"a limit", strings.Replace(webService, "name: web", "name: web, annotations: {projectcontour.io/max-requests: '5'}", 1), []snapshot.Type{snapshot.Cluster}},
		{"an unused Service", backendsAt("api", "10.0.0.2"), nil},
		{"an unused Secret", certificate(t, "name: other"), nil},
		{"another class", ingress("name: foreign", "ingressClassName: nginx, "+rules("plain.example.com", "/c api")), nil},
		{"the number of relays", edgeContour("replicas: 5"), nil},
	} {
		before := w.Cache.Snapshot(edgeFleet)
		w.Apply(step.manifest)
		var changed []snapshot.Type
		for _, resourceType := range snapshot.Types() {
			for range before.Diff(w.Cache.Snapshot(edgeFleet), resourceType) {
				changed = append(changed, resourceType)
			}
		}
		if diff := cmp.Diff(step.want, changed); diff != "" {
			t.Errorf("%s (-want +got)\n%s", step.what, diff)
		}
	}
}

func TestAFaultNamesItsFieldAndSparesTheRest(t *testing.T) {
	const host, first = "a.example.com", "spec.rules[0].http.paths[0]"
	good := rules(host, "/good web")
	for name, c := range map[string]struct {
		annotations, spec string
		others            []string
		reason, message   string
	}{
		"a missing Service": {"", rules(host, "/ nowhere", "/good web"), nil, "ServiceNotFound", first + ": Service default/nowhere"},
		"a missing port":    {"", rules(host, "/ api", "/good web"), []string{frontendtest.Service("api", "ports: [{port: 81}]")}, "ServicePortNotFound", first},
		"a bad expression":  {"", rules(host, "/[a web", "/good web"), nil, "InvalidRoute", first},
		"a repeated path":   {"", rules(host, "/good web", "/good web"), nil, "PathConflict", "paths[1]"},
		"a bad endpoint":    {"", good, []string{backendsAt("web", "169.254.0.7")}, "InvalidAddress", "EndpointSlice default/web"},
		"a missing Secret":  {"", secured(host, "cert") + good, nil, "SecretNotFound", "spec.tls[0]: Secret default/cert"},
		"no TLS hosts":      {"", "tls: [{secretName: cert}], " + good, nil, "InvalidTLS", "spec.tls[0]: hosts"},
		"no Secret's name":  {"", "tls: [{hosts: [a.example.com]}], " + good, nil, "InvalidTLS", "spec.tls[0]: secretName"},
		"a bad TLS host":    {"", secured("A_B", "cert") + good, nil, "InvalidHost", "spec.tls[0].hosts[0]"},
		"an ExternalName": {"", rules(host, "/ api", "/good web"),
			[]string{frontendtest.Service("api", "type: ExternalName, externalName: example.org, ports: [{port: 80}]")}, "InvalidService", "enableExternalNameService"},
		"Pennant's own credentials": {"", secured(host, "cert") + good,
			[]string{certificate(t, "name: cert, labels: {pennant.dev/owner-kind: loadbalancer, pennant.dev/owner-name: x}")}, "InvalidSecret", "own-credentials"},
		"crossed versions": {"projectcontour.io/tls-minimum-protocol-version: '1.3', projectcontour.io/tls-maximum-protocol-version: '1.2'",
			secured(host, "cert") + good, []string{certificate(t, "name: cert")}, "InvalidTLS", "tls-minimum-protocol-version"},
		"a star among other targets": {"projectcontour.io/tls-cert-namespace: certs", secured(host, "shared") + good,
			[]string{certificate(t, "name: shared, namespace: certs"), delegation(`["*", other]`)}, "DelegationNotPermitted", "certs/shared"},
	} {
		t.Run(name, func(t *testing.T) {
			w := frontendtest.New(t, contour.FrontEnd(), append(c.others, edgeContour(""), webService, ingress("name: a, annotations: {"+c.annotations+"}", c.spec))...)
			w.ExpectFault("Ingress/a", c.reason, c.message)
			w.ExpectFault("Contour/edge", "")
			if s := w.Cache.Snapshot(edgeFleet); !strings.Contains(w.Printed(edgeFleet), "/good") || s.Len(snapshot.Secret) > 0 || len(s.Missing()) > 0 {
				t.Errorf("want the good path, no secret and nothing missing:\n%s", w.Printed(edgeFleet))
			}
		})
	}
}

func TestAnnotationsWithoutEffectAreWarnedOf(t *testing.T) {
	for annotations, want := range map[string]string{
		"projectcontour.io/response-timeout: soon":                                "response-timeout",
		"projectcontour.io/response-timeout: -1s":                                 "-1s",
		"projectcontour.io/retry-on: '5xx, sometimes'":                            "sometimes",
		"projectcontour.io/num-retries: '3'":                                      "num-retries",
		"projectcontour.io/retry-on: 5xx, projectcontour.io/num-retries: '-2'":    "-2",
		"projectcontour.io/tls-minimum-protocol-version: '1.1'":                   "1.1",
		"nginx.ingress.kubernetes.io/rewrite-target: /":                           "rewrite-target",
		"nginx.ingress.kubernetes.io/whitelist-source-range: '0.0.0.0/0,::/0'":    "",
		"projectcontour.io/ingress.class: contour, cert-manager.io/issuer: acme":  "",
		"projectcontour.io/retry-on: 5xx, projectcontour.io/per-try-timeout: 1ms": "",
	} {
		w := frontendtest.New(t, contour.FrontEnd(), edgeContour(""), webService, ingress("name: a, annotations: {"+annotations+"}", rules("", "/ web")))
		w.ExpectFault("Ingress/a", "")
		got := w.Verdicts["Ingress/a"].Warnings
		if want == "" && len(got) > 0 || want != "" && (len(got) != 1 || !strings.Contains(got[0].Message, want)) {
			t.Errorf("%s: got the warnings %v, want %q", annotations, got, want)
		}
	}
}

func TestAWildcardCertificateOverALiteralRuleIsWarnedOf(t *testing.T) {
	w := frontendtest.New(t, contour.FrontEnd(), edgeContour(""), webService, certificate(t, "name: cert"),
		ingress("name: a", secured("*.example.com", "cert")+rules("a.example.com", "/ web")),
		ingress("name: b", secured("*.example.com", "cert")+rules("*.example.com", "/ web")))
	if got := w.Verdicts["Ingress/a"].Warnings; len(got) != 1 || !strings.Contains(got[0].Message, "list a.example.com itself") {
		t.Errorf("got the warnings %v", got)
	}
	if got := w.Verdicts["Ingress/b"].Warnings; len(got) > 0 {
		t.Errorf("got the warnings %v for the wildcard's own rule", got)
	}
}

func TestALargeCatchAllIsNotCopiedIntoWildcards(t *testing.T) {
	for size, want := range map[int]int{16: 2, 17: 1} {
		var paths []string
		for i := range size {
			paths = append(paths, fmt.Sprintf("/path-%d-end web", i))
		}
		w := frontendtest.New(t, contour.FrontEnd(), edgeContour(""), webService,
			ingress("name: all", rules("", paths...)), ingress("name: wild", rules("*.example.com", "/ web")))
		if got := strings.Count(w.Printed(edgeFleet), "/path-0-end"); got != want {
			t.Errorf("a route of a catch-all of %d is in %d hosts, want %d", size, got, want)
		}
	}
}

func TestBackendsOutlastWhatOnlyTheServiceSays(t *testing.T) {
	const cluster = "default/web/80"
	w := frontendtest.New(t, contour.FrontEnd(), edgeContour(""), ingress("name: a", rules("", "/ web")),
		frontendtest.Service("web", "ipFamilies: [IPv4, IPv6], ports: [{name: http, port: 80}]"),
		frontendtest.Slice("web", "web", "IPv6", "{name: http, port: 8080}", `{addresses: ["fd00::1"]}`))
	w.ExpectBackends(edgeFleet, map[string]string{cluster: "[fd00::1]:8080"})

	renamed, byHand := frontendtest.Service("web", "ports: [{name: renamed, port: 80}]"), backendsAt("web", "10.0.0.1")
	w.Apply(renamed, strings.Replace(byHand, "labels: {", "labels: {endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io, ", 1))
	w.ExpectBackends(edgeFleet, map[string]string{cluster: "10.0.0.1:8080"})
	w.Apply(byHand) // nothing will mend this one, and kube-proxy does not use it either
	w.ExpectBackends(edgeFleet, map[string]string{cluster: ""})
}

func TestIncrementalRoutingEqualsOneFromScratch(t *testing.T) {
	variants := []string{
		edgeContour(""), edgeContour(""), edgeContour("hostOwnership: FirstNamespace, enableExternalNameService: true"), edgeContour("ingressClassName: 'x, contour'"),
		strings.Replace(edgeContour("namespace: {name: second}"), "name: edge", "name: second", 1),
		webService, apiService, frontendtest.Service("api", "type: ExternalName, externalName: example.org, ports: [{port: 80}]"),
		frontendtest.Service("web", "ports: [{name: other, port: 80, appProtocol: https}]"),
		strings.Replace(frontendtest.Service("far", "ports: [{port: 80}]"), "name: far", "name: far, namespace: certs", 1),
		backendsAt("web", "10.0.0.1"), backendsAt("web", "169.254.0.7"), backendsAt("api", "10.0.0.2"),
		certificate(t, "name: cert"), certificate(t, "name: cert"), certificate(t, "name: shared, namespace: certs"),
		strings.Replace(certificate(t, "name: cert"), "BEGIN", "START", 1), delegation("[default]"), delegation("[]"),
		ingress("name: far, namespace: certs, creationTimestamp: '2020-01-02T00:00:00Z'", secured("a.example.com", "shared")+rules("a.example.com", "/ far")),
	}
	for i, name := range []string{"a", "b", "c"} {
		metadata := fmt.Sprintf("name: %s, creationTimestamp: '2020-01-0%dT00:00:00Z'", name, 3-i)
		variants = slices.Concat(variants, []string{
			ingress(metadata, rules("a.example.com", "/ web", "/"+name+".* api")),
			ingress(metadata, "ingressClassName: x, "+secured("a.example.com", "cert")+rules("a.example.com", "/ api")),
			ingress(metadata, secured("*.example.com", "cert")+rules("*.example.com", "/ web")),
			ingress(metadata+", annotations: {projectcontour.io/tls-cert-namespace: certs, ingress.kubernetes.io/force-ssl-redirect: 'true'}",
				secured("a.example.com", "shared")+rules("", "/"+name+" web")),
			ingress(metadata+", annotations: {nginx.ingress.kubernetes.io/auth-type: basic}", rules("a.example.com", "/ web")),
		})
	}
	frontendtest.CheckIncremental(t, contour.FrontEnd(), variants)
}
