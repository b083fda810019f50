package contour

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/status"
)

const (
	awsPrefix        = "service.beta.kubernetes.io/aws-load-balancer-"
	awsProxyProtocol = awsPrefix + "proxy-protocol"
	awsAllocations   = awsPrefix + "eip-allocations"
	azurePrefix      = "service.beta.kubernetes.io/azure-load-balancer-"
)

// balancer is what spec.networkPublishing.envoy.loadBalancer asks of the Service.
type balancer struct {
	annotations map[string]string
	address     string
	unsupported status.Unsupported
}

func balancerOf(spec *operatorv1.ContourSpec) balancer {
	publishing := &spec.NetworkPublishing.Envoy
	parameters, internal := publishing.LoadBalancer.ProviderParameters, publishing.LoadBalancer.Scope == operatorv1.Internal
	b := balancer{annotations: map[string]string{}}
	switch {
	case serviceType(publishing) != corev1.ServiceTypeLoadBalancer:
		// The schema's defaults are there whatever the type, and were not asked for.
		parameters.Type = cmp.Or(parameters.Type, operatorv1.AWS)
		if internal || parameters != (operatorv1.ProviderParameters{Type: operatorv1.AWS}) {
			b.ignore(balancerPath, "only a LoadBalancerService has a balancer")
		}
	case parameters.Type == operatorv1.Azure:
		b.azure(ptr.Deref(parameters.Azure, operatorv1.AzureParameters{}), internal)
	case parameters.Type == operatorv1.GCP:
		b.gcp(ptr.Deref(parameters.GCP, operatorv1.GCPParameters{}), internal)
	default:
		b.aws(ptr.Deref(parameters.AWS, operatorv1.AWSParameters{}), internal, !refusesProxyHeader(spec.Proxies))
	}
	return b
}

func refusesProxyHeader(proxies *pennantv1.Proxies) bool {
	return proxies != nil && proxies.ProxyProtocol != nil && !ptr.Deref(proxies.ProxyProtocol.FromClients, true)
}

func (b *balancer) aws(p operatorv1.AWSParameters, internal, proxyHeader bool) {
	if p.Type == operatorv1.NLB {
		b.annotations[awsPrefix+"type"] = "nlb"
	} else {
		b.annotations[awsPrefix+"backend-protocol"] = "tcp"
		if proxyHeader {
			b.annotations[awsProxyProtocol] = "*"
		}
	}
	if internal {
		b.annotations[awsPrefix+"internal"] = "true"
	}
	b.parameter(awsAllocations, strings.Join(p.AllocationIDs, ","),
		p.Type == operatorv1.NLB && !internal, parametersPath.Child("aws", "allocationIds"), "an External NLB")
}

func (b *balancer) azure(p operatorv1.AzureParameters, internal bool) {
	b.address = p.Address
	if internal {
		b.annotations[azurePrefix+"internal"] = "true"
	}
	b.parameter(azurePrefix+"resource-group", p.ResourceGroup, !internal, parametersPath.Child("azure", "resourceGroup"), "an External balancer")
	b.parameter(azurePrefix+"internal-subnet", p.Subnet, internal, parametersPath.Child("azure", "subnet"), "an Internal balancer")
}

func (b *balancer) gcp(p operatorv1.GCPParameters, internal bool) {
	b.address = p.Address
	if internal {
		b.annotations["networking.gke.io/load-balancer-type"] = "Internal"
		b.annotations["cloud.google.com/load-balancer-type"] = "Internal"
	}
	b.parameter("networking.gke.io/internal-load-balancer-subnet", p.Subnet, internal, parametersPath.Child("gcp", "subnet"), "an Internal balancer")
}

// parameter turns one that is set into an annotation, if it fits this balancer.
func (b *balancer) parameter(annotation, value string, fits bool, path *field.Path, suited string) {
	switch {
	case value == "":
	case fits:
		b.annotations[annotation] = value
	default:
		b.ignore(path, "it applies only to "+suited)
	}
}

func (b *balancer) ignore(path *field.Path, reason string) {
	b.unsupported.Note(true, path.String(), reason)
}
