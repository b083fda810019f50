// Package settings merges a control plane's profiles, and reads the values that Pennant honours.
package settings

import (
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// Settings are those of one control plane.
type Settings struct {
	// Sidecar lacks the names of its secrets.
	Sidecar       model.Sidecar
	TrustDomain   string // empty is the Mesh's own
	Aliases       []string
	ClusterDomain string
	// PreferLocal sends a global Service's traffic to other clusters only as far as this one lacks backends.
	PreferLocal bool
	AutoInject  bool
	Isolate     bool
	Proxy       Proxy
	// Gateway is the type of the ingress gateway's Service, or empty if there is none.
	Gateway corev1.ServiceType
	// Defaults are the resources of the gateway, and of a gRPC client's agent.
	Defaults corev1.ResourceRequirements
}

// Proxy is what is fixed in a Pod when it is injected.
type Proxy struct {
	Image       string
	PullPolicy  corev1.PullPolicy
	PullSecrets []corev1.LocalObjectReference
	Resources   corev1.ResourceRequirements
	Workers     int
	LogLevel    string
	Capture     agent.Capture
}

// maxUnsupported bounds a status, since the values have no schema.
const maxUnsupported = 100

// alreadySo are the switches that ask, when they are on, for what Pennant always does.
var alreadySo = []string{
	"global.controlPlaneSecurityEnabled", "global.mtls.auto", "pilot.enabled", "security.enabled",
	"sidecarInjectorWebhook.enabled", "sidecarInjectorWebhook.rewriteAppHTTPProbe",
}

var addOns = []string{"kiali", "grafana", "prometheus", "tracing", "mixer", "galley"}

// Read takes what [Merge] has returned. The built-in profiles have only values that
// are honoured, so all that is unsupported was written by a user.
func Read(merged *spec, namespace string, backends endpoints.Policy) (s Settings, unsupported status.Unsupported, _ error) {
	values, _ := parse(merged.Istio) // Merge has parsed it
	r := &reader{root: values.over(nil), faults: refusals(merged)}
	s = Settings{
		TrustDomain:   parsed(r, "global.trustDomain", "", parseDomain),
		ClusterDomain: parsed(r, "global.proxy.clusterDomain", "cluster.local", parseDomain),
		PreferLocal:   r.flag("global.localityLbSetting.enabled", true),
		AutoInject:    r.choice("global.proxy.autoInject", "disabled", "enabled") == "enabled",
		Isolate:       merged.NetworkType == maistrav1.NetworkPolicies,
		Aliases:       decode[[]string](r, "global.trustDomainAliases", "a list of domains"),
		Defaults:      r.resources("global.defaultResources"),
	}
	for _, alias := range s.Aliases {
		if _, err := parseDomain(alias); err != nil {
			r.refuse("global.trustDomainAliases", alias, err.Error())
		}
	}
	s.Proxy = r.proxy(s.Defaults)
	s.Sidecar = model.Sidecar{
		Strict:       r.flag("global.mtls.enabled", false),
		RegistryOnly: r.choice("global.outboundTrafficPolicy.mode", "ALLOW_ANY", "REGISTRY_ONLY") == "REGISTRY_ONLY",
		Log:          r.accessLog(),
		Tracing:      r.tracing("zipkin."+namespace+".svc."+s.ClusterDomain, backends),
	}
	s.Gateway = r.gateway()
	for _, path := range alreadySo {
		r.take(path)
	}
	r.root.visit(istioPath, func(at *field.Path) {
		reason := "Pennant installs no Istio, and has no such setting"
		if part, _, _ := strings.Cut(strings.TrimPrefix(at.String(), istioPath.String()+"."), "."); slices.Contains(addOns, part) {
			reason = "Pennant does not install this add-on"
		}
		unsupported.Note(len(unsupported) < maxUnsupported, at.String(), reason)
	})
	return s, unsupported, provision.Summarize(r.faults)
}

func refusals(merged *spec) (faults field.ErrorList) {
	at := field.NewPath("spec")
	if merged.Version != dialect {
		faults = append(faults, field.NotSupported(at.Child("version"), merged.Version, []string{dialect}))
	}
	if merged.NetworkType == maistrav1.NetworkMultitenant {
		faults = append(faults, field.Forbidden(at.Child("networkType"), "multitenant needs OpenShift's SDN; networkpolicy isolates the members too"))
	}
	if threeScale, _ := parse(merged.ThreeScale); threeScale != nil && threeScale.fields["enabled"] != nil && !threeScale.isOff() {
		faults = append(faults, field.Forbidden(at.Child("threeScale", "enabled"), "Pennant has no 3scale adapter, so the APIs would be left unguarded"))
	}
	return faults
}

func (r *reader) gateway() corev1.ServiceType {
	const ingress = "gateways.istio-ingressgateway"
	enabled, all := r.flag(ingress+".enabled", false), r.flag("gateways.enabled", true)
	if !all {
		r.take("gateways")
	}
	if !all || !enabled {
		r.take(ingress)
		return ""
	}
	return corev1.ServiceType(r.choice(ingress+".type", "ClusterIP", "NodePort", "LoadBalancer"))
}

func (r *reader) proxy(defaults corev1.ResourceRequirements) Proxy {
	const at = "global.proxy."
	p := Proxy{
		Image:      r.image(),
		PullPolicy: corev1.PullPolicy(r.choice("global.imagePullPolicy", "", "IfNotPresent", "Always", "Never")),
		Resources:  r.resources(at + "resources"),
		// Zero is a worker for each of the node's cores.
		Workers:  int(math.Ceil(r.number(at+"concurrency", 2, 0, 256))),
		LogLevel: parsed(r, at+"logLevel", "warning", parseLogLevel),
		Capture: agent.Capture{
			Include: listed(r, at+"includeIPRanges", "*", parseRange), Exclude: listed(r, at+"excludeIPRanges", "", parseRange),
			BareInbound: listed(r, at+"excludeInboundPorts", "", parsePort), BareOutbound: listed(r, at+"excludeOutboundPorts", "", parsePort),
		},
	}
	if len(p.Resources.Requests)+len(p.Resources.Limits) == 0 {
		p.Resources = defaults
	}
	for _, name := range decode[[]string](r, "global.imagePullSecrets", "a list of names") {
		if _, err := parseDomain(name); err != nil {
			r.refuse("global.imagePullSecrets", name, err.Error())
		}
		p.PullSecrets = append(p.PullSecrets, corev1.LocalObjectReference{Name: name})
	}
	return p
}

// image takes a proxy.image with a slash or a colon for a whole reference.
func (r *reader) image() string {
	hub, name, tag := r.text("global.hub"), r.text("global.proxy.image"), r.tag()
	image := name
	if !strings.ContainsAny(name, "/:") {
		image = strings.TrimSuffix(path.Join(hub, name)+":"+tag, ":")
	}
	switch {
	case name == "" || strings.ContainsFunc(image, unicode.IsSpace):
		r.refuse("global.proxy.image", image, "must make the name of an image, with global.hub and global.tag")
	case strings.HasPrefix(path.Base(name), "proxyv2"):
		r.refuse("global.proxy.image", name, "must be a stock Envoy, and not Istio's proxy")
	}
	return image
}

func (r *reader) tag() string {
	const at = "global.tag"
	tag := decode[intstr.IntOrString](r, at, "in quotes, since YAML reads 1.40 as 1.4")
	if tag == (intstr.IntOrString{}) {
		return ""
	}
	return tag.String()
}
