package snapshot

import (
	"encoding/hex"
	"fmt"
	"slices"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	runtimev3 "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
)

// Resource is one validated and encoded xDS resource. It is immutable, so any
// number of snapshots, fleets and streams can share it.
type Resource struct {
	ref  Ref
	hash Hash
	links

	// Each encoding ends with the next, so one buffer holds all three.
	delta   []byte
	sotw    []byte
	message []byte

	// composed is nil unless the resource has parts. Then links and message are
	// those of the base alone, and delta and sotw are not set.
	composed *composition
}

// links is how a resource or a part bears on others. Each list is sorted.
type links struct {
	references []Ref
	fetches    []fetch
	claims     []string
}

func (w *walker) links(claims []string) links {
	slices.SortFunc(w.references, compareRefs)
	slices.SortFunc(w.fetches, compareFetches)
	return links{slices.Clone(slices.Compact(w.references)), slices.Compact(w.fetches), claims}
}

// NewResource validates, encodes and hashes m, which it neither modifies nor
// keeps. m must be the message of one of the [Types], and the type of every
// extension packed in it must be linked into the program.
//
// Beyond the rules of Envoy's API, at every depth, it refuses an invalid or
// oversized regular expression, a domain that a route table has twice, filter
// chains that match the same connections, and an inline key that is too short
// or does not belong to its certificate.
// The error is a [*FieldError], and never quotes a secret.
func NewResource(m proto.Message) (*Resource, error) {
	ref, err := identify(m)
	if err != nil {
		return nil, err
	}
	var w walker
	message, err := w.encode(m)
	if err != nil {
		return nil, err
	}
	return newResource(ref, message, w.links(claimsOf(m))), nil
}

// newResource copies message.
func newResource(ref Ref, message []byte, l links) *Resource {
	r := &Resource{ref: ref, hash: digestOf([]byte{byte(ref.Type)}, message), links: l}
	b, sotw := r.frame(len(message))
	b = append(b, message...)
	r.delta, r.sotw, r.message = b, b[sotw:], b[len(b)-len(message):]
	return r
}

func identify(m proto.Message) (Ref, *FieldError) {
	var ref Ref
	field := "name"
	switch m := m.(type) {
	case *clusterv3.Cluster:
		ref = Ref{Cluster, m.GetName()}
	case *endpointv3.ClusterLoadAssignment:
		ref, field = Ref{Endpoint, m.GetClusterName()}, "cluster_name"
	case *listenerv3.Listener:
		ref = Ref{Listener, m.GetName()}
	case *routev3.RouteConfiguration:
		ref = Ref{Route, m.GetName()}
	case *routev3.ScopedRouteConfiguration:
		ref = Ref{ScopedRoute, m.GetName()}
	case *tlsv3.Secret:
		ref = Ref{Secret, m.GetName()}
	case *runtimev3.Runtime:
		ref = Ref{Runtime, m.GetName()}
	case *corev3.TypedExtensionConfig:
		ref = Ref{ExtensionConfig, m.GetName()}
	default:
		return ref, fieldError(fmt.Sprintf("%T is not an xDS resource", m))
	}
	switch ref.Name {
	case "":
		return ref, fieldError("a resource needs a name", field)
	case "*":
		return ref, fieldError(`"*" is the wildcard subscription and cannot be a name`, field)
	}
	return ref, nil
}

// Field numbers of the discovery protocol.
const (
	fieldResources = 2 // of DiscoveryResponse and DeltaDiscoveryResponse

	fieldVersion  = 1 // of Resource
	fieldResource = 2
	fieldName     = 3

	fieldTypeURL = 1 // of Any
	fieldValue   = 2
)

// frame returns what precedes a message of some size in a delta response, with
// room for the message. A delta response nests its Any one level deeper but
// under the same field number, so the state-of-the-world form is the tail of
// the delta form, from the offset sotw.
func (r *Resource) frame(size int) (b []byte, sotw int) {
	url, versionSize := r.ref.Type.URL(), hex.EncodedLen(len(r.hash))
	anySize := fieldSize(len(url)) + fieldSize(size)
	resourceSize := fieldSize(versionSize) + fieldSize(len(r.ref.Name)) + fieldSize(anySize)

	b = appendHeader(make([]byte, 0, fieldSize(resourceSize)), fieldResources, resourceSize)
	b = hex.AppendEncode(appendHeader(b, fieldVersion, versionSize), r.hash[:])
	b = appendField(b, fieldName, r.ref.Name)
	sotw = len(b)
	b = appendField(appendHeader(b, fieldResource, anySize), fieldTypeURL, url)
	return appendHeader(b, fieldValue, size), sotw
}

// fieldSize is that of n bytes in a field whose number is below 16.
func fieldSize(n int) int { return 1 + protowire.SizeBytes(n) }

func appendHeader(b []byte, field protowire.Number, n int) []byte {
	return protowire.AppendVarint(protowire.AppendTag(b, field, protowire.BytesType), uint64(n))
}

func appendField[V string | []byte](b []byte, field protowire.Number, value V) []byte {
	return append(appendHeader(b, field, len(value)), value...)
}

// Ref returns the resource's type and name.
func (r *Resource) Ref() Ref { return r.ref }

// Hash returns the hash of the resource's type and content.
func (r *Resource) Hash() Hash { return r.hash }

// References returns, sorted, what the resource expects to arrive over ADS:
// endpoints, route tables, secrets and extension configurations, and the
// clusters that its routes and its TCP and UDP proxies name. The slice is
// shared and must not be modified.
func (r *Resource) References() []Ref {
	if r.composed != nil {
		return r.composed.references()
	}
	return r.references
}

// Refers reports whether ref is among the resource's references. Unlike
// [Resource.References] it never visits every part of a composed resource.
func (r *Resource) Refers(ref Ref) bool {
	_, own := slices.BinarySearchFunc(r.references, ref, compareRefs)
	return own || r.composed != nil && r.parts().has(ref.use())
}

// Message decodes a fresh copy of the resource. The parts of a composed one are
// sorted by name.
func (r *Resource) Message() (proto.Message, error) {
	b := slices.Clip(r.message)
	for _, p := range r.parts().sorted() {
		b = p.appendTo(b)
	}
	m := r.ref.Type.New()
	if err := proto.Unmarshal(b, m); err != nil {
		return nil, fmt.Errorf("decode %s: %w", r.ref, err)
	}
	return m, nil
}

// Encoded returns the resource as one element, tag included, of the resources
// field of a DeltaDiscoveryResponse and of a DiscoveryResponse. A server
// builds a response by concatenating them. The bytes are shared and must not
// be modified.
func (r *Resource) Encoded() (delta, stateOfTheWorld []byte) {
	if r.composed != nil {
		return r.composed.encoded()
	}
	return r.delta, r.sotw
}

// Equal reports whether two resources have the same content. Either may be nil.
func (r *Resource) Equal(other *Resource) bool {
	return r == other || r != nil && other != nil && r.hash == other.hash
}

// String returns the resource's name and hash, and none of its content, so
// that printing a secret does not reveal it.
func (r *Resource) String() string { return r.ref.String() + "@" + r.hash.String() }
