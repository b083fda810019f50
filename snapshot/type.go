// Package snapshot holds Envoy configuration in the form that an xDS server
// sends it.
//
// A [Resource] is validated, deterministically encoded and hashed once. A
// [Snapshot] is an immutable set of resources that shares structure with the
// snapshot that it was derived from, so deriving one and comparing two cost
// what changed. Every hash depends on content alone: two processes that build
// the same configuration, in any order, agree on every version.
//
// [Compose] builds a large route table or listener from a set of [Parts], so
// that a change to one virtual host or filter chain costs only that one.
// [Snapshot.Difference] carries a change to another process.
package snapshot

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	runtimev3 "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	"google.golang.org/protobuf/proto"
)

// Type is a kind of xDS resource. Only the constants below are valid.
type Type uint8

// The resource types.
const (
	Cluster Type = iota
	Endpoint
	Listener
	Route
	ScopedRoute
	Secret
	Runtime
	ExtensionConfig

	numTypes = iota
)

const urlPrefix = "type.googleapis.com/"

var types = [numTypes]struct {
	name, url string
	message   proto.Message
}{
	Cluster:         {"cluster", urlPrefix + "envoy.config.cluster.v3.Cluster", (*clusterv3.Cluster)(nil)},
	Endpoint:        {"endpoint", urlPrefix + "envoy.config.endpoint.v3.ClusterLoadAssignment", (*endpointv3.ClusterLoadAssignment)(nil)},
	Listener:        {"listener", urlPrefix + "envoy.config.listener.v3.Listener", (*listenerv3.Listener)(nil)},
	Route:           {"route", urlPrefix + "envoy.config.route.v3.RouteConfiguration", (*routev3.RouteConfiguration)(nil)},
	ScopedRoute:     {"scopedRoute", urlPrefix + "envoy.config.route.v3.ScopedRouteConfiguration", (*routev3.ScopedRouteConfiguration)(nil)},
	Secret:          {"secret", urlPrefix + "envoy.extensions.transport_sockets.tls.v3.Secret", (*tlsv3.Secret)(nil)},
	Runtime:         {"runtime", urlPrefix + "envoy.service.runtime.v3.Runtime", (*runtimev3.Runtime)(nil)},
	ExtensionConfig: {"extensionConfig", urlPrefix + "envoy.config.core.v3.TypedExtensionConfig", (*corev3.TypedExtensionConfig)(nil)},
}

// Types returns every type, in the order of their constants.
func Types() []Type {
	return []Type{Cluster, Endpoint, Listener, Route, ScopedRoute, Secret, Runtime, ExtensionConfig}
}

// URL returns the type URL that names t on the wire.
func (t Type) URL() string { return types[t].url }

// String returns a short name, such as "cluster" or "scopedRoute".
func (t Type) String() string { return types[t].name }

// New returns an empty message of type t.
func (t Type) New() proto.Message { return types[t].message.ProtoReflect().New().Interface() }

// Ref names a resource.
type Ref struct {
	Type Type
	Name string
}

// String returns the type and the name, as in "cluster/web".
func (r Ref) String() string { return r.Type.String() + "/" + r.Name }

func compareRefs(a, b Ref) int {
	return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Name, b.Name))
}

// Hash identifies content: the first half of a SHA-256 digest.
type Hash [16]byte

// String returns the hash in hexadecimal, which is the version on the wire.
func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// The first byte of everything hashed says what it is, so that no resource
// can pass for a branch or a snapshot. Resources start with their Type.
const (
	domainBranch byte = 0x80 + iota
	domainConfig
	domainSnapshot
	domainPart
	domainComposed
)

func digest(b []byte) Hash {
	sum := sha256.Sum256(b)
	return Hash(sum[:len(Hash{})])
}

// digestOf is the digest of the pieces joined.
func digestOf(pieces ...[]byte) Hash {
	h := sha256.New()
	for _, piece := range pieces {
		h.Write(piece)
	}
	return Hash(h.Sum(make([]byte, 0, sha256.Size)))
}
