package provision

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/ipam"
)

// minMemory leaves an Envoy with a small configuration some room for connections.
var minMemory = resource.MustParse("64Mi")

// Validate says what is wrong with a workload, field by field. What only the
// cluster can judge, such as a quota or an affinity, shows in [Observed].
func Validate(w Workload) error {
	return Summarize(slices.Concat(
		apivalidation.ValidateNonnegativeField(int64(w.Replicas), field.NewPath("replicas")),
		metavalidation.ValidateLabels(w.PodLabels, field.NewPath("podLabels")),
		ValidateAddress(w.Address, field.NewPath("address")),
		ValidatePorts(w, field.NewPath("ports")),
		ValidateProxies(w.Proxies, field.NewPath("proxies")),
		validateDefaultImage(w),
		ValidateContainer(Workload{Container: w.Container}, nil),
		ValidateArgs(w, field.NewPath("args")),
	))
}

// ValidateContainer is the part of [Validate] that concerns the image and the resources under a path.
func ValidateContainer(w Workload, path *field.Path) field.ErrorList {
	return slices.Concat(validateResources(w, path.Child("resources")), validatePods(w, path))
}

// ValidateProxies is the part of [Validate] that concerns the struct that all kinds share.
func ValidateProxies(proxies pennantv1.Proxies, path *field.Path) field.ErrorList {
	w := Workload{Proxies: proxies}
	return slices.Concat(validateService(w, path.Child("service")), ValidateContainer(w, path))
}

// Summarize makes one error of any number, with the same text in any order.
func Summarize(faults field.ErrorList) error {
	if len(faults) == 0 {
		return nil
	}
	// Some come in the order of a map, and the text ends up in a status.
	texts := make([]string, len(faults))
	for i, fault := range faults {
		texts[i] = fault.Error()
	}
	slices.Sort(texts)
	return errors.New(strings.Join(texts, "; "))
}

// ValidateAddress checks an address that a Service is to ask for. It may be empty.
func ValidateAddress(text string, path *field.Path) field.ErrorList {
	if text == "" {
		return nil
	}
	address, err := netip.ParseAddr(text)
	if err != nil || !ipam.Usable(address) {
		return field.ErrorList{field.Invalid(path, text, "must be a unicast IP address, and neither loopback nor link-local")}
	}
	return nil
}

// ValidatePorts is the part of [Validate] that concerns the ports.
func ValidatePorts(w Workload, path *field.Path) (faults field.ErrorList) {
	seen := map[string]bool{}
	for i, port := range w.Ports {
		path := path.Index(i)
		faults = append(faults, invalid(path.Child("port"), port.Number, validation.IsValidPortNum(int(port.Number)))...)
		if supported := []corev1.Protocol{corev1.ProtocolTCP, corev1.ProtocolUDP}; !slices.Contains(supported, port.protocol()) {
			faults = append(faults, field.NotSupported(path.Child("protocol"), port.Protocol, supported))
		}
		if port.protocol() == corev1.ProtocolTCP && port.target() == int32(w.healthPort()) {
			faults = append(faults, field.Invalid(path.Child("port"), port.target(), "Envoy serves readiness and statistics on this TCP port"))
		}
		if seen[port.plainName()] {
			faults = append(faults, field.Duplicate(path, fmt.Sprintf("%d/%s", port.Number, port.protocol())))
		}
		seen[port.plainName()] = true
		if port.NodePort != 0 && w.service().Type == corev1.ServiceTypeClusterIP {
			faults = append(faults, field.Forbidden(path.Child("nodePort"), "a ClusterIP Service has no node ports"))
		}
		if port.AppProtocol != nil {
			faults = append(faults, invalid(path.Child("appProtocol"), *port.AppProtocol, validation.IsQualifiedName(*port.AppProtocol))...)
		}
	}
	return faults
}

func validateService(w Workload, path *field.Path) field.ErrorList {
	service := w.service()
	faults := apivalidation.ValidateAnnotations(service.Annotations, path.Child("annotations"))
	for key := range maps.Keys(service.Annotations) {
		if strings.HasPrefix(key, "pennant.dev/") {
			faults = append(faults, field.Forbidden(path.Child("annotations").Key(key), "pennant.dev/ is Pennant's own prefix"))
		}
	}
	unfit := func(name string) {
		faults = append(faults, field.Forbidden(path.Child(name), fmt.Sprintf("does not apply to a %s Service", service.Type)))
	}
	if service.ExternalTrafficPolicy != "" && service.Type == corev1.ServiceTypeClusterIP {
		unfit("externalTrafficPolicy")
	}
	if class := service.LoadBalancerClass; class != "" {
		faults = append(faults, invalid(path.Child("loadBalancerClass"), class, validation.IsQualifiedName(class))...)
		if service.Type != corev1.ServiceTypeLoadBalancer {
			unfit("loadBalancerClass")
		}
	}
	if len(service.LoadBalancerSourceRanges) > 0 && service.Type != corev1.ServiceTypeLoadBalancer {
		unfit("loadBalancerSourceRanges")
	}
	for i, text := range service.LoadBalancerSourceRanges {
		if prefix, err := netip.ParsePrefix(text); err != nil || prefix != prefix.Masked() || prefix.Addr().Is4In6() {
			faults = append(faults, field.Invalid(path.Child("loadBalancerSourceRanges").Index(i), text,
				"must be a CIDR with no host bits set, such as 192.0.2.0/24"))
		}
	}
	return faults
}

func validateResources(w Workload, path *field.Path) (faults field.ErrorList) {
	requests, limits := w.resources()
	for name, request := range requests {
		if request.Sign() < 0 {
			faults = append(faults, field.Invalid(path.Child("requests", string(name)), request.String(), "must not be negative"))
		}
	}
	for name, limit := range limits {
		path, request := path.Child("limits", string(name)), requests[name]
		switch {
		case name == corev1.ResourceMemory && limit.Cmp(minMemory) < 0:
			faults = append(faults, field.Invalid(path, limit.String(), "Envoy needs at least "+minMemory.String()))
		case limit.Sign() <= 0:
			faults = append(faults, field.Invalid(path, limit.String(), "must be above zero"))
		case limit.Cmp(request) < 0:
			faults = append(faults, field.Invalid(path, limit.String(), "is below the request of "+request.String()))
		}
	}
	return faults
}

// validateImage refuses what Kubernetes would take in a Deployment, so that only its Pods would fail.
func validateImage(image string, path *field.Path) field.ErrorList {
	if strings.ContainsAny(image, " \t\r\n") {
		return field.ErrorList{field.Invalid(path, image, "must not hold white space")}
	}
	return nil
}

func validateDefaultImage(w Workload) field.ErrorList {
	if w.Proxies.Image != "" {
		return nil
	}
	return validateImage(w.DefaultImage, field.NewPath("the default image"))
}

func validatePods(w Workload, path *field.Path) field.ErrorList {
	p := w.Proxies
	faults := metavalidation.ValidateLabels(p.NodeSelector, path.Child("nodeSelector"))
	faults = append(faults, validateImage(p.Image, path.Child("image"))...)
	if name := p.PriorityClassName; name != "" {
		faults = append(faults, invalid(path.Child("priorityClassName"), name, validation.IsDNS1123Subdomain(name))...)
	}
	for i, secret := range p.ImagePullSecrets {
		path := path.Child("imagePullSecrets").Index(i)
		faults = append(faults, invalid(path.Child("name"), secret.Name, validation.IsDNS1123Subdomain(secret.Name))...)
		if slices.Contains(p.ImagePullSecrets[:i], secret) {
			faults = append(faults, field.Duplicate(path, secret.Name))
		}
	}
	return faults
}

func invalid[T cmp.Ordered](path *field.Path, value T, reasons []string) field.ErrorList {
	if len(reasons) == 0 {
		return nil
	}
	return field.ErrorList{field.Invalid(path, value, reasons[0])}
}
