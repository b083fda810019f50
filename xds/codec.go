package xds

import (
	"strconv"

	"google.golang.org/grpc/encoding"
	grpcproto "google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"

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

// requestBuffers has several sizes where gRPC's own pool has none:
// between 32 KiB and 1 MiB, where the lists of names of large fleets fall.
// Exponents this small cannot fail.
var requestBuffers, _ = mem.NewBinaryTieredBufferPool(12, 14, 15, 16, 17, 18, 19, 20)

// receiver is a message that reads itself, and must not keep the bytes. It holds
// on to any error, which gRPC would report as INTERNAL.
type receiver interface{ receive([]byte) }

func (codec) Unmarshal(data mem.BufferSlice, v any) error {
	r, ok := v.(receiver)
	if !ok {
		return encoding.GetCodecV2(grpcproto.Name).Unmarshal(data, v)
	}
	buffer := data.MaterializeToBuffer(requestBuffers)
	defer buffer.Free()
	r.receive(buffer.ReadOnlyData())
	return nil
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
	if r.body != nil {
		return mem.BufferSlice{mem.SliceBuffer(head), r.body}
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

// join copies the resources' encodings into body. That pays if many streams send
// the response, since gRPC works and allocates for each piece that it writes.
func (r *response) join() {
	r.body = make([]byte, 0, r.size())
	for _, resource := range r.resources {
		r.body = append(r.body, r.variant.encoded(resource)...)
	}
}

// size returns the bytes that the response's resources take.
func (r *response) size() (n int) {
	for _, resource := range r.resources {
		n += len(r.variant.encoded(resource))
	}
	return n
}

func (v variant) encoded(r *snapshot.Resource) []byte {
	forDelta, forStateOfTheWorld := r.Encoded()
	if v == delta {
		return forDelta
	}
	return forStateOfTheWorld
}
