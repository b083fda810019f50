package dataplane

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/controllers/maistra/internal/inject"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
	"github.com/pennant/pennant/snapshot"
)

// portKey is a TCP port of a member's Service, in one base.
type portKey struct {
	base    fleet.ID
	service frontend.Name
	number  int32
}

func (k portKey) cluster() string { return k.service.String() + "/" + strconv.Itoa(int(k.number)) }

func (k portKey) selector() endpoints.ServicePort { return endpoints.TCP(k.service, k.number) }

// port is what a Service says of one.
type port struct {
	http, headless, global bool
	addresses              []netip.Addr // that stand for the Service
	allowed                string
}

type ports = graph.Collection[portKey, port]

// isBalanced is false where the application chooses the Pod itself.
func (k portKey) isBalanced(p port) bool {
	return !p.headless || k.base.Kind == inject.GRPCClient || len(p.addresses) > 0
}

func (t translator) ports() *ports {
	return graph.FlatMap(t.catalogue.Services(), graph.Deep, func(r *graph.Reader, name frontend.Name, service *endpoints.Service) map[portKey]port {
		enclave, isMember := t.catalogue.Sidecars.Enclaves.Get(r, name.Namespace)
		if !isMember || service.ExternalName != "" {
			return nil
		}
		p, texts := port{global: service.Global, allowed: service.Annotations[meshv1.AllowAnnotation]}, service.ClusterIPs
		if p.headless = slices.Contains(texts, corev1.ClusterIPNone); service.Global {
			virtual, _ := t.Addresses.Get(r, enclave.Mesh)
			texts = append(slices.Clip(texts), virtual[name.String()])
		}
		for _, text := range texts {
			if address, err := netip.ParseAddr(text); err == nil {
				p.addresses = append(p.addresses, address)
			}
		}
		all := map[portKey]port{}
		for _, kind := range []string{inject.Sidecar, inject.GRPCClient} {
			base := baseOf(kind, enclave.Mesh.Namespace)
			if _, isUsed := t.bases.Get(r, base); !isUsed {
				continue
			}
			for _, declared := range service.TCPPorts() {
				p.http = speaksHTTP(declared)
				all[portKey{base, name, declared.Port}] = p
			}
		}
		return all
	})
}

// speaksHTTP goes by appProtocol, or else by a name such as http or grpc-admin. Any other port is passed on as bytes.
func speaksHTTP(port corev1.ServicePort) bool {
	protocol, _, _ := strings.Cut(ptr.Deref(port.AppProtocol, port.Name), "-")
	return slices.Contains([]string{"http", "http2", "grpc", "h2c", "ws"}, strings.TrimPrefix(strings.ToLower(protocol), "kubernetes.io/"))
}

func (t translator) clusters(all *ports) *resources {
	return graph.FlatMap(all, frontend.Resource.Equal, func(_ *graph.Reader, key portKey, p port) built {
		if key.base.Kind != inject.Sidecar || !key.isBalanced(p) {
			return nil
		}
		cluster, err := envoy.ServiceCluster(key.cluster(), p.http)
		return routing.Built{}.Add(key.base, snapshot.Ref{Type: snapshot.Cluster, Name: key.cluster()}, cluster, err)
	})
}

func (t translator) assignments(all *ports) *resources {
	return graph.FlatMap(all, frontend.Resource.Equal, func(r *graph.Reader, key portKey, p port) built {
		if !key.isBalanced(p) {
			return nil
		}
		realm := t.Realms.Need(r, key.base.Namespace)
		// With no secrets, a gRPC client is given no crossing: it can have only one kind of TLS for a cluster.
		dialler := endpoints.Dialler{Mesh: realm.Mesh}
		if key.base.Kind == inject.Sidecar {
			if dialler.Secrets = identity.Secrets(realm.Mesh); p.http {
				dialler.Protocol = model.SidecarHTTP
			}
		}
		spread := t.catalogue.SpreadFor(r, dialler, key.selector())
		if spread != nil && !realm.PreferLocal {
			spread.Level()
		}
		if key.base.Kind == inject.Sidecar {
			return routing.Built{}.AddBackends(key.base, key.cluster(), nil, spread)
		}
		// Not as a spread, for which its cluster would be given settings that gRPC reads otherwise than Envoy.
		assignment, err := envoy.TieredAssignment(key.cluster(), ptr.Deref(spread, endpoints.Spread{}).Endpoints, nil)
		return routing.Built{}.Add(key.base, snapshot.Ref{Type: snapshot.Endpoint, Name: key.cluster()}, assignment, err)
	})
}

// channels has the listeners and the clusters of gRPC clients.
func (t translator) channels(all *ports) *resources {
	secured := graph.Map(all, graph.Same, func(r *graph.Reader, key portKey, _ port) (secure, exists bool) {
		if key.base.Kind != inject.GRPCClient {
			return false, false
		}
		realm := t.Realms.Need(r, key.base.Namespace)
		if realm.Sidecar.Strict {
			with, without := t.catalogue.Shielded(r, realm.Mesh, key.selector())
			secure = with > 0 && without == 0
		}
		return secure, true
	})
	return graph.FlatMap(secured, frontend.Resource.Equal, func(r *graph.Reader, key portKey, secure bool) built {
		realm := t.Realms.Need(r, key.base.Namespace)
		var servers []string
		if secure {
			servers = realm.Within(key.service.Namespace)
		}
		cluster, err := envoy.ChannelCluster(key.cluster(), servers)
		out := routing.Built{}.Add(key.base, snapshot.Ref{Type: snapshot.Cluster, Name: key.cluster()}, cluster, err)
		for _, suffix := range []string{"", ".svc", ".svc." + realm.ClusterDomain} {
			target := fmt.Sprintf("%s.%s%s:%d", key.service.Name, key.service.Namespace, suffix, key.number)
			listener, err := envoy.ChannelListener(model.Channel{Target: target, Cluster: key.cluster()})
			out.Add(key.base, snapshot.Ref{Type: snapshot.Listener, Name: target}, listener, err)
		}
		return out
	})
}
