// Package tenancy applies what an administrator lays down for tenants: the
// limit of an Account, and the defaults of the EPIC object.
package tenancy

import (
	"cmp"
	"time"

	"k8s.io/utils/ptr"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

const defaultProxyLimit = 20

// Applicant is a GWProxy.
type Applicant struct {
	Created time.Time
	// Serving wins a tie: creation times are in whole seconds, and a newcomer must not displace a proxy.
	Serving bool
}

type applicant struct {
	Applicant
	id fleet.ID
}

func byPrecedence(a, b applicant) int {
	rank := func(one applicant) int {
		if one.Serving {
			return 0
		}
		return 1
	}
	return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(rank(a), rank(b)), cmp.Compare(a.id.Name, b.id.Name))
}

// limit is that of one Account.
type limit struct {
	proxies int64
	account string
}

// Limit returns the fault of each proxy, which is zero within its namespace's
// limit, and reports on the Accounts. No label is read, since tenants write those.
func Limit(b *frontend.Builder, proxies *graph.Collection[fleet.ID, Applicant]) *graph.Collection[fleet.ID, status.Fault] {
	accounts := frontend.Watch(b, &epicv1.Account{})
	limits := lowestLimits(accounts)
	applicants := graph.NewIndex(
		graph.Map(proxies, graph.Same, func(_ *graph.Reader, id fleet.ID, a Applicant) (applicant, bool) { return applicant{a, id}, true }),
		func(id fleet.ID, _ applicant) []string { return []string{id.Namespace} })
	split := func(r *graph.Reader, namespace string, l limit) (within, beyond []applicant) {
		all := applicants.List(r, namespace, byPrecedence)
		cut := min(l.proxies, int64(len(all)))
		return all[:cut], all[cut:]
	}

	frontend.Report(b, accounts, status.Shape[*epicv1.Account, epicv1.AccountStatus]{
		Status: func(account *epicv1.Account) *epicv1.AccountStatus { return &account.Status },
		Common: func(s *epicv1.AccountStatus) *pennantv1.Status { return &s.Status },
	}, func(r *graph.Reader, account *epicv1.Account) epicv1.AccountStatus {
		within, beyond := split(r, account.Namespace, limits.Need(r, account.Namespace))
		return epicv1.AccountStatus{
			Status:  status.Of(nil, status.Condition(pennantv1.ConditionAccepted)),
			Proxies: int64(len(within)), RefusedProxies: int64(len(beyond)),
		}
	})

	// A proxy reads only its own refusal, which does not change with the number of the others.
	refusals := graph.FlatMap(limits, graph.Same, func(r *graph.Reader, namespace string, l limit) map[fleet.ID]status.Fault {
		_, beyond := split(r, namespace, l)
		fault := status.Faultf("ProxyLimitExceeded", "Account %s limits this namespace to %d GWProxies, and older ones take them up", l.account, l.proxies)
		refused := make(map[fleet.ID]status.Fault, len(beyond))
		for _, a := range beyond {
			refused[a.id] = fault
		}
		return refused
	})
	return graph.Map(proxies, graph.Same, func(r *graph.Reader, id fleet.ID, _ Applicant) (status.Fault, bool) {
		fault, _ := refusals.Get(r, id)
		return fault, true
	})
}

// lowestLimits has a key for each namespace with an Account.
func lowestLimits(accounts *graph.Collection[frontend.Name, *epicv1.Account]) *graph.Collection[string, limit] {
	limits := graph.Map(accounts, graph.Same, func(_ *graph.Reader, name frontend.Name, account *epicv1.Account) (limit, bool) {
		return limit{max(ptr.Deref(account.Spec.ProxyLimit, defaultProxyLimit), 0), name.Name}, true
	})
	namespaceOf := func(name frontend.Name, _ limit) []string { return []string{name.Namespace} }
	byNamespace := graph.NewIndex(limits, namespaceOf)
	return graph.Map(graph.Distinct(limits, namespaceOf), graph.Same, func(r *graph.Reader, namespace string, _ struct{}) (limit, bool) {
		return byNamespace.List(r, namespace, func(a, b limit) int {
			return cmp.Or(cmp.Compare(a.proxies, b.proxies), cmp.Compare(a.account, b.account))
		})[0], true
	})
}
