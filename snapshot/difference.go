package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
)

// A difference is this protobuf message. Readers skip fields that they do not
// know, so later versions can add some.
//
//	message Difference {
//	  bytes checksum = 1;       // always first: the hash of all that follows
//	  bytes base = 2;           // the hashes of the two snapshots
//	  bytes result = 3;
//	  repeated Entry put = 4;
//	  repeated Entry remove = 5;
//	}
//	message Entry {             // a resource or a part, or only the name of one
//	  uint32 type = 1;
//	  string name = 2;
//	  bytes message = 3;        // of a composed resource, the base
//	  repeated Entry put = 4;   // parts, relative to the resource replaced
//	  repeated Entry remove = 5;
//	  repeated Entry references = 6;
//	  repeated Entry fetches = 7; // message is the config source
//	  repeated string claims = 8;
//	}
const (
	differenceChecksum protowire.Number = 1
	differenceBase     protowire.Number = 2
	differenceResult   protowire.Number = 3

	entryType       protowire.Number = 1
	entryName       protowire.Number = 2
	entryMessage    protowire.Number = 3
	entryPut        protowire.Number = 4 // and of Difference
	entryRemove     protowire.Number = 5 // likewise
	entryReferences protowire.Number = 6
	entryFetches    protowire.Number = 7
	entryClaims     protowire.Number = 8

	checksumSize = 2 + len(Hash{})
)

// Difference encodes what [Snapshot.Patch] needs to turn s into next, for
// another process that holds s. Its cost and size follow what differs: of a
// composed resource it has only the parts that do. It holds secrets in the clear.
func (s *Snapshot) Difference(next *Snapshot) []byte {
	base, result := s.Hash(), next.Hash()
	b := appendField(make([]byte, checksumSize, 512), differenceBase, base[:])
	b = appendField(b, differenceResult, result[:])
	var e, part []byte // reused
	for _, t := range Types() {
		for before, after := range s.Diff(next, t) {
			if after == nil {
				b = appendField(b, entryRemove, appendRef(e[:0], before.ref))
				continue
			}
			e = appendEntry(e[:0], after.ref, after.message, after.links)
			for gone, p := range before.parts().diff(after.parts()) {
				if p == nil {
					e = appendField(e, entryRemove, appendRef(part[:0], Ref{t, gone.name}))
					continue
				}
				part = appendEntry(part[:0], Ref{t, p.name}, p.message, p.links)
				e = appendField(e, entryPut, part)
			}
			b = appendField(b, entryPut, e)
		}
	}
	copy(b, checksum(b[checksumSize:]))
	return b
}

func checksum(rest []byte) []byte {
	sum := digest(rest)
	return appendField(nil, differenceChecksum, sum[:])
}

func appendRef(b []byte, ref Ref) []byte {
	b = protowire.AppendVarint(protowire.AppendTag(b, entryType, protowire.VarintType), uint64(ref.Type))
	return appendField(b, entryName, ref.Name)
}

func appendEntry(b []byte, ref Ref, message []byte, l links) []byte {
	b = appendField(appendRef(b, ref), entryMessage, message)
	for _, ref := range l.references {
		b = appendField(b, entryReferences, appendRef(nil, ref))
	}
	for _, f := range l.fetches {
		b = appendField(b, entryFetches, appendField(appendRef(nil, f.ref), entryMessage, f.source))
	}
	for _, claim := range l.claims {
		b = appendField(b, entryClaims, claim)
	}
	return b
}

// Patch returns the snapshot that a [Snapshot.Difference] from s leads to, with
// the very same hashes and encodings. It refuses a difference that is damaged,
// starts from another snapshot or does not arrive at the hash that it names.
// It does not keep the bytes.
//
// Resources are not decoded or validated again, so they pass through a program
// that lacks their extensions. Take differences only from a trusted sender.
func (s *Snapshot) Patch(difference []byte) (*Snapshot, error) {
	if len(difference) < checksumSize || !bytes.Equal(difference[:checksumSize], checksum(difference[checksumSize:])) {
		return nil, errDamaged
	}
	var base, result []byte
	var puts []*Resource
	var removes []Ref
	err := eachField(difference, func(number protowire.Number, value []byte) error {
		switch number {
		case differenceBase:
			base = value
		case differenceResult:
			result = value
		case entryPut:
			r, err := s.readResource(value)
			puts = append(puts, r)
			return err
		case entryRemove:
			e, err := readEntry(value)
			removes = append(removes, e.ref)
			return err
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if have := s.Hash(); !bytes.Equal(base, have[:]) {
		return nil, fmt.Errorf("the difference starts from snapshot %x, not from %s", base, have)
	}
	next := s.Apply(puts, removes)
	if have := next.Hash(); !bytes.Equal(result, have[:]) {
		return nil, fmt.Errorf("the difference should lead to snapshot %x, but leads to %s", result, have)
	}
	return next, nil
}

var errDamaged = errors.New("the difference is damaged")

// entry is an Entry with its own fields read, and those of its children not.
type entry struct {
	ref                              Ref
	message                          []byte
	put, remove, references, fetches [][]byte
	claims                           []string
}

func readEntry(b []byte) (e entry, err error) {
	err = eachField(b, func(number protowire.Number, value []byte) error {
		switch number {
		case entryType:
			t, n := protowire.ConsumeVarint(value)
			if n < 0 || t >= numTypes {
				return fmt.Errorf("the difference has a resource of unknown type %d", t)
			}
			e.ref.Type = Type(t)
		case entryName:
			e.ref.Name = string(value)
		case entryMessage:
			e.message = value
		case entryPut:
			e.put = append(e.put, value)
		case entryRemove:
			e.remove = append(e.remove, value)
		case entryReferences:
			e.references = append(e.references, value)
		case entryFetches:
			e.fetches = append(e.fetches, value)
		case entryClaims:
			e.claims = append(e.claims, string(value))
		}
		return nil
	})
	if err == nil && e.ref.Name == "" {
		err = errDamaged
	}
	return e, err
}

// readLinked reads an Entry that has content.
func readLinked(b []byte) (entry, links, error) {
	e, err := readEntry(b)
	if err != nil {
		return e, links{}, err
	}
	var w walker
	for i, value := range slices.Concat(e.references, e.fetches) {
		child, err := readEntry(value)
		switch {
		case err != nil:
			return e, links{}, err
		case i < len(e.references):
			w.references = append(w.references, child.ref)
		default:
			w.fetches = append(w.fetches, fetch{child.ref, string(child.message)})
		}
	}
	slices.Sort(e.claims)
	return e, w.links(slices.Compact(e.claims)), nil
}

func (s *Snapshot) readResource(b []byte) (*Resource, error) {
	e, l, err := readLinked(b)
	if err != nil {
		return nil, err
	}
	var puts []*Part
	for _, value := range e.put {
		part, l, err := readLinked(value)
		if err != nil || partFields[e.ref.Type].name == "" {
			return nil, errDamaged
		}
		puts = append(puts, (&Part{of: e.ref.Type, name: part.ref.Name, message: bytes.Clone(part.message), links: l}).seal())
	}
	var removes []string
	for _, value := range e.remove {
		part, err := readEntry(value)
		if err != nil {
			return nil, err
		}
		removes = append(removes, part.ref.Name)
	}
	return newResource(e.ref, e.message, l).with(s.Get(e.ref).parts().Apply(puts, removes)), nil
}

// eachField visits the fields of a message, with the content of those that have
// a length and the encoding of the others.
func eachField(b []byte, visit func(protowire.Number, []byte) error) error {
	for len(b) > 0 {
		number, kind, n := protowire.ConsumeField(b)
		if n < 0 {
			return errDamaged
		}
		_, _, tag := protowire.ConsumeTag(b)
		value := b[tag:n]
		if kind == protowire.BytesType {
			value, _ = protowire.ConsumeBytes(value)
		}
		if err := visit(number, value); err != nil {
			return err
		}
		b = b[n:]
	}
	return nil
}
