package httpproxy

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	extensionv1 "github.com/pennant/pennant/apis/projectcontour/v1alpha1"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/status"
)

const reasonBadProtocol = "InconsistentProtocol"

// extension is an ExtensionService.
type extension struct {
	pool      routing.Pool
	authority string
	timeout   model.Timeout
	found     []finding
	invalid   bool
}

func (e *extension) speaksGRPC() bool { return e != nil && !e.invalid && e.pool.Tuning.Speaks.HTTP2 }

// Extensions are all the ExtensionServices of the cluster.
type Extensions struct {
	// Pools has those that are valid.
	Pools *graph.Collection[frontend.Name, routing.Pool]

	extensions   *graph.Collection[frontend.Name, *extensionv1.ExtensionService]
	all, settled *graph.Collection[frontend.Name, *extension]
}

func readExtensions(objects *graph.Collection[frontend.Name, *extensionv1.ExtensionService], refs references) Extensions {
	all := graph.Map(objects, graph.Deep, func(r *graph.Reader, name frontend.Name, object *extensionv1.ExtensionService) (*extension, bool) {
		l := lowering{references: refs, reader: r, name: name}
		return l.extension(&object.Spec), true
	})
	return Extensions{
		extensions: objects, all: all, settled: graph.Latest(all),
		Pools: graph.Map(all, graph.Deep, func(_ *graph.Reader, _ frontend.Name, e *extension) (routing.Pool, bool) { return e.pool, !e.invalid }),
	}
}

// LimitService returns how a fleet's listeners ask for rate limits, and the pool that this names.
func (all Extensions) LimitService(r *graph.Reader, wish *operatorv1.RateLimitService) (model.LimitService, frontend.Name) {
	if wish == nil {
		return model.LimitService{}, frontend.Name{}
	}
	name := frontend.Name(wish.ExtensionService)
	service := model.LimitService{
		Cluster: routing.PoolCluster(name), Authority: authorityOf(name), Domain: cmp.Or(wish.Domain, "contour"),
		FailOpen: wish.FailOpen, QuotaHeaders: wish.EnableXRateLimitHeaders, Exhausted: wish.EnableResourceExhaustedCode,
	}
	if e, exists := all.settled.Get(r, name); exists {
		service.Authority, service.Timeout = e.authority, e.timeout
	}
	return service, name
}

func authorityOf(name frontend.Name) string { return "extension." + name.Namespace + "." + name.Name }

func (l *lowering) extension(spec *extensionv1.ExtensionServiceSpec) *extension {
	timeouts, at := ptr.Deref(spec.TimeoutPolicy, contourv1.TimeoutPolicy{}), specPath.Child("timeoutPolicy")
	l.ignore(timeouts.Idle != "", inSpec, at.Child("idle"), "only a route has requests that can be idle")
	e := &extension{authority: authorityOf(l.name), timeout: l.timeout(inSpec, reasonBadTimeout, at.Child("response"), timeouts.Response)}
	tuning := &e.pool.Tuning
	tuning.Speaks, tuning.Idle = protocols[cmp.Or(spec.Protocol, "h2")], l.timeout(inSpec, reasonBadTimeout, at.Child("idleConnection"), timeouts.IdleConnection)
	tuning.Balancing.Strategy, _ = l.strategy(inSpec, specPath.Child("loadBalancerPolicy"), spec.LoadBalancerPolicy, false)
	if wish, at := spec.UpstreamValidation, specPath.Child("validation"); wish != nil {
		if !tuning.Speaks.TLS {
			l.fail(inSpec, reasonBadProtocol, at, "it needs the protocol h2")
		}
		tuning.Verify = l.verification(at, wish, secretFaults{inTLS, backendSecrets.undelegated, backendSecrets.invalid})
		if len(validation.IsDNS1123Subdomain(strings.ToLower(wish.SubjectName))) == 0 {
			e.authority, tuning.ServerName = wish.SubjectName, serverName(wish.SubjectName)
		}
	}
	if limits := spec.CircuitBreakerPolicy; limits != nil {
		e.pool.Limits = model.Limits{
			Connections: count(limits.MaxConnections), PendingRequests: count(limits.MaxPendingRequests), Requests: count(limits.MaxRequests),
			Retries: count(limits.MaxRetries), ConnectionsPerBackend: count(limits.PerHostMaxConnections),
		}
	}
	e.pool.Members = l.members(specPath.Child("services"), spec.Services)
	e.found, e.invalid = l.found, l.faults > 0
	return e
}

func (l *lowering) members(at *field.Path, targets []extensionv1.ExtensionServiceTarget) (members []routing.Member) {
	if len(targets) == 0 {
		l.fail(inService, reasonUnresolved, at, "it needs at least one")
	}
	weighted := slices.ContainsFunc(targets, func(t extensionv1.ExtensionServiceTarget) bool { return t.Weight > 0 })
	var total uint64
	for i, target := range targets {
		name, weight := frontend.Name{Namespace: l.name.Namespace, Name: target.Name}, uint32(1)
		if weighted {
			weight = count(target.Weight)
		}
		total += uint64(weight)
		switch upstream, fault := routing.Resolve(l.reader, l.services, name, intstr.FromInt32(target.Port), routing.HTTP); {
		case fault.Exists():
			l.fail(inService, reasonUnresolved, at.Index(i), fault.Message)
		case upstream.External:
			l.fail(inService, "UnsupportedServiceType", at.Index(i), fmt.Sprintf("Service %s is of type ExternalName", name))
		case weight > 0:
			members = append(members, routing.Member{Upstream: upstream, Weight: weight})
		}
	}
	if total > math.MaxUint32 {
		l.fail(inService, status.ReasonInvalidSpec, at, fmt.Sprintf("the weights add up to more than %d", uint32(math.MaxUint32)))
	}
	return members
}
