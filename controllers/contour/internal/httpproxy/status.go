package httpproxy

import (
	"reflect"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
)

// maxListed bounds the errors, and the warnings, in one status.
const maxListed = 64

type proxyReport = status.Report[*contourv1.HTTPProxy, contourv1.HTTPProxyStatus]

var proxyShape = status.Shape[*contourv1.HTTPProxy, contourv1.HTTPProxyStatus]{
	Status: func(p *contourv1.HTTPProxy) *contourv1.HTTPProxyStatus { return &p.Status },
	Lists: func(want, stored *contourv1.HTTPProxyStatus, stamp status.Stamper) {
		want.Conditions = stamped(want.Conditions, stored.Conditions, stamp)
	},
}

// report has a value only while the status is Pennant's to write, and differs.
func (v verdict) report(r *graph.Reader, publications *graph.Collection[fleet.ID, claims.Publication]) (proxyReport, bool) {
	want := proxyReport{Object: v.object}
	addresses, writes := claims.Published(r, publications, v.fleets...)
	if !writes {
		// What Pennant last said of an object that has left its classes no longer holds.
		want.Status = contourv1.HTTPProxyStatus{CurrentStatus: contourv1.StatusNotReconciled, Description: "Waiting for controller"}
		return want, len(v.fleets) == 0 && source.HasOwnStatus(v.object) && v.object.Status.CurrentStatus != contourv1.StatusNotReconciled
	}
	valid := validity(kind, v.found)
	want.Status = contourv1.HTTPProxyStatus{CurrentStatus: contourv1.StatusValid, Description: valid.Message, Conditions: []contourv1.DetailedCondition{valid}}
	if v.orphaned {
		want.Status.CurrentStatus = contourv1.StatusOrphaned
	} else if len(valid.Errors) > 0 {
		want.Status.CurrentStatus = contourv1.StatusInvalid
	}
	for _, address := range addresses {
		own := corev1.LoadBalancerIngress{IP: address.IP, Hostname: address.Hostname}
		for _, port := range address.Ports {
			own.Ports = append(own.Ports, corev1.PortStatus(port))
		}
		want.Status.LoadBalancer.Ingress = append(want.Status.LoadBalancer.Ingress, own)
	}
	// DNS records may follow the addresses that another controller wrote.
	if len(addresses) == 0 && !source.HasOwnStatus(v.object) {
		want.Status.LoadBalancer = v.object.Status.LoadBalancer
	}
	return want, proxyShape.Differs(want)
}

// validity takes findings in order.
func validity(kind string, found []finding) contourv1.DetailedCondition {
	valid := contourv1.DetailedCondition{Condition: status.Condition(contourv1.ConditionValid)}
	valid.Message = "Valid " + kind
	for _, f := range found {
		list := &valid.Errors
		if f.warning {
			list = &valid.Warnings
		}
		if len(*list) < maxListed {
			*list = append(*list, contourv1.SubCondition{Type: f.part, Status: metav1.ConditionTrue, Reason: f.Reason, Message: f.Storable()})
		}
	}
	if len(valid.Errors) > 0 {
		valid.Status, valid.Reason, valid.Message = metav1.ConditionFalse, "ErrorPresent", valid.Errors[0].Message
	}
	return valid
}

// stamped returns the stored conditions of other controllers, and then the wanted ones with their generation and time.
func stamped(want, stored []contourv1.DetailedCondition, stamp status.Stamper) (all []contourv1.DetailedCondition) {
	var last []metav1.Condition
	for _, c := range stored {
		if c.Type == contourv1.ConditionValid {
			last = append(last, c.Condition)
		} else {
			all = append(all, c)
		}
	}
	for _, c := range want {
		c.Condition = stamp([]metav1.Condition{c.Condition}, last)[0]
		all = append(all, c)
	}
	return all
}

// reportValidity is for the kinds that have no class. It writes while some fleet is not a shadow.
func reportValidity[T source.Object](
	b *frontend.Builder, writers *graph.Collection[bool, struct{}], objects *graph.Collection[frontend.Name, T],
	statusOf func(T) *contourv1.Validity, find func(*graph.Reader, T) []finding,
) {
	shape := status.Shape[T, contourv1.Validity]{Status: statusOf, Lists: func(want, stored *contourv1.Validity, stamp status.Stamper) {
		want.Conditions = stamped(want.Conditions, stored.Conditions, stamp)
	}}
	b.Announce(graph.Map(objects, status.Notice.Equal, func(r *graph.Reader, _ frontend.Name, object T) (status.Notice, bool) {
		return noticeOf(object, ordered(find(r, object))), true
	}))
	frontend.WriteStatus(b, shape, graph.Map(objects, graph.Never, func(r *graph.Reader, _ frontend.Name, object T) (status.Report[T, contourv1.Validity], bool) {
		_, writes := writers.Get(r, true)
		valid := validity(reflect.TypeFor[T]().Elem().Name(), ordered(find(r, object)))
		return status.Report[T, contourv1.Validity]{Object: object, Status: contourv1.Validity{Conditions: []contourv1.DetailedCondition{valid}}}, writes
	}))
}
