// Package preview finds out what applying some objects would change.
//
// The command merges them with the cluster's in a dry run, under its user's
// rights. A replica then translates a copy of its inputs twice, without them and
// with them, so that nothing else that happens meanwhile shows in the answer.
package preview

import (
	"encoding/json"
	"slices"

	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/inspect"
)

// Route is where a replica answers.
const Route inspect.Route[Request, Result] = "/v1/preview"

// Request is the objects that are to be applied.
type Request struct {
	Objects []Proposal `json:"objects"`
}

// Proposal is one object, whole and as JSON.
type Proposal struct {
	// Current is absent for a new object. It keeps a replica that has yet to
	// hear of the last apply from showing that as a difference.
	Current json.RawMessage `json:"current,omitempty"`
	Merged  json.RawMessage `json:"merged"`
}

// Result is what would change.
type Result struct {
	Fleets []Fleet `json:"fleets,omitempty"` // in the order of their IDs
	// Proposed has a verdict for each object of the request, in its order.
	Proposed []frontend.Verdict `json:"proposed,omitempty"`
	// Others has what would be newly wrong with other objects.
	Others []Bystander `json:"others,omitempty"`
}

// Bystander is an object that is not applied, but would be harmed.
type Bystander struct {
	Object  string           `json:"object"` // reads like "LoadBalancer default/web"
	Verdict frontend.Verdict `json:"verdict"`
}

// Action is what happens to a fleet or to a part of it.
type Action string

// The actions.
const (
	Added   Action = "added"
	Changed Action = "changed"
	Removed Action = "removed"
)

// Fleet is a fleet that would change.
type Fleet struct {
	ID     string `json:"id"`
	Action Action `json:"action"`
	// Before and After are the hashes of its snapshots, where it has one.
	Before  string   `json:"before,omitempty"`
	After   string   `json:"after,omitempty"`
	Changes []Change `json:"changes,omitempty"`
}

// Drains says whether any client would have to connect anew.
func (f Fleet) Drains() bool {
	return slices.ContainsFunc(f.Changes, func(c Change) bool { return c.Drains })
}

// Change is that of one Envoy resource, of one object that is made for the fleet, or of its Pods.
type Change struct {
	Name   string `json:"name"` // reads like "listener/web"
	Action Action `json:"action"`
	Effect
	// Before and After are an Envoy resource as redacted JSON. A secret has neither.
	Before json.RawMessage `json:"before,omitempty"`
	After  json.RawMessage `json:"after,omitempty"`
}

// Effect is what a change does to open connections.
type Effect struct {
	Drains      bool   `json:"drains,omitempty"`      // some of the clients'
	Description string `json:"description,omitempty"` // empty if it does nothing to any
}
