package contour

import (
	"cmp"
	"fmt"
	"maps"

	"k8s.io/utils/ptr"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/controllers/contour/internal/gateway"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// serveGateways gives each controller name to the oldest Contour that has it and has a fleet.
func serveGateways(b *frontend.Builder, installations *graph.Collection[fleet.ID, installation]) *graph.Collection[string, gateway.Controller] {
	nameOf := func(_ fleet.ID, in installation) []string {
		if name := in.contour.Spec.GatewayControllerName; name != "" {
			return []string{name}
		}
		return nil
	}
	byName := graph.NewIndex(installations, nameOf)
	controllers := graph.Map(graph.Distinct(installations, nameOf), graph.Deep, func(r *graph.Reader, name string, _ struct{}) (gateway.Controller, bool) {
		for _, in := range byName.List(r, name, oldestFirst) {
			if namespace, exists := in.namespace(); exists {
				return controllerOf(in, namespace), true
			}
		}
		return gateway.Controller{Idle: true}, true
	})
	gateway.Serve(b, controllers, proxyHeader)
	return controllers
}

func oldestFirst(a, b installation) int {
	return cmp.Or(a.contour.CreationTimestamp.Compare(b.contour.CreationTimestamp.Time), cmp.Compare(a.owner.ID().String(), b.owner.ID().String()))
}

func controllerOf(in installation, namespace string) gateway.Controller {
	spec := &in.contour.Spec
	c := gateway.Controller{
		Contour: in.owner, Proxies: ptr.Deref(spec.Proxies, pennantv1.Proxies{}),
		Shadow: spec.Shadow, ExternalNames: spec.EnableExternalNameService, OnDemand: spec.OnDemandCertificates,
	}
	shared := readSettings(spec)
	c.Settings, c.Connect = shared.Settings, shared.connect
	own := in.workload
	if own == nil {
		return c
	}
	// Fixed addresses and node ports can be only one Service's, which is the Contour's own.
	service := *own.Proxies.Service
	service.Annotations = maps.Clone(service.Annotations)
	delete(service.Annotations, awsAllocations)
	c.Workload = &provision.Workload{
		Replicas: ptr.Deref(ptr.Deref(spec.Envoy, operatorv1.EnvoyWorkload{}).Replicas, defaultReplicas),
		Proxies:  own.Proxies, Notes: own.Notes,
	}
	c.Workload.Proxies.Service = &service
	if own.Relays.Replicas > 0 {
		c.Workload.RelayedBy = siteOf(in.owner.ID(), namespace, provision.Move{}).RelaysOf(in.owner)
	}
	return c
}

// outranked lists a controller name that another Contour serves.
func outranked(r *graph.Reader, controllers *graph.Collection[string, gateway.Controller], c *operatorv1.Contour) (fields status.Unsupported) {
	serving, named := controllers.Get(r, c.Spec.GatewayControllerName)
	fields.Note(named && !serving.Idle && serving.Contour.ID() != ownerOf(c).ID(), specPath.Child("gatewayControllerName").String(),
		fmt.Sprintf("Contour %s/%s serves that name", serving.Contour.Namespace, serving.Contour.Name))
	return fields
}
