package gateway

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/pennant/pennant/controllers/contour/internal/annotation"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

type policyObjects = graph.Collection[frontend.Name, *gatewayv1.BackendTLSPolicy]

// backendPolicy is a BackendTLSPolicy, less its status.
type backendPolicy struct {
	seniority
	targets    []gatewayv1.LocalPolicyTargetReferenceWithSectionName
	validation gatewayv1.BackendTLSPolicyValidation
}

// backends is the clusters and endpoints of all fleets, and the policies that secure them.
type backends struct {
	routing.Backends
	authorities *resources

	services   *endpoints.Catalogue
	secrets    secrets
	policies   *graph.Collection[frontend.Name, *backendPolicy]
	byService  *graph.Index[frontend.Name, frontend.Name, *backendPolicy]
	namespaces *graph.Collection[string, struct{}] // that have any policy
	// fleets has those that send to a policy's Services.
	fleets *graph.Index[frontend.Name, policyUse, fleet.ID]
}

type policyUse struct {
	policy frontend.Name
	fleet  fleet.ID
}

func serveBackends(services *endpoints.Catalogue, placements *graph.Collection[placementKey, *placement], plans plans, objects *policyObjects, secrets secrets) backends {
	b := backends{services: services, secrets: secrets}
	b.policies = graph.Map(objects, graph.Deep, func(_ *graph.Reader, name frontend.Name, o *gatewayv1.BackendTLSPolicy) (*backendPolicy, bool) {
		return &backendPolicy{seniority{o.CreationTimestamp.Time, routeID{Name: name}}, slices.DeleteFunc(slices.Clone(o.Spec.TargetRefs), isNoService), o.Spec.Validation}, true
	})
	b.byService = graph.NewIndex(b.policies, func(name frontend.Name, p *backendPolicy) (names []frontend.Name) {
		for _, target := range p.targets {
			names = append(names, nameIn(name.Namespace, nil, target.Name))
		}
		return names
	})
	b.namespaces = graph.Distinct(b.policies, func(name frontend.Name, _ *backendPolicy) []string { return []string{name.Namespace} })

	used := graph.Distinct(placements, func(key placementKey, p *placement) []routing.Use {
		uses := make([]routing.Use, len(p.rules.upstreams))
		for i, upstream := range p.rules.upstreams {
			uses[i] = routing.Use{Fleet: key.fleet, Upstream: upstream}
		}
		return uses
	})
	b.Backends = routing.ServeUpstreams(plans.routing, used, services, b.tune)

	uses := graph.Distinct(graph.Map(used, slices.Equal, func(r *graph.Reader, u routing.Use, _ struct{}) ([]*backendPolicy, bool) {
		policies := b.policiesOf(r, u.Upstream)
		return policies, len(policies) > 0
	}), func(u routing.Use, policies []*backendPolicy) (uses []policyUse) {
		for _, p := range policies {
			uses = append(uses, policyUse{p.id.Name, u.Fleet})
		}
		return uses
	})
	b.fleets = graph.NewIndex(graph.Map(uses, graph.Same, func(_ *graph.Reader, u policyUse, _ struct{}) (fleet.ID, bool) { return u.fleet, true }),
		func(u policyUse, _ fleet.ID) []frontend.Name { return []frontend.Name{u.policy} })
	b.authorities = routing.ServeAuthorities(graph.FlatMap(uses, graph.Same, func(r *graph.Reader, u policyUse, _ struct{}) map[routing.SecretKey]string {
		if pem := secrets.policies.Need(r, u.policy).pem; pem != "" {
			return map[routing.SecretKey]string{{Fleet: u.fleet, Name: authoritiesOf(u.policy.String())}: pem}
		}
		return nil
	}))
	return b
}

func isNoService(target gatewayv1.LocalPolicyTargetReferenceWithSectionName) bool {
	return target.Group != corev1.GroupName || target.Kind != "Service"
}

// policiesOf returns those of an upstream's Service, the oldest first. None is for bytes that are passed on as they came.
func (b *backends) policiesOf(r *graph.Reader, u routing.Upstream) []*backendPolicy {
	if _, some := b.namespaces.Get(r, u.Service.Namespace); !some || u.Traffic == routing.TCP || u.Traffic == routing.UDP {
		return nil
	}
	return b.byService.List(r, u.Service, func(a, b *backendPolicy) int { return a.compare(b.seniority) })
}

// firstFor returns the first policy for a named port of a Service, or with no name, for all its ports.
func firstFor(policies []*backendPolicy, service, port string) *backendPolicy {
	for _, p := range policies {
		for _, target := range p.targets {
			if string(target.Name) == service && string(ptr.Deref(target.SectionName, "")) == port {
				return p
			}
		}
	}
	return nil
}

func (b *backends) tune(r *graph.Reader, u routing.Use, cluster *model.HTTPCluster, service *endpoints.Service, port corev1.ServicePort) {
	annotation.Cluster(r, u, cluster, service, port)
	cluster.TLS = cluster.TLS || ptr.Deref(port.AppProtocol, "") == "kubernetes.io/wss"
	for _, limit := range []*uint32{&cluster.Limits.Connections, &cluster.Limits.PendingRequests, &cluster.Limits.Requests, &cluster.Limits.Retries} {
		*limit = cmp.Or(*limit, model.Unlimited.Requests)
	}
	policies := b.policiesOf(r, u.Upstream)
	policy := cmp.Or(firstFor(policies, u.Service.Name, port.Name), firstFor(policies, u.Service.Name, ""))
	if policy == nil {
		return
	}
	if cluster.Closed = policy.refusal(b.secrets.policies.Need(r, policy.id.Name)).Exists(); cluster.Closed {
		return
	}
	cluster.Verify = policy.verification()
	if identity, wanted := b.secrets.identities.Get(r, u.Fleet); wanted && !identity.fault.Exists() {
		cluster.Verify.Certificate = clientCertificate
	}
}

// refusal says why no backend could pass the policy's checks.
func (p *backendPolicy) refusal(t trust) status.Fault {
	switch known := ptr.Deref(p.validation.WellKnownCACertificates, ""); {
	case len(p.validation.CACertificateRefs) > 0 && t.pem == "":
		return status.Fault{Reason: string(gatewayv1.BackendTLSPolicyReasonNoValidCACertificate), Message: t.fault.Message}
	case len(p.validation.CACertificateRefs) == 0 && known != gatewayv1.WellKnownCACertificatesSystem:
		return status.Faultf(string(gatewayv1.PolicyReasonInvalid), "spec.validation.wellKnownCACertificates: only System is known, and not %q", known)
	default:
		return status.Fault{}
	}
}

func (p *backendPolicy) verification() *model.BackendTLS {
	verify := &model.BackendTLS{ServerName: string(p.validation.Hostname)}
	if len(p.validation.CACertificateRefs) > 0 {
		verify.Authority = authoritiesOf(p.id.String())
	}
	for _, name := range p.validation.SubjectAltNames {
		if name.Type == gatewayv1.URISubjectAltNameType {
			verify.URIs = append(verify.URIs, string(name.URI))
		} else {
			verify.DNSNames = append(verify.DNSNames, string(name.Hostname))
		}
	}
	if len(p.validation.SubjectAltNames) == 0 {
		verify.DNSNames = []string{verify.ServerName}
	}
	return verify
}
