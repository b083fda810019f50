package maistra

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	"github.com/pennant/pennant/internal/children"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

const (
	// injectLabel, on a namespace, tells the chart's webhooks which Pods to send. It also marks the label of membership as Pennant's.
	injectLabel = "pennant.dev/inject"
	// creator is the value of [maistrav1.CreatedByAnnotation]. A member that has it only mirrors a roll, and confers nothing.
	creator = "pennant"

	reasonNoPlane     = "ErrSMCPMissing"
	reasonInvalidName = "InvalidName"
	reasonElsewhere   = "ReferencesDifferentControlPlane"
	reasonTerminating = "Terminating"
)

// roll is the spec of one that counts.
type roll struct {
	plane     string
	created   time.Time
	names     []string // sorted
	selectors []labels.Selector
}

// readRoll takes * for a selector of everything.
func readRoll(object *maistrav1.ServiceMeshMemberRoll) (roll, error) {
	ro := roll{plane: object.Namespace, created: object.CreationTimestamp.Time, names: slices.Sorted(slices.Values(object.Spec.Members))}
	if slices.Contains(ro.names, "*") {
		ro.names, ro.selectors = nil, []labels.Selector{labels.Everything()}
	}
	for i := range object.Spec.MemberSelectors {
		selector, err := metav1.LabelSelectorAsSelector(&object.Spec.MemberSelectors[i])
		if err != nil {
			return ro, fmt.Errorf("spec.memberSelectors[%d]: %w", i, err)
		}
		ro.selectors = append(ro.selectors, selector)
	}
	return ro, nil
}

// seat is the place of one namespace.
type seat struct {
	name string
	uid  types.UID
	// plane is the namespace of the control plane that it is a member of, or that it holds.
	plane string
	// suitors are all that want it. It is in none of their meshes if there is an obstacle.
	suitors  []string
	obstacle status.Fault
	// labelled is what its labels say, and settled that they say what they should.
	labelled             string
	settled, terminating bool
	// joined says that a user's member, and not a roll, decides.
	joined bool
}

func (s seat) isMember() bool { return s.plane != "" && s.plane != s.name }

// standing says why the namespace is not a working member of a mesh that wants it.
func (s seat) standing(plane string) status.Fault {
	switch {
	case s.obstacle.Exists():
		return s.obstacle
	case s.terminating:
		return status.Faultf(reasonTerminating, "the namespace is being deleted")
	case s.plane != plane:
		return status.Faultf(reasonElsewhere, "the namespace is in the mesh of %s", s.plane)
	case !s.settled:
		return status.Faultf(status.ReasonPending, "the namespace has not been labelled yet")
	}
	return status.Fault{}
}

type membership struct {
	seats *graph.Collection[frontend.Name, seat]
	// byPlane has each seat under those that want it, and under the one that its labels name.
	byPlane *graph.Index[string, frontend.Name, seat]
	// namespaces has those of each mesh, its control plane's too, sorted.
	namespaces *graph.Collection[string, []string]
}

func bySeatName(a, b seat) int { return cmp.Compare(a.name, b.name) }

// usher decides on seats.
type usher struct {
	tenants  *tenants
	rolls    *graph.Index[struct{}, frontend.Name, roll]
	members  *graph.Collection[frontend.Name, *maistrav1.ServiceMeshMember]
	webhooks func(*graph.Reader) status.Fault
	home     string
}

func seatNamespaces(b *frontend.Builder, o objects, tenants *tenants, webhooks func(*graph.Reader) status.Fault) (m membership) {
	rolls := graph.Map(o.rolls, graph.Deep, func(r *graph.Reader, name frontend.Name, object *maistrav1.ServiceMeshMemberRoll) (roll, bool) {
		_, hasPlane := tenants.Get(r, name.Namespace)
		ro, _ := readRoll(object) // its status says so
		return ro, hasPlane && name.Name == maistrav1.DefaultName && object.DeletionTimestamp == nil
	})
	u := usher{tenants, graph.NewIndex(rolls, func(frontend.Name, roll) []struct{} { return []struct{}{{}} }), o.members, webhooks, b.Namespace()}
	m.seats = graph.Map(o.namespaces, graph.Deep, u.seat)
	m.byPlane = graph.NewIndex(m.seats, func(_ frontend.Name, s seat) []string {
		return slices.Compact(slices.Sorted(slices.Values(append([]string{s.labelled}, s.suitors...))))
	})
	m.namespaces = graph.Map(tenants, slices.Equal, func(r *graph.Reader, plane string, _ *plane) ([]string, bool) {
		names := []string{plane}
		for _, s := range m.byPlane.List(r, plane, bySeatName) {
			if s.isMember() && s.plane == plane {
				names = append(names, s.name)
			}
		}
		slices.Sort(names)
		return names, true
	})
	b.Relabel(graph.Map(m.seats, graph.Never, func(r *graph.Reader, name frontend.Name, s seat) (children.Relabelling, bool) {
		return children.Relabelling{Of: o.namespaces.Need(r, name), Labels: u.labels(r, s)}, !s.settled
	}))
	return m
}

// seat has none for a namespace that has nothing to do with any mesh.
func (u usher) seat(r *graph.Reader, _ frontend.Name, namespace *corev1.Namespace) (seat, bool) {
	s := seat{name: namespace.Name, uid: namespace.UID, terminating: namespace.DeletionTimestamp != nil}
	_, marked := namespace.Labels[injectLabel]
	if marked {
		s.labelled = namespace.Labels[maistrav1.MemberOfLabel]
	}
	_, holdsPlane := u.tenants.Get(r, s.name)
	reserved := holdsPlane || u.isReserved(s.name)
	u.choose(r, &s, namespace.Labels, reserved)
	switch {
	case holdsPlane:
		s.plane, s.obstacle = s.name, status.Faultf(reasonInvalidName, "the namespace holds a control plane")
	case reserved:
		s.plane, s.obstacle = "", status.Faultf(reasonInvalidName, "the namespace is the system's, and can be in no mesh")
	case s.plane != "" && s.plane != s.labelled:
		// Without the webhooks, nothing has checked who asked for it.
		if s.obstacle = u.webhooks(r); s.obstacle.Exists() {
			s.plane = ""
		}
	}
	wanted := u.labels(r, s)
	s.settled = !marked && s.plane == "" || s.plane != "" && s.labelled == s.plane && namespace.Labels[injectLabel] == wanted[injectLabel]
	return s, marked || s.plane != "" || s.joined || len(s.suitors) > 0
}

// choose gives the namespace to the mesh that its user's member names, or else to the one that has it, or else to the oldest roll.
func (u usher) choose(r *graph.Reader, s *seat, has labels.Set, reserved bool) {
	for _, ro := range u.rolls.List(r, struct{}{}, func(a, b roll) int { return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.plane, b.plane)) }) {
		_, named := slices.BinarySearch(ro.names, s.name)
		selected := !reserved && slices.ContainsFunc(ro.selectors, func(selector labels.Selector) bool { return selector.Matches(has) })
		if ro.plane != s.name && (named || selected) {
			s.plane, s.suitors = cmp.Or(s.plane, ro.plane), append(s.suitors, ro.plane)
		}
	}
	if slices.Contains(s.suitors, s.labelled) {
		s.plane = s.labelled
	}
	member, exists := u.members.Get(r, frontend.Name{Namespace: s.name, Name: maistrav1.DefaultName})
	if s.joined = exists && !isMirror(member) && member.DeletionTimestamp == nil; !s.joined {
		return
	}
	ref := member.Spec.ControlPlaneRef
	if tenant, exists := u.tenants.Get(r, ref.Namespace); !exists || tenant.owner.Name != ref.Name {
		s.plane, s.obstacle = "", status.Faultf(reasonNoPlane, "the namespace's member names the control plane %s/%s, which is not in service", ref.Namespace, ref.Name)
	} else if s.plane = ref.Namespace; !slices.Contains(s.suitors, s.plane) {
		s.suitors = append(s.suitors, s.plane)
	}
}

// isMirror goes by the label too, since a member that has it is deleted once no roll wants it.
func isMirror(member *maistrav1.ServiceMeshMember) bool {
	return member.Annotations[maistrav1.CreatedByAnnotation] == creator || member.Labels[provision.OwnerKindLabel] != ""
}

func (u usher) isReserved(namespace string) bool {
	return namespace == u.home || namespace == "kube" || namespace == "openshift" ||
		slices.ContainsFunc([]string{"kube-", "openshift-", "ibm-"}, func(prefix string) bool { return strings.HasPrefix(namespace, prefix) })
}

// labels has empty values for a namespace that is to lose them.
func (u usher) labels(r *graph.Reader, s seat) map[string]string {
	var mode string
	switch tenant, inMesh := u.tenants.Get(r, s.plane); {
	case !inMesh:
	case !s.isMember():
		mode = "none"
	case tenant.AutoInject:
		mode = "all"
	default:
		mode = "opted-in"
	}
	return map[string]string{maistrav1.MemberOfLabel: s.plane, injectLabel: mode}
}
