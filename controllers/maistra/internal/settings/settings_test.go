package settings_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/pennant/pennant/controllers/maistra/internal/settings"
	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/model"
)

func read(t *testing.T, spec string) (s settings.Settings, unsupported []string, _ error) {
	t.Helper()
	merged, err := merge(t, spec, nil)
	if err != nil {
		t.Fatal(err)
	}
	s, fields, err := settings.Read(merged, "mesh", endpoints.Policy{})
	for _, f := range fields {
		unsupported = append(unsupported, strings.TrimPrefix(f.Field, "spec.istio."))
	}
	return s, unsupported, err
}

func global(values string) string { return "istio: {global: {" + values + "}}" }
func proxy(values string) string  { return global("proxy: {" + values + "}") }

func amounts(cpu, memory string) corev1.ResourceList {
	return corev1.ResourceList{"cpu": resource.MustParse(cpu), "memory": resource.MustParse(memory)}
}

func ranges(texts ...string) (all []netip.Prefix) {
	for _, text := range texts {
		all = append(all, netip.MustParsePrefix(text))
	}
	return all
}

func defaults() settings.Settings {
	small := corev1.ResourceRequirements{Requests: amounts("10m", "128Mi")}
	return settings.Settings{
		Sidecar: model.Sidecar{Log: model.AccessLog{Off: true}}, ClusterDomain: "cluster.local", PreferLocal: true, Gateway: "ClusterIP", Defaults: small,
		Proxy: settings.Proxy{Image: image, Resources: small, Workers: 2, LogLevel: "warning", Capture: agent.Capture{Include: ranges("0.0.0.0/0", "::/0")}},
	}
}

func TestHonouredValues(t *testing.T) {
	type S = settings.Settings
	zipkin := func(host string, percent float64) func(*S) {
		return func(s *S) {
			s.Sidecar.Tracing = model.Tracing{Collector: model.DNSName{Host: host, Port: 9411}, Percent: percent}
		}
	}
	for spec, change := range map[string]func(*S){
		"networkType: subnet": func(*S) {},
		"threeScale: {enabled: false, PARAM_THREESCALE_X: 1}":  func(*S) {},
		"networkType: networkpolicy":                           func(s *S) { s.Isolate = true },
		global("mtls: {enabled: true}"):                        func(s *S) { s.Sidecar.Strict = true },
		global("mtls: {enabled: 'true'}"):                      func(s *S) { s.Sidecar.Strict = true },
		global("outboundTrafficPolicy: {mode: REGISTRY_ONLY}"): func(s *S) { s.Sidecar.RegistryOnly = true },
		global("localityLbSetting: {enabled: false}"):          func(s *S) { s.PreferLocal = false },
		global("trustDomain: a.b, trustDomainAliases: [c.d]"):  func(s *S) { s.TrustDomain, s.Aliases = "a.b", []string{"c.d"} },

		global("hub: 'mirror:5000/x/', tag: 7"):        func(s *S) { s.Proxy.Image = "mirror:5000/x/envoy:7" },
		global("tag: '1.40'"):                          func(s *S) { s.Proxy.Image = "example.com/proxies/envoy:1.40" },
		global("hub: null, tag: null"):                 func(s *S) { s.Proxy.Image = "envoy" },
		global("tag: x, proxy: {image: 'a/envoy:v2'}"): func(s *S) { s.Proxy.Image = "a/envoy:v2" },
		global("imagePullPolicy: Always, imagePullSecrets: [key]"): func(s *S) {
			s.Proxy.PullPolicy, s.Proxy.PullSecrets = "Always", []corev1.LocalObjectReference{{Name: "key"}}
		},
		global("defaultResources: {limits: {cpu: 0.5, memory: 64Mi}}"): func(s *S) {
			s.Defaults = corev1.ResourceRequirements{Requests: amounts("10m", "64Mi"), Limits: amounts("500m", "64Mi")}
			s.Proxy.Resources = s.Defaults
		},
		proxy("resources: {requests: {cpu: 1, memory: 1.1Ki}}"): func(s *S) { s.Proxy.Resources.Requests = amounts("1", "1127") },

		proxy("autoInject: enabled"):             func(s *S) { s.AutoInject = true },
		proxy("concurrency: 0, logLevel: debug"): func(s *S) { s.Proxy.Workers, s.Proxy.LogLevel = 0, "debug" },
		proxy("concurrency: '4', logLevel: off"): func(s *S) { s.Proxy.Workers, s.Proxy.LogLevel = 4, "off" },
		proxy("clusterDomain: corp"):             func(s *S) { s.ClusterDomain = "corp" },
		proxy("includeIPRanges: '10.1.2.3/8, fd00::/8', excludeIPRanges: 10.9.0.0/16, excludeInboundPorts: 81, excludeOutboundPorts: '25,587'"): func(s *S) {
			s.Proxy.Capture = agent.Capture{Include: ranges("10.0.0.0/8", "fd00::/8"), Exclude: ranges("10.9.0.0/16"), BareInbound: []uint16{81}, BareOutbound: []uint16{25, 587}}
		},

		proxy("accessLogFile: '', accessLogEncoding: JSON"):               func(*S) {},
		proxy("accessLogFile: /dev/stdout"):                               func(s *S) { s.Sidecar.Log = model.AccessLog{} },
		proxy("accessLogFile: /var/log/a, accessLogFormat: '%PROTOCOL%'"): func(s *S) { s.Sidecar.Log = model.AccessLog{File: "/var/log/a", Format: "%PROTOCOL%"} },
		proxy(`accessLogFile: /dev/stderr, accessLogEncoding: JSON, accessLogFormat: '{"p": "%PROTOCOL%"}'`): func(s *S) {
			s.Sidecar.Log = model.AccessLog{File: "/dev/stderr", Fields: map[string]string{"p": "%PROTOCOL%"}}
		},

		global("tracer: {zipkin: {address: 'spans:9411'}}"):                                    zipkin("spans", 1),
		"istio: {tracing: {enabled: true}, pilot: {traceSampling: 12.5}}":                      zipkin("zipkin.mesh.svc.cluster.local", 12.5),
		"istio: {tracing: {enabled: false}, global: {tracer: {zipkin: {address: 'spans:1'}}}}": func(*S) {},

		"istio: {gateways: {istio-ingressgateway: {type: NodePort}}}":                    func(s *S) { s.Gateway = "NodePort" },
		"istio: {gateways: {istio-ingressgateway: {enabled: false, autoscaleMax: 3}}}":   func(s *S) { s.Gateway = "" },
		"istio: {gateways: {enabled: false, istio-egressgateway: {enabled: true}}}":      func(s *S) { s.Gateway = "" },
		"istio: {global: {controlPlaneSecurityEnabled: true, mtls: {auto: true}}, a: 0}": func(*S) {},
	} {
		want := defaults()
		change(&want)
		got, unsupported, err := read(t, spec)
		if diff := cmp.Diff(want, got, cmpopts.EquateComparable(netip.Prefix{})); diff != "" || unsupported != nil || err != nil {
			t.Errorf("%s: unsupported %q, error %v, -want +got:\n%s", spec, unsupported, err, diff)
		}
	}
}

func TestBadValuesNameTheirField(t *testing.T) {
	const inGlobal, inProxy = "spec.istio.global.", "spec.istio.global.proxy."
	for spec, field := range map[string]string{
		"version: v2.0":                 "spec.version",
		"networkType: multitenant":      "spec.networkType",
		"threeScale: {enabled: true}":   "spec.threeScale.enabled",
		"threeScale: {enabled: 'true'}": "spec.threeScale.enabled",

		global("mtls: true"):                                  inGlobal + "mtls",
		global("mtls: {enabled: strict}"):                     inGlobal + "mtls.enabled",
		global("outboundTrafficPolicy: {mode: registry}"):     inGlobal + "outboundTrafficPolicy.mode",
		global("trustDomain: 'spiffe://a'"):                   inGlobal + "trustDomain",
		global("trustDomainAliases: a"):                       inGlobal + "trustDomainAliases",
		global("trustDomainAliases: [a, '']"):                 inGlobal + "trustDomainAliases",
		global("tag: 1.40"):                                   inGlobal + "tag",
		global("hub: [a]"):                                    inGlobal + "hub",
		global("imagePullPolicy: always"):                     inGlobal + "imagePullPolicy",
		global("imagePullSecrets: [{name: a}]"):               inGlobal + "imagePullSecrets",
		global("defaultResources: {request: {cpu: 1}}"):       inGlobal + "defaultResources",
		global("tracer: {zipkin: {address: spans}}"):          inGlobal + "tracer.zipkin.address",
		global("tracer: {zipkin: {address: 'localhost:80'}}"): inGlobal + "tracer.zipkin.address",

		proxy("resources: {limits: {memory: '1e-99999999'}}"): inProxy + "resources.limits.memory",
		proxy("resources: {limits: {memory: 1GB}}"):           inProxy + "resources.limits.memory",
		proxy("resources: {requests: {cpu: -1}}"):             inProxy + "resources.requests.cpu",
		proxy("resources: {requests: {gpu: 1}}"):              inProxy + "resources.requests.gpu",

		proxy("image: proxyv2"):             inProxy + "image",
		proxy("image: null"):                inProxy + "image",
		proxy("autoInject: true"):           inProxy + "autoInject",
		proxy("concurrency: -1"):            inProxy + "concurrency",
		proxy("logLevel: loud"):             inProxy + "logLevel",
		proxy("clusterDomain: A_B"):         inProxy + "clusterDomain",
		proxy("includeIPRanges: 10.0.0.1"):  inProxy + "includeIPRanges",
		proxy("excludeInboundPorts: 65536"): inProxy + "excludeInboundPorts",
		proxy("excludeOutboundPorts: [80]"): inProxy + "excludeOutboundPorts",
		proxy("accessLogFile: /var/log/.."): inProxy + "accessLogFile",
		proxy("accessLogEncoding: XML"):     inProxy + "accessLogEncoding",

		proxy("accessLogFile: /dev/stdout, accessLogFormat: '%NONSENSE%'"):               inProxy + "accessLogFormat",
		proxy("accessLogFile: /dev/stdout, accessLogEncoding: JSON, accessLogFormat: a"): inProxy + "accessLogFormat",

		"istio: {pilot: {traceSampling: 101}}":                            "spec.istio.pilot.traceSampling",
		"istio: {pilot: {traceSampling: NaN}}":                            "spec.istio.pilot.traceSampling",
		"istio: {gateways: {istio-ingressgateway: {type: ExternalName}}}": "spec.istio.gateways.istio-ingressgateway.type",
	} {
		if _, _, err := read(t, spec); err == nil || !strings.HasPrefix(err.Error(), field+": ") || strings.Contains(err.Error(), "; spec.") {
			t.Errorf("%s: got %v, want one fault, of %s", spec, err, field)
		}
	}
}

// typical has the values that are common in manifests for Maistra's operator.
const typical = `
istio:
  global:
    proxy:
      resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {cpu: 500m, memory: 128Mi}}
  gateways:
    istio-egressgateway: {autoscaleEnabled: false}
    istio-ingressgateway: {autoscaleEnabled: false, ior_enabled: false}
  mixer:
    policy: {autoscaleEnabled: false}
    telemetry: {autoscaleEnabled: false, resources: {requests: {cpu: 100m}}}
  pilot: {autoscaleEnabled: false, traceSampling: 100}
  kiali: {enabled: true}
  grafana: {enabled: true}
  tracing: {enabled: true, jaeger: {template: all-in-one}}`

func TestUnsupportedValues(t *testing.T) {
	for spec, want := range map[string]string{
		typical: "grafana.enabled kiali.enabled mixer.telemetry.resources.requests.cpu tracing.jaeger.template",
		"istio: {kiali: {enabled: false, hub: x}, a: {b: '', c: [], d: {}, e: null, f: 'false'}}": "",
		"istio: {gateways: {istio-egressgateway: {enabled: true}}}":                               "gateways.istio-egressgateway.enabled",
		"istio: {gateways: {istio-ingressgateway: {ports: [{port: 81}]}}}":                        "gateways.istio-ingressgateway.ports",
		global("mlts: {enabled: true}, mtls.enabled: true"):                                       "global.mlts.enabled global[mtls.enabled]",
	} {
		if _, got, err := read(t, spec); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, %v, want %s", spec, got, err, want)
		}
	}
	var many strings.Builder
	for i := range 101 {
		fmt.Fprintf(&many, "k%d: 1, ", i)
	}
	if _, got, err := read(t, global(many.String())); err != nil || len(got) != 100 {
		t.Errorf("of 101 values, %d are listed: %v", len(got), err)
	}
}
