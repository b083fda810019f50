package xds

import (
	"bytes"
	"cmp"
	"fmt"
	"hash/maphash"
	"iter"
	"strconv"
	"unicode/utf8"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	rpcstatus "google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/snapshot"
)

// decoder reads the requests of one stream, each in two steps: begin reads all
// but the names and says what they will cost, and finish reads those. A stream
// can wait for its turn in between.
type decoder struct {
	variant    variant
	scope      scope
	node       *node // from the first request
	authorized bool  // its fleet is known

	request *request // the latest, or nil if its type is unknown
	err     error    // the status that it earned, if any
	demand  demand
	list    []byte   // its names, still encoded
	known   *nameSet // in place of list, if another stream has sent the same names

	// lists fingerprints each type's last list of names. A state-of-the-world
	// acknowledgement repeats the list, and is recognised without decoding it.
	// It is zero until the type's first request.
	lists [numTypes]uint64

	// These two are used again, or acknowledgements would make a quarter of a change's garbage.
	scratch [256]byte
	head    head
}

// demand is how much a request asks for.
type demand struct {
	names, dropped, listed int
	all                    bool   // it may start a wildcard
	fingerprint            uint64 // of the names, as a nameSet has it
}

// node is the little that is kept of a proxy's description of itself.
type node struct {
	id, cluster  string
	metadata     []byte // an encoded Struct
	envoyVersion string
}

// envoyVersion is made of three numbers, so a client chooses neither its length nor its letters.
func envoyVersion(n *corev3.Node) string {
	v := n.GetUserAgentBuildVersion().GetVersion()
	if v == nil || n.GetUserAgentName() != "envoy" {
		return ""
	}
	return fmt.Sprintf("%d.%d.%d", v.GetMajorNumber(), v.GetMinorNumber(), v.GetPatch())
}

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
	fieldNames = 3 // of both kinds of request

	fieldNode    = 2 // of DiscoveryRequest
	fieldFailure = 6

	fieldDeltaNode    = 1 // of DeltaDiscoveryRequest
	fieldUnsubscribe  = 4
	fieldListed       = 5
	fieldDeltaFailure = 7

	fieldKey     = 1 // of a map's entry
	fieldValue   = 2
	fieldMessage = 2 // of Status
)

func (d *decoder) receive(b []byte) { d.err = d.begin(b) }

func (d *decoder) begin(b []byte) error {
	d.request, d.demand, d.list, d.known = nil, demand{}, nil, nil
	rest, list, err := d.sift(b)
	if err != nil {
		return err
	}
	if err = d.readHead(rest); err != nil || d.request == nil {
		return err
	}
	r := d.request
	previous, fingerprint := d.lists[r.typ], uint64(1)
	if d.variant == stateOfTheWorld {
		fingerprint |= maphash.Bytes(listSeed, list)
		if r.sameNames = fingerprint == previous; r.sameNames {
			return nil
		}
	}
	d.lists[r.typ] = fingerprint
	if err = d.survey(list); err != nil {
		return err
	}
	d.demand.all = d.demand.all || previous == 0 && d.demand.names == 0 && isRoot(r.typ)
	if previous == 0 && d.authorized && d.demand.dropped+d.demand.listed == 0 {
		d.known = findNames(d.demand.fingerprint)
	}
	if d.known == nil {
		d.list = bytes.Clone(list)
	}
	return nil
}

// sift returns a request's encoding without its bulky parts: a node after the
// first, which lists all of Envoy's extensions, the far end of a long error, and
// the names. list is the part of b from the first name to the last.
func (d *decoder) sift(b []byte) (rest, list []byte, err error) {
	nodeField, failureField, lastListField := protowire.Number(fieldNode), protowire.Number(fieldFailure), protowire.Number(fieldNames)
	if d.variant == delta {
		nodeField, failureField, lastListField = fieldDeltaNode, fieldDeltaFailure, fieldListed
	}
	rest = d.scratch[:0]
	for at, first := 0, 0; at < len(b); {
		number, kind, size := protowire.ConsumeField(b[at:])
		switch {
		case size < 0:
			return nil, nil, malformed(protowire.ParseError(size))
		case number >= fieldNames && number <= lastListField && kind == protowire.BytesType:
			if list == nil {
				first = at
			}
			list = b[first : at+size]
		case number == nodeField && d.node != nil:
		case number == failureField && size > 2*maxFailure && len(rest) < maxFailure:
			rest = appendShortFailure(rest, number, b[at:at+size])
		case len(rest)+size > maxRequestHead:
			return nil, nil, errLimit("bytes in a request's node and other fields besides names", maxRequestHead)
		default:
			rest = append(rest, b[at:at+size]...)
		}
		at += size
	}
	return rest, list, nil
}

// appendShortFailure appends an error_detail field with little more of its
// message than redact reads.
func appendShortFailure(b []byte, number protowire.Number, field []byte) []byte {
	message := lastField(lastField(field, number), fieldMessage)
	message = bytes.ToValidUTF8(message[:min(len(message), maxFailure+utf8.UTFMax)], nil)
	short := protowire.AppendBytes(protowire.AppendTag(nil, fieldMessage, protowire.BytesType), message)
	return protowire.AppendBytes(protowire.AppendTag(b, number, protowire.BytesType), short)
}

// head is what the requests of both variants have.
type head interface {
	proto.Message
	GetNode() *corev3.Node
	GetTypeUrl() string
	GetResponseNonce() string
	GetErrorDetail() *rpcstatus.Status
}

func (d *decoder) readHead(b []byte) error {
	switch {
	case d.head != nil:
	case d.variant == delta:
		d.head = &discoveryv3.DeltaDiscoveryRequest{}
	default:
		d.head = &discoveryv3.DiscoveryRequest{}
	}
	m := d.head
	defer proto.Reset(m) // a node is large
	if err := proto.Unmarshal(b, m); err != nil {
		return malformed(err)
	}
	if n := m.GetNode(); n != nil {
		metadata, _ := proto.Marshal(n.GetMetadata()) // It has just been decoded.
		d.node = &node{printable(n.GetId(), maxName), n.GetCluster(), metadata, envoyVersion(n)}
	}
	t, known := typesByURL[m.GetTypeUrl()]
	switch {
	case d.scope.single && m.GetTypeUrl() == "":
		t = d.scope.only
	case d.scope.single && (!known || t != d.scope.only):
		return status.Errorf(codes.InvalidArgument, "this service has only %s, not %q", d.scope.only.URL(), printable(m.GetTypeUrl(), maxName))
	case !known:
		return nil
	}
	d.request = &request{typ: t}
	d.request.nonce, _ = strconv.ParseUint(m.GetResponseNonce(), nonceBase, 64) // Any other text matches no response.
	if failure := m.GetErrorDetail(); failure != nil {
		d.request.failure = cmp.Or(failure.GetMessage(), "no reason given")
	}
	if full, ok := m.(*discoveryv3.DiscoveryRequest); ok {
		d.request.version = full.GetVersionInfo()
	}
	return nil
}

// survey counts and checks names before anything is allocated for them.
func (d *decoder) survey(list []byte) error {
	for number, name := range fields(list) {
		switch {
		case number == fieldNames:
			d.demand.names++
			d.demand.fingerprint += maphash.Bytes(listSeed, name)
			d.demand.all = d.demand.all || string(name) == wildcard
		case number == fieldUnsubscribe && d.variant == delta:
			d.demand.dropped++
		case number == fieldListed && d.variant == delta:
			d.demand.listed++
			name = lastField(name, fieldKey)
		default:
			continue
		}
		if len(name) > maxNameLength {
			return errLimit("bytes in a resource name", maxNameLength)
		}
		if !utf8.Valid(name) {
			return status.Error(codes.InvalidArgument, "malformed request: a resource name is not UTF-8")
		}
	}
	if max(d.demand.names, d.demand.dropped, d.demand.listed) > maxNames {
		return errLimit("resource names on a stream", maxNames)
	}
	return nil
}

// finish completes the request and hands it over.
func (d *decoder) finish() *request {
	r, list, known := d.request, d.list, d.known
	d.request, d.list, d.known = nil, nil, nil // A first request can be large, and the next far off.
	var names []string
	if known != nil {
		names = known.list
	} else if d.demand.names > 0 {
		names = make([]string, 0, d.demand.names)
	}
	if d.demand.listed > 0 {
		r.listed = make(map[string]string, d.demand.listed)
	}
	for number, value := range fields(list) {
		switch {
		case number == fieldNames:
			names = append(names, string(value))
		case number == fieldUnsubscribe && d.variant == delta:
			r.unsubscribe = append(r.unsubscribe, string(value))
		case number == fieldListed && d.variant == delta:
			r.listed[string(lastField(value, fieldKey))] = string(lastField(value, fieldValue))
		}
	}
	if d.variant == delta {
		r.subscribe = names
	} else {
		r.names = names
	}
	return r
}

// fields yields a message's length-delimited fields, up to the first fault.
func fields(b []byte) iter.Seq2[protowire.Number, []byte] {
	return func(yield func(protowire.Number, []byte) bool) {
		for len(b) > 0 {
			number, kind, size := protowire.ConsumeField(b)
			if size < 0 {
				return
			}
			if kind == protowire.BytesType {
				_, _, tag := protowire.ConsumeTag(b)
				if value, _ := protowire.ConsumeBytes(b[tag:]); !yield(number, value) {
					return
				}
			}
			b = b[size:]
		}
	}
}

func lastField(b []byte, wanted protowire.Number) (last []byte) {
	for number, value := range fields(b) {
		if number == wanted {
			last = value
		}
	}
	return last
}

func malformed(err error) error {
	return status.Errorf(codes.InvalidArgument, "malformed request: %v", err)
}
