package cluster

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/remote"
	"github.com/pennant/pennant/internal/status"
)

// defaultNetwork chooses among a peer's API endpoints where this cluster names no network.
const defaultNetwork = "default"

// entry is a Cluster, less what its own status writes would change.
type entry struct {
	owner           fleet.Owner
	spec            clusterv1.ClusterSpec
	network         string
	regions         []string
	local, disabled bool
}

func (e entry) secret() (frontend.Name, bool) {
	ref := e.spec.AuthInfo.SecretRef
	return frontend.Name{Namespace: ref.Namespace, Name: ref.Name}, ref.Namespace != "" && ref.Name != ""
}

// endpoint returns the first for a network, or else the last that is for none.
func (e entry) endpoint(network string) (chosen clusterv1.KubernetesAPIEndpoint) {
	for _, endpoint := range e.spec.KubernetesAPIEndpoints {
		switch endpoint.ClientNetwork {
		case "":
			chosen = endpoint
		case network:
			return endpoint
		}
	}
	return chosen
}

type registry struct {
	entries *graph.Collection[string, entry]
	byKind  *graph.Index[bool, string, entry] // whether they are local
	secrets *graph.Collection[frontend.Name, *corev1.Secret]
	here    func(*graph.Reader) remote.Sighting
}

func readRegistry(b *frontend.Builder, objects *graph.Collection[frontend.Name, *clusterv1.Cluster], here func(*graph.Reader) remote.Sighting) registry {
	entries := graph.FlatMap(objects, graph.Deep, func(r *graph.Reader, _ frontend.Name, c *clusterv1.Cluster) map[string]entry {
		e := entry{
			owner: fleet.Owner{APIVersion: clusterv1.GroupVersion.String(), Kind: "Cluster", Name: c.Name, UID: c.UID},
			spec:  c.Spec, network: c.Labels[clusterv1.NetworkLabel], disabled: metav1.HasAnnotation(c.ObjectMeta, clusterv1.DisabledAnnotation),
			// From status, so that replicas agree, and so that it outlasts a restart while the peer is away.
			regions: ptr.Deref(c.Status.Locality, clusterv1.Locality{}).Regions,
			local:   c.Status.Type == clusterv1.TypeLocal,
		}
		if id := here(r).ID; id != "" {
			e.local = id == c.Spec.ClusterID
		}
		if e.local && e.disabled { // its status has been cleared, and its traffic should still stay near
			e.regions = ptr.Deref(here(r).Metadata.Locality, clusterv1.Locality{}).Regions
		}
		return map[string]entry{c.Name: e}
	})
	return registry{
		entries: entries, here: here,
		byKind: graph.NewIndex(entries, func(_ string, e entry) []bool { return []bool{e.local} }),
		secrets: b.Secrets(graph.Distinct(entries, func(_ string, e entry) []frontend.Name {
			if name, complete := e.secret(); complete {
				return []frontend.Name{name}
			}
			return nil
		})),
	}
}

func (all registry) list(r *graph.Reader, local bool) []entry {
	return all.byKind.List(r, local, func(a, b entry) int { return cmp.Compare(a.owner.Name, b.owner.Name) })
}

// home returns the local Cluster, or zero. Of several, the first by name counts.
func (all registry) home(r *graph.Reader) entry {
	return append(all.list(r, true), entry{})[0]
}

// kubeconfig returns a peer's, or the state and message that it has for want of one.
func (all registry) kubeconfig(r *graph.Reader, e entry) (string, status.Fault) {
	const field = "spec.authInfo.secretRef"
	name, complete := e.secret()
	if !complete {
		return "", status.Faultf(clusterv1.StateMissingAuthInfo, "%s: it needs a namespace and a name", field)
	}
	switch secret, exists := all.secrets.Get(r, name); {
	case !exists:
		return "", status.Faultf(clusterv1.StateInvalidAuthInfo, "%s: Secret %s does not exist", field, name)
	case secret.Type != clusterv1.SecretType:
		return "", status.Faultf(clusterv1.StateInvalidAuthInfo, "%s: Secret %s is of type %s, and must be of type %s", field, name, secret.Type, clusterv1.SecretType)
	case len(secret.Data[clusterv1.KubeconfigKey]) == 0:
		return "", status.Faultf(clusterv1.StateInvalidAuthInfo, "%s: Secret %s has no key %s", field, name, clusterv1.KubeconfigKey)
	default:
		return string(secret.Data[clusterv1.KubeconfigKey]), status.Fault{}
	}
}

func (all registry) invitations() *graph.Collection[frontend.Name, remote.Invitation] {
	wanted := graph.Distinct(all.entries, func(_ string, e entry) []frontend.Name {
		if name, complete := e.secret(); complete && e.local {
			return []frontend.Name{name}
		}
		return nil
	})
	return graph.Map(wanted, graph.Same, func(r *graph.Reader, name frontend.Name, _ struct{}) (remote.Invitation, bool) {
		home := all.home(r)
		endpoint := home.endpoint("")
		invitation := remote.Invitation{Cluster: home.owner.Name, ID: home.spec.ClusterID, Server: endpoint.ServerAddress, Authorities: string(endpoint.CABundle)}
		if secret, exists := all.secrets.Get(r, name); exists {
			invitation.Version = secret.ResourceVersion
		}
		return invitation, len(all.list(r, true)) == 1
	})
}
