// Package peer is the service that Pennant's processes offer one another on the
// xDS port, under mutual TLS. It has two methods.
//
// Feed sends a relay its fleets' snapshots: [Feeds] on a central replica,
// [Mirror] on the relay.
//
// Report brings the state of a process's proxies to the leader: [Reporter] on a
// follower or a relay, [Register] on the leader. A follower passes a relay's
// report on and keeps nothing of it, so the leader knows each process by one
// stream, whichever way that comes.
package peer

import (
	"github.com/fxamacker/cbor/v2"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// Different releases meet in every upgrade. Messages are CBOR maps with numbered
// fields, of which a reader skips those that it does not know. So add fields
// whose absence means the old behaviour, and never reuse or retype a number.
const (
	methodFeed   = "/pennant.peer.v1.Peer/Feed"
	methodReport = "/pennant.peer.v1.Peer/Report"
)

// subscription opens a Feed. The relay then answers each update with an empty message.
type subscription struct {
	Holdings []holding `cbor:"1,keyasint,omitempty"`
}

// holding is a fleet that a relay has already.
type holding struct {
	Fleet string        `cbor:"1,keyasint"`
	UID   string        `cbor:"2,keyasint"`
	Hash  snapshot.Hash `cbor:"3,keyasint"`
	// Inventory has a fingerprint for each resource. A replica needs no history to
	// leave those out, so it can be one that has just started.
	Inventory []byte `cbor:"4,keyasint,omitempty"`
}

// update brings a relay up to date. The first of a stream covers every fleet.
type update struct {
	Changes []change `cbor:"1,keyasint,omitempty"`
	// RemovalGrace is the replica's own, in milliseconds.
	RemovalGrace int64 `cbor:"2,keyasint,omitempty"`
}

// change is the news of one fleet. With no Difference, its snapshot stays as it is.
type change struct {
	Fleet   string `cbor:"1,keyasint"`
	UID     string `cbor:"2,keyasint,omitempty"`
	Removed bool   `cbor:"3,keyasint,omitempty"`
	// Afresh says that Difference starts not from the relay's snapshot, but from
	// those resources of its inventory whose bit is set in Keep.
	Afresh     bool   `cbor:"4,keyasint,omitempty"`
	Keep       []byte `cbor:"5,keyasint,omitempty"`
	Difference []byte `cbor:"6,keyasint,omitempty"`
}

// introduction opens a Report. The leader answers with an empty message.
type introduction struct {
	// Process is random, and the same on all the streams of one process.
	Process string `cbor:"1,keyasint"`
	// The owner of a relay is filled in by the replica that has seen its certificate.
	Owner    string `cbor:"2,keyasint,omitempty"`
	OwnerUID string `cbor:"3,keyasint,omitempty"`
}

// report has the streams that changed. An empty one is a sign of life.
type report struct {
	Proxies []proxy `cbor:"1,keyasint,omitempty"`
	// Whole says that every open stream has now been named since the introduction.
	Whole bool `cbor:"2,keyasint,omitempty"`
}

// proxy is an [xds.ProxyState].
type proxy struct {
	Stream         uint64        `cbor:"1,keyasint"`
	Fleet          string        `cbor:"2,keyasint"`
	UID            string        `cbor:"3,keyasint"`
	Node           string        `cbor:"4,keyasint"`
	Connected      bool          `cbor:"5,keyasint,omitempty"`
	SingleType     bool          `cbor:"6,keyasint,omitempty"`
	Stuck          bool          `cbor:"7,keyasint,omitempty"`
	Config         snapshot.Hash `cbor:"8,keyasint"`
	Rejection      string        `cbor:"9,keyasint,omitempty"`
	RejectedType   snapshot.Type `cbor:"10,keyasint,omitempty"`
	RejectedConfig snapshot.Hash `cbor:"11,keyasint"`
	Unfed          string        `cbor:"12,keyasint,omitempty"` // as in a [Sighting]
	Host           string        `cbor:"13,keyasint,omitempty"` // likewise
	EnvoyVersion   string        `cbor:"14,keyasint,omitempty"`
}

func proxyOf(s xds.ProxyState) proxy {
	return proxy{
		Stream: s.Stream, Fleet: s.Fleet, UID: s.UID, Node: s.Node, EnvoyVersion: s.EnvoyVersion,
		Connected: s.Connected, SingleType: s.SingleType, Stuck: s.Stuck, Config: s.Config,
		Rejection: s.Rejection.Message, RejectedType: s.Rejection.Type, RejectedConfig: s.Rejection.Config,
	}
}

// state bounds all that it takes from the sender.
func (p proxy) state() xds.ProxyState {
	s := xds.ProxyState{
		Stream: p.Stream, Fleet: clip(p.Fleet, maxName), UID: clip(p.UID, maxID), Node: clip(p.Node, maxName),
		Connected: p.Connected, SingleType: p.SingleType, Stuck: p.Stuck, Config: p.Config, EnvoyVersion: clip(p.EnvoyVersion, maxID),
	}
	if p.Rejection != "" {
		s.Rejection = xds.Rejection{Config: p.RejectedConfig, Message: clip(p.Rejection, maxRejection)}
		// A rejection counts even if its type is from a later release.
		if int(p.RejectedType) < len(snapshot.Types()) {
			s.Rejection.Type = p.RejectedType
		}
	}
	return s
}

type empty struct{}

// transport is either end of a gRPC stream.
type transport interface {
	SendMsg(any) error
	RecvMsg(any) error
}

func send[M any](t transport, message M) error {
	encoded, err := cbor.Marshal(message)
	if err != nil {
		return err
	}
	return t.SendMsg(wrapperspb.Bytes(encoded))
}

var decoding, _ = cbor.DecOptions{MaxArrayElements: maxElements, UTF8: cbor.UTF8DecodeInvalid}.DecMode() // the options are valid

func receive[M any](t transport) (message M, err error) {
	var encoded wrapperspb.BytesValue
	if err := t.RecvMsg(&encoded); err != nil {
		return message, err
	}
	if err := decoding.Unmarshal(encoded.GetValue(), &message); err != nil {
		return message, status.Errorf(codes.InvalidArgument, "a message is unreadable: %v", err)
	}
	return message, nil
}
