package inspect

import (
	"cmp"
	"slices"

	"github.com/pennant/pennant/internal/fleet"
)

const (
	roleRoute   Route[struct{}, Role]            = "/v1/role"
	statusRoute Route[Query, Report]             = "/v1/status"
	dumpRoute   Route[dumpRequest, dumpResponse] = "/v1/dump"
)

// Role is what a replica says of itself.
type Role struct {
	// Leads says that it hears the other replicas and the relays.
	Leads bool `json:"leads"`
}

type dumpRequest struct {
	Fleet string `json:"fleet"`
}

type dumpResponse struct {
	YAML string `json:"yaml"`
}

// Query chooses fleets: those named, or else those of a namespace, or else all.
type Query struct {
	Fleets    []string `json:"fleets,omitempty"`
	Namespace string   `json:"namespace,omitempty"`
}

func (q Query) matches(id fleet.ID) bool {
	if len(q.Fleets) > 0 {
		return slices.Contains(q.Fleets, id.String())
	}
	return q.Namespace == "" || q.Namespace == id.Namespace
}

// Source says whose word a report is, and so what it can lack.
type Source string

// From the fullest to the barest.
const (
	FromLeader    Source = "leader"
	FromFollowers Source = "followers" // only the proxies of those that answered
	FromObjects   Source = "objects"   // stored status, which lists no proxies
)

// Report is what `pennant status` prints. Users' scripts read its field names.
type Report struct {
	Source Source `json:"source"`
	// SupportedEnvoy is the range of the replica's release.
	SupportedEnvoy string  `json:"supportedEnvoy,omitempty"`
	Fleets         []Fleet `json:"fleets"`
}

// Fleet is one fleet's version, and its proxies.
type Fleet struct {
	ID string `json:"id"`
	// Version is the stored counter that names Hash. It is zero until there is one.
	Version int64 `json:"version,omitempty"`
	// Hash is empty while there is nothing to serve.
	Hash             string  `json:"hash,omitempty"`
	ConnectedProxies int     `json:"connectedProxies"`
	Proxies          []Proxy `json:"proxies,omitempty"`
	// Programmed stands in for Proxies in a report [FromObjects].
	Programmed *Condition `json:"programmed,omitempty"`
}

// Condition is one of an object's stored status.
type Condition struct {
	Status  string `json:"status"`
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
}

// State says how a proxy stands with its fleet's configuration.
type State string

// Endpoints and secrets that are on their way do not make a proxy Pending.
const (
	Synced   State = "synced"
	Pending  State = "pending"
	Rejected State = "rejected"
)

// Proxy is one xDS client.
type Proxy struct {
	Node string `json:"node"`
	// Replica names the process that it is connected to, and Relay says that this is a relay.
	Replica string `json:"replica,omitempty"`
	Relay   bool   `json:"relay,omitempty"`
	// EnvoyVersion is empty for other clients.
	EnvoyVersion string `json:"envoyVersion,omitempty"`
	Unsupported  bool   `json:"unsupported,omitempty"`
	State        State  `json:"state"`
	// Message is the rejection's text, or why a proxy stays pending.
	Message string `json:"message,omitempty"`
}

func byID(a, b Fleet) int { return cmp.Compare(a.ID, b.ID) }

// merge takes each fleet's version from the first report that has the fleet.
func merge(reports []Report) Report {
	merged := reports[0]
	for _, report := range reports[1:] {
		for _, f := range report.Fleets {
			if i, known := slices.BinarySearchFunc(merged.Fleets, f, byID); known {
				merged.Fleets[i].add(f.Proxies)
			} else {
				merged.Fleets = slices.Insert(merged.Fleets, i, f)
			}
		}
	}
	return merged
}

// add lists a proxy once, though a replica whose term is beginning or ending knows of the others' too.
func (f *Fleet) add(proxies []Proxy) {
	type place struct{ node, replica string }
	listed := map[place]bool{}
	for _, p := range f.Proxies {
		listed[place{p.Node, p.Replica}] = true
	}
	for _, p := range proxies {
		if !listed[place{p.Node, p.Replica}] {
			f.Proxies = append(f.Proxies, p)
		}
	}
	slices.SortStableFunc(f.Proxies, func(a, b Proxy) int { return cmp.Compare(a.Node, b.Node) })
	f.ConnectedProxies = len(f.Proxies)
}
