package provision_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/util/validation"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/provision"
)

func TestValidate(t *testing.T) {
	for text, field := range map[string]string{
		`{}`: "",
		`{address: "2001:db8::1", ports: [{number: 19001, protocol: UDP}, {number: 53, protocol: UDP}, {number: 53}]}`: "",
		`proxies: {resources: {limits: {cpu: 50m, memory: 64Mi}}}`:                                                     "",

		`replicas: -1`:                           "replicas",
		`address: example.com`:                   "address",
		`address: 127.0.0.1`:                     "address",
		`address: 10.0.0.1/32`:                   "address",
		`podLabels: {a: "b c"}`:                  "podLabels",
		`ports: [{number: 80}, {number: 19001}]`: "ports[1].port",
		`ports: [{number: 0}]`:                   "ports[0].port",
		`ports: [{number: 80}, {number: 80}]`:    "ports[1]",
		`ports: [{number: 80, protocol: SCTP}]`:  "ports[0].protocol",
		`ports: [{number: 1, appProtocol: a b}]`: "ports[0].appProtocol",

		`{ports: [{number: 80, nodePort: 30000}], proxies: {service: {type: ClusterIP}}}`: "ports[0].nodePort",
		`proxies: {service: {type: ClusterIP, externalTrafficPolicy: Local}}`:             "proxies.service.externalTrafficPolicy",
		`proxies: {service: {type: NodePort, loadBalancerClass: a}}`:                      "proxies.service.loadBalancerClass",
		`proxies: {service: {type: NodePort, loadBalancerSourceRanges: [10.0.0.0/8]}}`:    "proxies.service.loadBalancerSourceRanges",
		`proxies: {service: {loadBalancerSourceRanges: [10.0.0.0/8, 10.0.0.1]}}`:          "proxies.service.loadBalancerSourceRanges[1]",
		`proxies: {service: {loadBalancerSourceRanges: [10.0.0.1/8]}}`:                    "proxies.service.loadBalancerSourceRanges[0]",
		`proxies: {service: {annotations: {"a b": c}}}`:                                   "proxies.service.annotations",
		`proxies: {service: {annotations: {pennant.dev/applied: c}}}`:                     "proxies.service.annotations[pennant.dev/applied]",
		`proxies: {resources: {requests: {memory: 1Gi}, limits: {memory: 512Mi}}}`:        "proxies.resources.limits.memory",
		`proxies: {resources: {limits: {memory: 512}}}`:                                   "proxies.resources.limits.memory",
		`proxies: {resources: {limits: {cpu: 0}}}`:                                        "proxies.resources.limits.cpu",
		`proxies: {resources: {requests: {cpu: -1}}}`:                                     "proxies.resources.requests.cpu",
		`proxies: {image: "envoy:1 "}`:                                                    "proxies.image",
		`proxies: {nodeSelector: {"a b": c}}`:                                             "proxies.nodeSelector",
		`proxies: {priorityClassName: High}`:                                              "proxies.priorityClassName",
		`proxies: {imagePullSecrets: [{}]}`:                                               "proxies.imagePullSecrets[0].name",
		`proxies: {imagePullSecrets: [{name: a}, {name: a}]}`:                             "proxies.imagePullSecrets[1]",
	} {
		var w provision.Workload
		if err := yaml.UnmarshalStrict([]byte(text), &w); err != nil {
			t.Fatal(err)
		}
		if err := provision.Validate(w); (err == nil) != (field == "") || err != nil && !strings.HasPrefix(err.Error(), field+": ") {
			t.Errorf("%s: got %v, want a fault in %q", text, err, field)
		}
	}
}

func TestName(t *testing.T) {
	name := naming.Of
	// These never change: they are the names of objects that exist.
	for owner, want := range map[string]string{"web": "web-envoy", "example.com": "envoy-example-com-a379a6f6eeafb9a5"} {
		if got := name(owner); got != want {
			t.Errorf("Name(%q) = %q, want %q", owner, got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		owner := rapid.StringMatching(`[a1]{1,70}([-.][a1]{1,60}){0,3}`).Draw(t, "owner")
		if faults := validation.IsDNS1035Label(name(owner)); len(faults) > 0 {
			t.Fatalf("%q: %v", name(owner), faults)
		}
		if provision.NamedAfter("gwproxy").Of(owner) == name(owner) {
			t.Fatalf("two kinds share %q", name(owner))
		}
		for _, other := range []string{owner + "a", strings.ReplaceAll(owner, ".", "-"), name(owner), strings.TrimSuffix(name(owner), "-envoy")} {
			if other != owner && name(other) == name(owner) {
				t.Fatalf("%q and %q share %q", owner, other, name(owner))
			}
		}
	})
}

func TestOverlay(t *testing.T) {
	const group = `{image: a, workers: 4, nodeSelector: {a: b}, tolerations: [{key: a}], resources: {limits: {cpu: 1}},
		drain: {delaySeconds: 5, timeoutSeconds: 6}, service: {type: NodePort, annotations: {a: b}}, proxyProtocol: {fromClients: true, toBackends: V2}}`
	const member = `{image: b, nodeSelector: {c: d}, tolerations: [], resources: {requests: {cpu: 2}},
		drain: {delaySeconds: 0}, service: {annotations: {c: d}}, proxyProtocol: {fromClients: false}}`
	want := proxies(t, `{image: b, workers: 4, nodeSelector: {c: d}, tolerations: [], resources: {requests: {cpu: 2}},
		drain: {delaySeconds: 0, timeoutSeconds: 6}, service: {type: NodePort, annotations: {c: d}}, proxyProtocol: {fromClients: false, toBackends: V2}}`)
	base, over := proxies(t, group), proxies(t, member)
	got := provision.Overlay(&base, &over)
	if diff := cmp.Diff([]pennantv1.Proxies{want, proxies(t, group), proxies(t, member)}, []pennantv1.Proxies{got, base, over}); diff != "" {
		t.Errorf("result, base and over: -want +got:\n%s", diff)
	}
}

// A field that is added to the API must not be lost on the way.
func TestOverlayKnowsEveryField(t *testing.T) {
	var full pennantv1.Proxies
	fill(reflect.ValueOf(&full).Elem())
	empty := proxies(t, `{drain: {}, service: {}, proxyProtocol: {}}`)
	for _, got := range []pennantv1.Proxies{
		provision.Overlay(&full, &empty), provision.Overlay(&empty, &full), provision.Overlay(&full, nil), provision.Overlay(nil, &full),
	} {
		if diff := cmp.Diff(full, got); diff != "" {
			t.Errorf("-want +got:\n%s", diff)
		}
	}
}

// fill makes a value and all its fields differ from zero.
func fill(v reflect.Value) {
	switch {
	case !v.CanSet():
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field)
		}
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
	case v.Kind() == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
	case v.Kind() == reflect.String:
		v.SetString("set")
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	default:
		v.SetInt(1)
	}
}
