package maistra

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/controllers/maistra/internal/dataplane"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// components has what the parts of a control plane are judged by.
type components struct {
	planes    *graph.Collection[frontend.Name, *plane]
	realms    *graph.Collection[string, dataplane.Realm]
	standings *graph.Index[string, fleet.ID, dataplane.Standing]
	webhooks  func(*graph.Reader) status.Fault
	hasMeshes bool
}

type planeStatus = maistrav1.ServiceMeshControlPlaneStatus

// because gives a condition that holds the original's reason for that.
func because(reason string, c metav1.Condition) metav1.Condition {
	if c.Status == metav1.ConditionTrue {
		c.Reason = reason
	}
	return c
}

// under gives a fault the original's reason in place of its own.
func under(reason string, fault status.Fault) status.Fault {
	if fault.Exists() {
		fault.Reason = reason
	}
	return fault
}

func reportPlanes(b *frontend.Builder, o objects, c components) {
	frontend.Report(b, o.planes, status.Shape[*maistrav1.ServiceMeshControlPlane, planeStatus]{
		Status: func(p *maistrav1.ServiceMeshControlPlane) *planeStatus { return &p.Status },
		Common: func(s *planeStatus) *pennantv1.Status { return &s.Status },
		Lists:  stampComponents,
	}, func(r *graph.Reader, object *maistrav1.ServiceMeshControlPlane) planeStatus {
		p := c.planes.Need(r, source.NameOf(object))
		if p == nil {
			return object.Status // it is waiting
		}
		return c.statusOf(r, o, p, &object.Status)
	})
}

func stampComponents(want, stored *planeStatus, stamp status.Stamper) {
	want.Conditions, want.Components = stamp(want.Conditions, stored.Conditions), slices.Clone(want.Components)
	for i, component := range want.Components {
		var before []metav1.Condition
		if at := slices.IndexFunc(stored.Components, func(old maistrav1.ComponentStatus) bool { return old.Resource == component.Resource }); at >= 0 {
			before = stored.Components[at].Conditions
		}
		want.Components[i].Conditions = stamp(component.Conditions, before)
	}
}

func (c components) statusOf(r *graph.Reader, o objects, p *plane, stored *planeStatus) (s planeStatus) {
	var unready, missing status.Fault
	programmed, ready := status.Faultf("NoConfiguration", "there is no valid configuration to serve"), 0
	add := func(name string, fault status.Fault) {
		if unready = cmp.Or(unready, under("ComponentsNotReady", fault.At(name))); !fault.Exists() {
			ready++
		}
		s.Components = append(s.Components, maistrav1.ComponentStatus{Resource: name, Conditions: []metav1.Condition{status.Condition(pennantv1.ConditionReady, fault)}})
	}
	if p.applied != nil {
		s.LastAppliedConfiguration, s.ObservedGeneration, s.ReconciledVersion, s.Mesh = p.applied, p.generation, p.reconciledVersion(), p.mesh.Name
		var broken status.Fault
		s.ConnectedProxies, programmed, broken = c.proxies(r, p, stored)
		webhooks, security := c.webhooks(r), c.security(r, o, p)
		add("pilot", broken)
		add("security", security)
		add("sidecarInjectorWebhook", webhooks)
		if p.Gateway != "" {
			add("gateways", gatewayFault(r, o, p))
		}
		for _, fault := range []status.Fault{security, webhooks} {
			if fault.Reason == reasonDependency || fault.Reason == frontend.ReasonNoWebhooks {
				missing = cmp.Or(missing, under(reasonDependency, fault))
			}
		}
	}
	s.Annotations = map[string]string{"readyComponentCount": fmt.Sprintf("%d/%d", ready, len(s.Components)), "alwaysReadyComponents": ""}

	// It stays installed from the first time that it is ready, for as long as it is in service.
	var uninstalled status.Fault
	if p.applied == nil || !meta.IsStatusConditionTrue(stored.Conditions, maistrav1.ConditionInstalled) {
		uninstalled = cmp.Or(under("InstallError", cmp.Or(p.fault, missing)), under("ResourceCreated", unready))
	}
	success := "InstallSuccessful"
	if p.generation > 1 {
		success = "UpdateSuccessful"
	}
	s.Status = status.Of(p.unsupported,
		status.Condition(pennantv1.ConditionAccepted, p.fault),
		because("InstallSuccessful", status.Condition(maistrav1.ConditionInstalled, uninstalled)),
		because(success, status.Condition(maistrav1.ConditionReconciled, p.fault, missing, under("PausingInstall", uninstalled))),
		status.Condition(pennantv1.ConditionProgrammed, programmed),
		because("ComponentsReady", status.Condition(pennantv1.ConditionReady, under("ComponentsNotReady", p.fault), unready)))
	return s
}

func byFleet(a, b dataplane.Standing) int {
	return cmp.Or(cmp.Compare(a.Fleet.Kind, b.Fleet.Kind), cmp.Compare(a.Fleet.Namespace, b.Fleet.Namespace), cmp.Compare(a.Fleet.Name, b.Fleet.Name))
}

// proxies counts all the fleets as one. broken is set by a fault that will not pass by itself.
func (c components) proxies(r *graph.Reader, p *plane, stored *planeStatus) (connected int32, programmed, broken status.Fault) {
	const noProxies = "NoProxies"
	var behind status.Fault
	for _, s := range c.standings.List(r, p.owner.Namespace, byFleet) {
		connected += s.Connected
		switch fault := s.Programmed.At(s.Fleet.String()); fault.Reason {
		case "", noProxies:
		case status.ReasonPending, "NoConfiguration":
			behind = cmp.Or(behind, under(status.ReasonPending, fault))
		case "Disconnected", "Stuck", status.ReasonUnheard:
			programmed = cmp.Or(programmed, fault)
		default:
			broken = cmp.Or(broken, fault)
		}
	}
	// Each new Pod and Service is a change that proxies take a moment over.
	if last := meta.FindStatusCondition(stored.Conditions, pennantv1.ConditionProgrammed); last != nil && last.Status == metav1.ConditionTrue && last.ObservedGeneration == p.generation {
		behind = status.Fault{}
	}
	if programmed = cmp.Or(broken, programmed, behind); connected == 0 {
		programmed = cmp.Or(programmed, status.Faultf(noProxies, "no sidecar or gRPC client is connected"))
	}
	return connected, programmed, broken
}

func (c components) security(r *graph.Reader, o objects, p *plane) status.Fault {
	if !c.hasMeshes {
		return status.Faultf(reasonDependency, "identities come from a Mesh, and --front-ends leaves out mesh")
	}
	if m, exists := o.meshes.Get(r, p.mesh); exists {
		// One that is pending is the leaf of a new account, and no fault of the others'.
		if fault := status.FaultOf(m.Status.Conditions, meshv1.ConditionCertificatesReady); fault.Exists() && fault.Reason != status.ReasonPending {
			return fault.At("Mesh " + p.mesh.Name)
		}
	}
	if _, exists := c.realms.Get(r, p.owner.Namespace); !exists {
		return status.Faultf(status.ReasonPending, "Mesh %s has no root yet", p.mesh.Name)
	}
	return status.Fault{}
}

func gatewayFault(r *graph.Reader, o objects, p *plane) status.Fault {
	gateway, exists := o.contours.Get(r, frontend.Name{Namespace: p.owner.Namespace, Name: gatewayName})
	switch {
	case exists && !provision.BelongsTo(gateway, p.owner):
		return status.Faultf("NameTaken", "Contour %s exists and is not this control plane's", gatewayName)
	case !exists || meta.FindStatusCondition(gateway.Status.Conditions, pennantv1.ConditionReady) == nil:
		return status.Faultf(status.ReasonPending, "Contour %s has no status yet; it needs the front end contour", gatewayName)
	}
	return status.FaultOf(gateway.Status.Conditions, pennantv1.ConditionReady).At("Contour " + gatewayName)
}
