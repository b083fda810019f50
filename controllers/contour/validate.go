package contour

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

var (
	specPath       = field.NewPath("spec")
	proxiesPath    = specPath.Child("proxies")
	placementPath  = specPath.Child("nodePlacement")
	publishingPath = specPath.Child("networkPublishing", "envoy")
	balancerPath   = publishingPath.Child("loadBalancer")
	parametersPath = balancerPath.Child("providerParameters")
)

// validate says what is wrong with a spec, beyond what its schema checks.
func validate(spec *operatorv1.ContourSpec) field.ErrorList {
	publishing := &spec.NetworkPublishing.Envoy
	relays, envoys := placements(spec)
	faults := slices.Concat(
		invalid(specPath.Child("namespace", "name"), spec.Namespace.Name, validation.IsDNS1123Label(namespaceOf(spec))),
		validateContainerPorts(publishing.ContainerPorts),
		validatePlacement(relays, placementPath.Child("contour")),
		validatePlacement(envoys, placementPath.Child("envoy")),
		validateProxies(spec),
		validateStatusAddresses(spec.IngressStatusAddresses),
		readSettings(spec).faults,
	)
	switch serviceType(publishing) {
	case corev1.ServiceTypeNodePort:
		return append(faults, validateNodePorts(publishing.NodePorts)...)
	case corev1.ServiceTypeLoadBalancer:
		return append(faults, validateProvider(publishing.LoadBalancer.ProviderParameters)...)
	default:
		return faults
	}
}

func validateContainerPorts(ports []operatorv1.ContainerPort) field.ErrorList {
	path := publishingPath.Child("containerPorts")
	faults := validatePair(ports, path)
	for i, port := range ports {
		if use, taken := map[int32]string{healthPort: "readiness and statistics", adminPort: "its read-only admin pages"}[port.PortNumber]; taken {
			faults = append(faults, field.Invalid(path.Index(i).Child("portNumber"), port.PortNumber, "Envoy serves "+use+" on this port"))
		}
	}
	return faults
}

func validateNodePorts(pinned []operatorv1.NodePort) field.ErrorList {
	ports := make([]operatorv1.ContainerPort, len(pinned))
	for i, port := range pinned {
		ports[i] = operatorv1.ContainerPort{Name: port.Name, PortNumber: ptr.Deref(port.PortNumber, 0)}
	}
	return validatePair(ports, publishingPath.Child("nodePorts"))
}

// validatePair checks a list that the schema has held to two ports or none.
func validatePair(ports []operatorv1.ContainerPort, path *field.Path) (faults field.ErrorList) {
	names := []string{httpName, httpsName}
	for i, port := range ports {
		if !slices.Contains(names, port.Name) {
			faults = append(faults, field.NotSupported(path.Index(i).Child("name"), port.Name, names))
		} else if i > 0 && port.Name == ports[0].Name {
			faults = append(faults, field.Duplicate(path.Index(i).Child("name"), port.Name))
		}
		if i > 0 && port.PortNumber != 0 && port.PortNumber == ports[0].PortNumber {
			faults = append(faults, field.Duplicate(path.Index(i).Child("portNumber"), port.PortNumber))
		}
	}
	return faults
}

func validateProvider(p operatorv1.ProviderParameters) (faults field.ErrorList) {
	chosen := cmp.Or(p.Type, operatorv1.AWS)
	only := func(provider operatorv1.Provider, block string, present bool) {
		if present && provider != chosen {
			faults = append(faults, field.Forbidden(parametersPath.Child(block), fmt.Sprintf("the type is %s", chosen)))
		}
	}
	only(operatorv1.AWS, "aws", p.AWS != nil)
	only(operatorv1.Azure, "azure", p.Azure != nil)
	only(operatorv1.GCP, "gcp", p.GCP != nil)
	if p.Azure != nil {
		faults = append(faults, provision.ValidateAddress(p.Azure.Address, parametersPath.Child("azure", "address"))...)
	}
	if p.GCP != nil {
		faults = append(faults, provision.ValidateAddress(p.GCP.Address, parametersPath.Child("gcp", "address"))...)
	}
	return faults
}

func validatePlacement(p operatorv1.Placement, path *field.Path) field.ErrorList {
	return append(metavalidation.ValidateLabels(p.NodeSelector, path.Child("nodeSelector")), validateTolerations(p.Tolerations, path.Child("tolerations"))...)
}

// validateTolerations names the field as the user wrote it, which the API
// server's refusal of a merged list would not.
func validateTolerations(tolerations []corev1.Toleration, path *field.Path) (faults field.ErrorList) {
	operators := []corev1.TolerationOperator{corev1.TolerationOpEqual, corev1.TolerationOpExists, corev1.TolerationOpLt, corev1.TolerationOpGt}
	effects := []corev1.TaintEffect{corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute}
	for i, t := range tolerations {
		path, exists := path.Index(i), t.Operator == corev1.TolerationOpExists
		switch {
		case t.Operator != "" && !slices.Contains(operators, t.Operator):
			faults = append(faults, field.NotSupported(path.Child("operator"), t.Operator, operators))
		case t.Effect != "" && !slices.Contains(effects, t.Effect):
			faults = append(faults, field.NotSupported(path.Child("effect"), t.Effect, effects))
		case t.Key == "" && !exists:
			faults = append(faults, field.Required(path.Child("key"), "unless the operator is Exists"))
		case t.Value != "" && exists:
			faults = append(faults, field.Forbidden(path.Child("value"), "the operator is Exists"))
		case t.TolerationSeconds != nil && t.Effect != corev1.TaintEffectNoExecute:
			faults = append(faults, field.Forbidden(path.Child("tolerationSeconds"), "the effect is not NoExecute"))
		case t.Key != "":
			faults = append(faults, metavalidation.ValidateLabelName(t.Key, path.Child("key"))...)
		}
	}
	return faults
}

// validateProxies lets spec.proxies add to the other fields, and never overrule them.
func validateProxies(spec *operatorv1.ContourSpec) field.ErrorList {
	proxies := ptr.Deref(spec.Proxies, pennantv1.Proxies{})
	service, published := ptr.Deref(proxies.Service, pennantv1.Service{}), serviceType(&spec.NetworkPublishing.Envoy)
	_, envoys := placements(spec)
	faults := slices.Concat(
		validateTolerations(proxies.Tolerations, proxiesPath.Child("tolerations")),
		disagreements(proxies.NodeSelector, proxiesPath.Child("nodeSelector"), envoys.NodeSelector, placementPath.Child("envoy", "nodeSelector")),
		disagreements(service.Annotations, proxiesPath.Child("service", "annotations"), balancerOf(spec).annotations, balancerPath),
	)
	if service.Type != "" && service.Type != published {
		faults = append(faults, field.Invalid(proxiesPath.Child("service", "type"), string(service.Type),
			fmt.Sprintf("%s makes it %s; set the type there", publishingPath.Child("type"), published)))
	}
	service.Type, proxies.Service = published, &service
	return append(faults, provision.ValidateProxies(proxies, proxiesPath)...)
}

func disagreements(added map[string]string, path *field.Path, settled map[string]string, by *field.Path) (faults field.ErrorList) {
	for key, value := range added {
		if other, ok := settled[key]; ok && other != value {
			faults = append(faults, field.Invalid(path.Key(key), value, fmt.Sprintf("%s makes it %q", by, other)))
		}
	}
	return faults
}

func validateStatusAddresses(addresses []string) (faults field.ErrorList) {
	for i, address := range addresses {
		if !isStatusAddress(address) {
			faults = append(faults, field.Invalid(specPath.Child("ingressStatusAddresses").Index(i), address, "must be an IP address, or a DNS name in lower case"))
		}
	}
	return faults
}

func soundAddresses(addresses []string) []string {
	return slices.DeleteFunc(slices.Clone(addresses), func(address string) bool { return !isStatusAddress(address) })
}

func isStatusAddress(text string) bool {
	if address, err := netip.ParseAddr(text); err == nil {
		return address.Zone() == "" && !address.Is4In6()
	}
	// No top-level domain is a number, so 192.0.2.256 is a slip and not a name.
	return len(validation.IsDNS1123Subdomain(text)) == 0 && strings.Trim(text[strings.LastIndex(text, ".")+1:], "0123456789") != ""
}

func invalid(path *field.Path, value string, reasons []string) field.ErrorList {
	if len(reasons) == 0 {
		return nil
	}
	return field.ErrorList{field.Invalid(path, value, reasons[0])}
}

// unsupportedIn lists the fields that are set and have no effect.
func unsupportedIn(spec *operatorv1.ContourSpec) status.Unsupported {
	fields := balancerOf(spec).unsupported
	publishing := &spec.NetworkPublishing.Envoy
	relays, _ := placements(spec)
	fields.Note(len(publishing.NodePorts) > 0 && publishing.Type != operatorv1.NodePortService, publishingPath.Child("nodePorts").String(), "they apply only to a NodePortService")
	fields.Note(len(relays.NodeSelector)+len(relays.Tolerations) > 0 && ptr.Deref(spec.Replicas, defaultReplicas) == 0,
		placementPath.Child("contour").String(), "spec.replicas is 0, so there is no relay to place")
	fields.Note(spec.GatewayClassRef != "", specPath.Child("gatewayClassRef").String(), "it is deprecated, and had no effect in contour-operator either")
	fields.Note(spec.OnDemandCertificates && spec.GatewayControllerName == "", specPath.Child("onDemandCertificates").String(), "it applies only to Gateways, and spec.gatewayControllerName is not set")
	return fields
}
