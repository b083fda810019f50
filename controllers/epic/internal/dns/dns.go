// Package dns gives members their DNS records, and hands those to external-dns.
package dns

import (
	"context"
	"slices"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

// Subject is a member that may have records.
type Subject struct {
	Owner                                        fleet.Owner
	Deleting                                     bool
	Group, DisplayName, ClientNamespace, Account string
	Address                                      string               // an IP address, a host name, or empty
	Template                                     *epicv1.DNSEndpoint  // the group's endpoint-template
	Given                                        []epicv1.DNSEndpoint // spec.endpoints
}

// Result is a member's records. Beside a fault, they are those that stay published.
type Result struct {
	Records []epicv1.DNSEndpoint
	Fault   status.Fault
}

// Publish returns a result for each subject, and keeps a DNSEndpoint for each that has records.
func Publish(b *frontend.Builder, subjects *graph.Collection[fleet.ID, Subject]) *graph.Collection[fleet.ID, Result] {
	rendered := graph.Background(subjects, graph.Deep,
		func(id fleet.ID, s Subject) graph.Lane[string, string] {
			return graph.Lane[string, string]{Pool: id.Namespace, Name: s.Group}
		},
		func(_ context.Context, _ fleet.ID, s Subject) Result { return s.records() })

	published := frontend.WatchLabelled(b, &DNSEndpoint{}, provision.OwnerKindLabel)
	results := graph.Map(subjects, graph.Deep, func(r *graph.Reader, id fleet.ID, s Subject) (Result, bool) {
		result := rendered.Need(r, id)
		if !result.Fault.Exists() {
			return result, true
		}
		// A typing error must not take a group's names out of DNS. But a name
		// must not outlive its address, which may go to another tenant.
		if last, exists := published.Get(r, objectName(id)); exists && provision.BelongsTo(last, s.Owner) {
			result.Records = slices.DeleteFunc(slices.Clone(last.Spec.Endpoints), func(record epicv1.DNSEndpoint) bool {
				return len(s.Given) == 0 && !slices.Contains(record.Targets, s.Address)
			})
		}
		return result, true
	})

	frontend.Maintain(b, &DNSEndpoint{}, graph.FlatMap(subjects, graph.Deep, func(r *graph.Reader, id fleet.ID, s Subject) map[frontend.Name]*DNSEndpoint {
		name := objectName(id)
		// What the garbage collector deletes or orphans must stay so.
		if s.Deleting {
			if live, exists := published.Get(r, name); !exists || !provision.BelongsTo(live, s.Owner) {
				return nil
			}
		}
		object := &DNSEndpoint{ObjectMeta: s.Owner.Child(name.Name)}
		if object.Spec.Endpoints = results.Need(r, id).Records; len(object.Spec.Endpoints) == 0 {
			return nil
		}
		return map[frontend.Name]*DNSEndpoint{name: object}
	}))
	return results
}

func objectName(id fleet.ID) frontend.Name {
	return frontend.Name{Namespace: id.Namespace, Name: id.Kind + "-" + id.Name}
}
