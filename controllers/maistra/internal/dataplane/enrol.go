package dataplane

import (
	"crypto/tls"
	"fmt"
	"net/netip"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/controllers/maistra/internal/inject"
	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/internal/webhook"
)

// badge is a fleet's identity in its mesh.
type badge struct {
	owner fleet.Owner
	leaf  identity.Leaf
	roots string // PEM
}

func (b badge) equal(other badge) bool {
	return b.owner == other.owner && b.roots == other.roots && b.leaf.Secret.Equal(other.leaf.Secret)
}

// certificates gives each fleet of sidecars its own key. No base has one.
func certificates(badges *graph.Collection[fleet.ID, badge]) *resources {
	return graph.FlatMap(badges, frontend.Resource.Equal, func(_ *graph.Reader, id fleet.ID, b badge) built {
		if id.Kind != inject.Sidecar {
			return nil
		}
		return routing.Built{}.Add(id, b.leaf.Secret.Ref(), b.leaf.Secret, nil)
	})
}

// enrolment takes the account from the token, so a Pod chooses only the kind of its fleet.
func enrolment(badgeOf func(fleet.ID) (badge, bool), xdsAddress string) func(webhook.Applicant) (webhook.Ticket, error) {
	return func(a webhook.Applicant) (ticket webhook.Ticket, err error) {
		id := fleet.ID{Kind: a.Kind, Namespace: a.Namespace, Name: a.Account}
		b, exists := badgeOf(id)
		if !exists {
			return ticket, fmt.Errorf("%s has no identity: either its namespace is in no mesh, or the Mesh has yet to issue one", id)
		}
		ticket.Fleet = b.owner
		options := bootstrap.Options{Fleet: id, NodeID: a.Pod, XDSAddress: xdsAddress, ConfigDir: inject.GrantDir, CredentialsDir: inject.GrantDir}
		if id.Kind == inject.GRPCClient {
			return b.forGRPC(options)
		}
		everywhere := netip.IPv4Unspecified()
		if a.IPv6 {
			everywhere = netip.IPv6Unspecified()
		}
		options.AdminSocket, options.HeapLimit, options.HealthAddress = inject.AdminSocket, a.HeapLimit, netip.AddrPortFrom(everywhere, agent.MetricsPort).String()
		ticket.Files, err = bootstrap.Files(options)
		return ticket, err
	}
}

// forGRPC puts the identity into files, since gRPC has no SDS.
func (b badge) forGRPC(options bootstrap.Options) (webhook.Ticket, error) {
	pair, err := tls.X509KeyPair(b.leaf.Chain, b.leaf.Key)
	if err != nil {
		return webhook.Ticket{}, err
	}
	document, err := bootstrap.GRPC(options)
	return webhook.Ticket{Fleet: b.owner, Expires: pair.Leaf.NotAfter, Files: map[string][]byte{
		bootstrap.GRPCFile: document, bootstrap.MeshPrefix + pki.CAKey: []byte(b.roots),
		bootstrap.MeshPrefix + corev1.TLSCertKey: b.leaf.Chain, bootstrap.MeshPrefix + corev1.TLSPrivateKeyKey: b.leaf.Key,
	}}, err
}
