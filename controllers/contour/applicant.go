package contour

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// Why a Contour is not accepted.
const (
	reasonNotPermitted     = "NamespaceNotPermitted"
	reasonNamespaceInUse   = "NamespaceInUse"
	reasonOperatorConflict = "OperatorConflict"
)

// applicant is a Contour on its own, before it is weighed against others.
type applicant struct {
	owner fleet.Owner
	// contour lacks its status, which changes with every snapshot.
	contour  *operatorv1.Contour
	workload *provision.Workload // nil if there is a fault
	fault    status.Fault

	wanted string // the namespace that its spec names
	held   string // the one in which it already runs, if any

	recorded string // the one that its status names

	// moving says that its Envoys are in the held namespace, and it wants another.
	moving                        bool
	barred, leaving, hasFinalizer bool
}

func readApplicants(
	b *frontend.Builder, contours *graph.Collection[frontend.Name, *operatorv1.Contour], services *graph.Collection[frontend.Name, *corev1.Service],
) *graph.Collection[fleet.ID, applicant] {
	catalogue, admins := b.Endpoints(), b.AdminNamespaces()
	hasEnvoys := watchEnvoys(b)
	return graph.FlatMap(contours, graph.Deep, func(r *graph.Reader, _ frontend.Name, c *operatorv1.Contour) map[fleet.ID]applicant {
		a := applicant{
			owner: ownerOf(c),
			contour: &operatorv1.Contour{Spec: c.Spec, ObjectMeta: metav1.ObjectMeta{
				Namespace: c.Namespace, Name: c.Name, UID: c.UID, CreationTimestamp: c.CreationTimestamp,
			}},
			wanted: namespaceOf(&c.Spec),
			// Status says where, and not the objects' labels: anyone could put those
			// on a Secret of their own, and would be issued the fleet's credentials.
			held:         c.Status.Namespace,
			recorded:     c.Status.Namespace,
			barred:       len(admins) > 0 && !slices.Contains(admins, c.Namespace),
			leaving:      c.DeletionTimestamp != nil,
			hasFinalizer: slices.Contains(c.Finalizers, operatorv1.Finalizer),
		}
		a.moving = a.held != a.wanted && hasEnvoys(r, a.owner, a.held)
		if !a.moving && ownService(r, services, a.owner, a.wanted) != nil {
			a.held = a.wanted // status may be behind
		}
		if a.barred || a.leaving {
			a.held = ""
		}
		if a.barred {
			a.fault = status.Faultf(reasonNotPermitted, "metadata.namespace: Pennant's --admin-namespaces admits Contours only in %s", strings.Join(admins, ", "))
		} else if err := provision.Summarize(validate(&c.Spec)); err != nil {
			a.fault = status.Faultf(status.ReasonInvalidSpec, "%v", err)
		} else {
			a.workload = workloadOf(&c.Spec, catalogue.PrefersIPv6(r))
		}
		return map[fleet.ID]applicant{a.owner.ID(): a}
	})
}

func ownerOf(c *operatorv1.Contour) fleet.Owner {
	return fleet.Owner{APIVersion: operatorv1.GroupVersion.String(), Kind: contourKind.Kind, Namespace: c.Namespace, Name: c.Name, UID: c.UID}
}

// ownService returns the Envoys' Service in a namespace if it is the owner's.
func ownService(r *graph.Reader, services *graph.Collection[frontend.Name, *corev1.Service], owner fleet.Owner, namespace string) *corev1.Service {
	if service, ok := services.Get(r, frontend.Name{Namespace: namespace, Name: envoysName}); ok && provision.BelongsTo(service, owner) {
		return service
	}
	return nil
}

// applies reports whether the spec is to be acted on. An invalid one evicts no one.
func (a applicant) applies() bool { return a.workload != nil && !a.leaving }

// claims returns the namespaces for which the applicant competes.
func (a applicant) claims() (namespaces []string) {
	if a.held != "" {
		namespaces = append(namespaces, a.held)
	}
	if a.applies() {
		namespaces = append(namespaces, a.wanted)
	}
	return namespaces
}

// precedence puts the winner of a namespace first. Creation times are whole
// seconds, and within one, the Contour that already runs there stays.
func precedence(namespace string) func(a, b applicant) int {
	newcomer := func(a applicant) int {
		if a.held == namespace {
			return 0
		}
		return 1
	}
	return func(a, b applicant) int {
		return cmp.Or(
			a.contour.CreationTimestamp.Compare(b.contour.CreationTimestamp.Time),
			cmp.Compare(newcomer(a), newcomer(b)),
			cmp.Compare(a.owner.ID().String(), b.owner.ID().String()),
		)
	}
}

// verdict is an applicant with the faults that others cause. It holds no
// namespace that it has lost.
type verdict struct {
	applicant
	operated string // an object that contour-operator made for it, if any
}

func judge(applicants *graph.Collection[fleet.ID, applicant], operator operatorObjects) *graph.Collection[fleet.ID, verdict] {
	claimants := graph.NewIndex(applicants, func(_ fleet.ID, a applicant) []string { return a.claims() })
	return graph.Map(applicants, graph.Deep, func(r *graph.Reader, id fleet.ID, a applicant) (verdict, bool) {
		winner := func(namespace string) fleet.ID {
			return claimants.List(r, namespace, precedence(namespace))[0].owner.ID()
		}
		v, foreign := verdict{applicant: a}, operator.in(r, a.wanted)
		if i := slices.IndexFunc(foreign, func(o operatorObject) bool { return o.madeFor(id) }); i >= 0 {
			v.operated = foreign[i].name
		}
		if a.held != "" && winner(a.held) != id {
			v.held = ""
		}
		switch {
		case !a.applies():
		case len(foreign) > 0:
			v.workload, v.fault = nil, status.Faultf(reasonOperatorConflict,
				"spec.namespace.name: %s belongs to contour-operator: choose another namespace, or stop the operator and delete its objects", foreign[0].name)
		case winner(a.wanted) != id:
			older := winner(a.wanted)
			v.workload, v.fault = nil, status.Faultf(reasonNamespaceInUse,
				"spec.namespace.name: %s is taken by the older Contour %s/%s", a.wanted, older.Namespace, older.Name)
		}
		return v, true
	})
}

func tenanciesOf(verdicts *graph.Collection[fleet.ID, verdict]) *graph.Collection[fleet.ID, provision.Tenancy] {
	return graph.Map(verdicts, graph.Same, func(_ *graph.Reader, _ fleet.ID, v verdict) (provision.Tenancy, bool) {
		return provision.Tenancy{
			Owner: v.owner, Namespace: v.wanted, Recorded: v.recorded, Remove: v.contour.Spec.Namespace.RemoveOnDeletion,
			Granted: v.applies(), HasFinalizer: v.hasFinalizer, Leaving: v.leaving,
			// The operator's finalizer is the same one, and it still has work to do.
			Encumbered: v.operated != "",
		}, true
	})
}

func siteRules(applicants *graph.Collection[fleet.ID, applicant], operator operatorObjects) provision.SiteRules {
	// A spec that cannot be acted on yet still keeps its namespace from being deleted.
	interested := graph.NewIndex(applicants, func(_ fleet.ID, a applicant) []string {
		if a.barred || a.leaving {
			return nil
		}
		return append(a.claims(), a.wanted)
	})
	return provision.SiteRules{
		Kind: contourKind, Finalizer: operatorv1.Finalizer, Labels: operatorLabels,
		Needed: func(r *graph.Reader, namespace string, owner types.UID) bool {
			return len(operator.in(r, namespace)) > 0 ||
				slices.ContainsFunc(interested.List(r, namespace, precedence(namespace)), func(a applicant) bool { return a.owner.UID != owner })
		},
	}
}
