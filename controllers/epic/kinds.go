package epic

import (
	"cmp"
	"strings"
	"time"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/source"
)

// memberKind says where one of the two kinds of member keeps what they share.
type memberKind[T source.Object] struct {
	kind    string
	example T
	spec    func(T) memberSpec
	status  func(T) *epicv1.MemberStatus
}

// memberSpec is the spec of either kind.
type memberSpec struct {
	*epicv1.MemberSpec
	epicv1.Forwarding
	proxy *epicv1.GWProxySpec // nil for a LoadBalancer
}

var loadBalancers = memberKind[*epicv1.LoadBalancer]{
	kind: "LoadBalancer", example: &epicv1.LoadBalancer{},
	spec: func(lb *epicv1.LoadBalancer) memberSpec {
		return memberSpec{&lb.Spec.MemberSpec, lb.Spec.Forwarding, nil}
	},
	status: func(lb *epicv1.LoadBalancer) *epicv1.MemberStatus { return &lb.Status },
}

var gwProxies = memberKind[*epicv1.GWProxy]{
	kind: "GWProxy", example: &epicv1.GWProxy{},
	spec: func(p *epicv1.GWProxy) memberSpec {
		return memberSpec{&p.Spec.MemberSpec, epicv1.Forwarding{DisplayName: p.Spec.DisplayName, PublicPorts: p.Spec.PublicPorts}, &p.Spec}
	},
	status: func(p *epicv1.GWProxy) *epicv1.MemberStatus { return &p.Status },
}

func (k memberKind[T]) name() string { return strings.ToLower(k.kind) }

// fleet returns the fleet of the member of this kind that has a name.
func (k memberKind[T]) fleet(name frontend.Name) fleet.ID {
	return fleet.ID{Kind: k.name(), Namespace: name.Namespace, Name: name.Name}
}

func nameOf(id fleet.ID) frontend.Name { return frontend.Name{Namespace: id.Namespace, Name: id.Name} }

func (k memberKind[T]) owns() frontend.OwnerKind {
	return frontend.Owns(k.example, func(object T) frontend.OwnerStatus {
		return frontend.OwnerStatus{Status: k.status(object).Status, FleetStatus: k.status(object).FleetStatus}
	}, nil).Counted(k.storedVersion)
}

// declaration is what a member's own object says, less the parts of its status that are only shown.
type declaration struct {
	owner    fleet.Owner
	created  time.Time
	deleting bool
	spec     memberSpec

	group           frontend.Name
	prefix, account string

	past          revision.Past
	storedGood    *epicv1.LastGood
	accepted      *recipe // less its template; nil until proxies accept one
	storedAddress string
	storedRecords []epicv1.DNSEndpoint
}

func (k memberKind[T]) watch(b *frontend.Builder) *graph.Collection[fleet.ID, *declaration] {
	return graph.FlatMap(frontend.Watch(b, k.example), graph.Deep, func(_ *graph.Reader, name frontend.Name, object T) map[fleet.ID]*declaration {
		labels, stored := object.GetLabels(), k.status(object)
		d := &declaration{
			owner: fleet.Owner{
				APIVersion: epicv1.GroupVersion.String(), Kind: k.kind,
				Namespace: name.Namespace, Name: name.Name, UID: object.GetUID(),
			},
			created: object.GetCreationTimestamp().Time, deleting: object.GetDeletionTimestamp() != nil, spec: k.spec(object),
			group:  frontend.Name{Namespace: name.Namespace, Name: labels[epicv1.GroupLabel]},
			prefix: labels[epicv1.PrefixLabel], account: labels[epicv1.AccountLabel],
			past:       revision.PastOf(object, stored.History, ""),
			storedGood: stored.LastGood, storedAddress: stored.PublicAddress, storedRecords: stored.Endpoints,
		}
		if stored.LastGood != nil {
			d.past.LastGood = stored.LastGood.Revision
		}
		if inputs := cmp.Or(stored.Accepted, stored.LastGood); inputs != nil && stored.AcceptedRevision != "" {
			d.accepted = (&recipe{LastGood: *inputs}).with(revision.Revision{Name: stored.AcceptedRevision})
		}
		return map[fleet.ID]*declaration{k.fleet(name): d}
	})
}
