package xds

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"strconv"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	rpcstatus "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/snapshot"
)

// codec writes responses from their resources' shared bytes, and reads only
// what is news in a request. Other messages take gRPC's usual way.
type codec struct{}

func (codec) Name() string { return grpcproto.Name }

func (codec) Marshal(v any) (mem.BufferSlice, error) {
	if r, ok := v.(*response); ok {
		return r.encode(), nil
	}
	return encoding.GetCodecV2(grpcproto.Name).Marshal(v)
}

func (codec) Unmarshal(data mem.BufferSlice, v any) error {
	d, ok := v.(*decoder)
	if !ok {
		return encoding.GetCodecV2(grpcproto.Name).Unmarshal(data, v)
	}
	buffer := data.MaterializeToBuffer(mem.DefaultBufferPool())
	defer buffer.Free()
	return d.decode(buffer.ReadOnlyData())
}

// Field numbers that both kinds of response share, and delta's removals.
const (
	fieldVersion = 1
	fieldTypeURL = 4
	fieldNonce   = 5
	fieldRemoved = 6
)

const nonceBase = 36

func (r *response) encode() mem.BufferSlice {
	field := func(b []byte, number protowire.Number, value string) []byte {
		return protowire.AppendString(protowire.AppendTag(b, number, protowire.BytesType), value)
	}
	head := field(make([]byte, 0, 128), fieldVersion, r.version.String())
	head = field(head, fieldTypeURL, r.typ.URL())
	head = field(head, fieldNonce, strconv.FormatUint(r.nonce, nonceBase))
	for _, name := range r.removed {
		head = field(head, fieldRemoved, name)
	}
	// Pointers into one array become interface values without an allocation
	// for each.
	parts := make([]mem.SliceBuffer, 1, 1+len(r.resources))
	parts[0] = head
	for _, resource := range r.resources {
		parts = append(parts, r.variant.encoded(resource))
	}
	out := make(mem.BufferSlice, len(parts))
	for i := range parts {
		out[i] = &parts[i]
	}
	return out
}

func (v variant) encoded(r *snapshot.Resource) []byte {
	forDelta, forStateOfTheWorld := r.Encoded()
	if v == delta {
		return forDelta
	}
	return forStateOfTheWorld
}

// decoder reads the requests of one stream.
type decoder struct {
	variant variant
	node    *node    // from the first request
	request *request // the latest, or nil if its type is unknown
	// lists fingerprints each type's last list of names. A state-of-the-world
	// acknowledgement repeats the list, and is recognised without decoding it.
	lists [numTypes]uint64
}

// node is the little that is kept of a proxy's description of itself.
type node struct{ id, cluster string }

var (
	listSeed = maphash.MakeSeed()

	typesByURL = func() map[string]snapshot.Type {
		m := map[string]snapshot.Type{}
		for _, t := range snapshot.Types() {
			m[t.URL()] = t
		}
		return m
	}()
)

const (
	fieldDeltaNode = 1 // of DeltaDiscoveryRequest
	fieldNode      = 2 // of DiscoveryRequest
	fieldNames     = 3
)

func (d *decoder) decode(b []byte) error {
	rest, list, err := d.sift(b)
	switch {
	case err != nil:
		return err
	case d.variant == delta:
		return d.decodeDelta(rest)
	}
	return d.decodeStateOfTheWorld(rest, list)
}

// sift returns a request's encoding without its two bulky parts: a node after
// the first, which lists all of Envoy's extensions, and a state-of-the-world
// list of names. list is the part of b from the first name to the last.
func (d *decoder) sift(b []byte) (rest, list []byte, err error) {
	nodeField := protowire.Number(fieldNode)
	if d.variant == delta {
		nodeField = fieldDeltaNode
	}
	rest = make([]byte, 0, 256)
	for at, first := 0, 0; at < len(b); {
		number, _, size := protowire.ConsumeField(b[at:])
		switch {
		case size < 0:
			return nil, nil, fmt.Errorf("malformed request: %w", protowire.ParseError(size))
		case number == fieldNames && d.variant == stateOfTheWorld:
			if list == nil {
				first = at
			}
			list = b[first : at+size]
		case number != nodeField || d.node == nil:
			rest = append(rest, b[at:at+size]...)
		}
		at += size
	}
	return rest, list, nil
}

func (d *decoder) decodeDelta(b []byte) error {
	var m discoveryv3.DeltaDiscoveryRequest
	if err := proto.Unmarshal(b, &m); err != nil {
		return err
	}
	if r := d.start(m.GetNode(), m.GetTypeUrl(), m.GetResponseNonce(), m.GetErrorDetail()); r != nil {
		r.subscribe, r.unsubscribe = m.GetResourceNamesSubscribe(), m.GetResourceNamesUnsubscribe()
		r.listed = m.GetInitialResourceVersions()
	}
	return nil
}

func (d *decoder) decodeStateOfTheWorld(rest, list []byte) error {
	var m discoveryv3.DiscoveryRequest
	if err := proto.Unmarshal(rest, &m); err != nil {
		return err
	}
	r := d.start(m.GetNode(), m.GetTypeUrl(), m.GetResponseNonce(), m.GetErrorDetail())
	if r == nil {
		return nil
	}
	r.version = m.GetVersionInfo()
	fingerprint := maphash.Bytes(listSeed, list) | 1 // Zero means no list yet.
	if r.sameNames = fingerprint == d.lists[r.typ]; r.sameNames {
		return nil
	}
	d.lists[r.typ] = fingerprint
	err := proto.Unmarshal(list, &m)
	r.names = m.GetResourceNames()
	return err
}

// start begins a request with what both variants have.
func (d *decoder) start(n *corev3.Node, typeURL, nonce string, failure *rpcstatus.Status) *request {
	if n != nil {
		d.node = &node{printable(n.GetId(), maxName), n.GetCluster()}
	}
	t, known := typesByURL[typeURL]
	if d.request = nil; !known {
		return nil
	}
	d.request = &request{typ: t}
	d.request.nonce, _ = strconv.ParseUint(nonce, nonceBase, 64) // Any other text matches no response.
	if failure != nil {
		d.request.failure = cmp.Or(failure.GetMessage(), "no reason given")
	}
	return d.request
}
