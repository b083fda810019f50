package xdstest

import (
	"errors"
	"io"
	"slices"

	"github.com/pennant/pennant/snapshot"
)

// Follow behaves like a proxy until the stream ends, and returns its status. It
// subscribes to all clusters and listeners and to whatever they refer to.
//
// judge sees each response with what the client would hold after it. If judge
// returns an error, the client rejects the response with that text and keeps
// what it had; otherwise it accepts.
func (c *Client) Follow(judge func(r *Response, held *snapshot.Snapshot) error) error {
	var held *snapshot.Snapshot
	err := errors.Join(c.Subscribe(snapshot.Cluster), c.Subscribe(snapshot.Listener))
	// After a failed write, the next read says why.
	for err == nil || errors.Is(err, io.EOF) {
		var r *Response
		if r, err = c.Recv(); err != nil {
			break
		}
		var next *snapshot.Snapshot
		if next, err = c.apply(held, r); err != nil {
			break
		}
		if verdict := judge(r, next); verdict != nil {
			err = c.Nack(r, verdict.Error())
			continue
		}
		held = next
		if r.Type != snapshot.Endpoint {
			held, err = c.followReferences(held)
		}
		err = errors.Join(err, c.Ack(r))
	}
	return err
}

// Decode returns the response's resources.
func (r *Response) Decode() ([]*snapshot.Resource, error) {
	resources := make([]*snapshot.Resource, len(r.Resources))
	for i, packed := range r.Resources {
		m := r.Type.New()
		err := packed.UnmarshalTo(m)
		if err == nil {
			resources[i], err = snapshot.NewResource(m)
		}
		if err != nil {
			return nil, err
		}
	}
	return resources, nil
}

func (c *Client) apply(held *snapshot.Snapshot, r *Response) (*snapshot.Snapshot, error) {
	put, err := r.Decode()
	if err != nil {
		return nil, err
	}
	var remove []snapshot.Ref
	for _, name := range r.Removed {
		remove = append(remove, snapshot.Ref{Type: r.Type, Name: name})
	}
	if c.delta == nil && (r.Type == snapshot.Cluster || r.Type == snapshot.Listener) {
		for old := range held.All(r.Type) {
			remove = append(remove, old.Ref())
		}
	}
	return held.Apply(put, remove), nil
}

// followReferences subscribes to what held refers to, and drops the rest.
func (c *Client) followReferences(held *snapshot.Snapshot) (*snapshot.Snapshot, error) {
	wanted := map[snapshot.Type][]string{}
	for _, t := range snapshot.Types() {
		for r := range held.All(t) {
			for _, ref := range r.References() {
				wanted[ref.Type] = append(wanted[ref.Type], ref.Name)
			}
		}
	}
	var remove []snapshot.Ref
	for _, t := range []snapshot.Type{snapshot.Endpoint, snapshot.Route, snapshot.Secret, snapshot.ExtensionConfig} {
		var before []string
		if s := c.types[t]; s != nil {
			before = s.names
		}
		after := slices.Compact(slices.Sorted(slices.Values(wanted[t])))
		if slices.Equal(before, after) {
			continue
		}
		for _, name := range without(before, after) {
			remove = append(remove, snapshot.Ref{Type: t, Name: name})
		}
		if err := c.Subscribe(t, after...); err != nil {
			return held, err
		}
	}
	return held.Apply(nil, remove), nil
}
