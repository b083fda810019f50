package bench_test

import (
	"bytes"
	"sync"

	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

// sifted is as much of a delta response as a sidecar needs.
type sifted struct {
	typ        snapshot.Type
	nonce      string
	names      []string
	references []snapshot.Ref
	meets      *expectation
}

// sifter is a codec that reads a response into a sifted.
type sifter struct {
	encoding.CodecV2
	all *sidecars
}

func (s sifter) Unmarshal(data mem.BufferSlice, v any) error {
	buffer := data.MaterializeToBuffer(mem.DefaultBufferPool())
	defer buffer.Free()
	r, response := v.(*sifted), fieldsOf(buffer.ReadOnlyData())
	s.all.received.Add(int64(buffer.Len()))
	r.nonce = string(response.last(5))
	for _, t := range snapshot.Types() {
		if t.URL() == string(response.last(4)) {
			r.typ = t
		}
	}
	if e := s.all.expected.Load(); e != nil && e.typ == r.typ && bytes.Contains(buffer.ReadOnlyData(), e.text) {
		r.meets = e
	}
	for _, encoded := range response[2] {
		resource := fieldsOf(encoded)
		if r.names = append(r.names, string(resource.last(3))); r.typ == snapshot.Endpoint {
			continue
		}
		references, err := s.all.referencesOf(r.typ, string(resource.last(1)), resource.last(2))
		if err != nil {
			return err
		}
		r.references = append(r.references, references...)
	}
	return nil
}

func (s *sidecars) referencesOf(t snapshot.Type, version string, packed []byte) ([]snapshot.Ref, error) {
	decode, known := s.references.Load(version)
	if !known {
		// Whoever stores it calls it too, so packed outlives the call.
		decode, _ = s.references.LoadOrStore(version, sync.OnceValues(func() ([]snapshot.Ref, error) { return referencesIn(t, packed) }))
	}
	return decode.(func() ([]snapshot.Ref, error))()
}

func referencesIn(t snapshot.Type, packed []byte) ([]snapshot.Ref, error) {
	r := &xdstest.Response{Type: t, Resources: []*anypb.Any{{}}}
	if err := proto.Unmarshal(packed, r.Resources[0]); err != nil {
		return nil, err
	}
	resources, err := r.Decode()
	if err != nil {
		return nil, err
	}
	return resources[0].References(), nil
}

// wireFields has the values of a message's first fields, by number. In responses and their resources each has a length.
type wireFields [6][][]byte

func fieldsOf(b []byte) (f wireFields) {
	for number, _, size := protowire.ConsumeField(b); size > 0; number, _, size = protowire.ConsumeField(b) {
		if value, _ := protowire.ConsumeBytes(b[1:size]); int(number) < len(f) {
			f[number] = append(f[number], value)
		}
		b = b[size:]
	}
	return f
}

func (f *wireFields) last(number int) []byte {
	if len(f[number]) == 0 {
		return nil
	}
	return f[number][len(f[number])-1]
}
