package snapshot

import (
	"crypto/sha256"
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
	ref        Ref
	hash       Hash
	references []Ref
	fetches    []fetch
	claims     []string

	// Each encoding ends with the next, so one buffer holds all three.
	delta   []byte
	sotw    []byte
	message []byte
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
	slices.SortFunc(w.references, compareRefs)
	slices.SortFunc(w.fetches, compareFetches)
	r := &Resource{ref: ref, references: slices.Clone(slices.Compact(w.references)), fetches: slices.Compact(w.fetches)}
	r.claims = claimsOf(m)

	h := sha256.New()
	h.Write([]byte{byte(ref.Type)})
	h.Write(message)
	r.hash = Hash(h.Sum(make([]byte, 0, sha256.Size)))
	r.frame(message)
	return r, nil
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

// frame wraps message for both protocol variants. A delta response nests its
// Any one level deeper but under the same field number, so the
// state-of-the-world form is the tail of the delta form.
func (r *Resource) frame(message []byte) {
	size := func(n int) int { return 1 + protowire.SizeBytes(n) }
	header := func(b []byte, field protowire.Number, n int) []byte {
		return protowire.AppendVarint(protowire.AppendTag(b, field, protowire.BytesType), uint64(n))
	}
	url, versionSize := r.ref.Type.URL(), hex.EncodedLen(len(r.hash))
	anySize := size(len(url)) + size(len(message))
	resourceSize := size(versionSize) + size(len(r.ref.Name)) + size(anySize)

	b := header(make([]byte, 0, size(resourceSize)), fieldResources, resourceSize)
	b = hex.AppendEncode(header(b, fieldVersion, versionSize), r.hash[:])
	b = append(header(b, fieldName, len(r.ref.Name)), r.ref.Name...)
	b = header(b, fieldResource, anySize)
	b = append(header(b, fieldTypeURL, len(url)), url...)
	b = append(header(b, fieldValue, len(message)), message...)
	r.delta, r.sotw, r.message = b, b[len(b)-size(anySize):], b[len(b)-len(message):]
}

// Ref returns the resource's type and name.
func (r *Resource) Ref() Ref { return r.ref }

// Hash returns the hash of the resource's type and content.
func (r *Resource) Hash() Hash { return r.hash }

// References returns, sorted, what the resource expects to arrive over ADS:
// endpoints, route tables, secrets and extension configurations, and the
// clusters that its routes and its TCP and UDP proxies name. The slice is
// shared and must not be modified.
func (r *Resource) References() []Ref { return r.references }

// Message decodes a fresh copy of the resource.
func (r *Resource) Message() (proto.Message, error) {
	m := r.ref.Type.New()
	if err := proto.Unmarshal(r.message, m); err != nil {
		return nil, fmt.Errorf("decode %s: %w", r.ref, err)
	}
	return m, nil
}

// Encoded returns the resource as one element, tag included, of the resources
// field of a DeltaDiscoveryResponse and of a DiscoveryResponse. A server
// builds a response by concatenating them. The bytes are shared and must not
// be modified.
func (r *Resource) Encoded() (delta, stateOfTheWorld []byte) { return r.delta, r.sotw }

// Equal reports whether two resources have the same content. Either may be nil.
func (r *Resource) Equal(other *Resource) bool {
	return r == other || r != nil && other != nil && r.hash == other.hash
}

// String returns the resource's name and hash, and none of its content, so
// that printing a secret does not reveal it.
func (r *Resource) String() string { return r.ref.String() + "@" + r.hash.String() }
