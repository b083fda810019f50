// Package tenancy applies what is laid down for tenants: the limits of a group
// and of an Account, and the defaults of the EPIC object.
package tenancy

import (
	"cmp"
	"math"

	"k8s.io/utils/ptr"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

const defaultProxyLimit = 20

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
	counts := graph.Sum(proxies, func(id fleet.ID, _ Applicant, add func(string, int)) { add(id.Namespace, 1) })
	frontend.Report(b, accounts, status.Shape[*epicv1.Account, epicv1.AccountStatus]{
		Status: func(account *epicv1.Account) *epicv1.AccountStatus { return &account.Status },
		Common: func(s *epicv1.AccountStatus) *pennantv1.Status { return &s.Status },
	}, func(r *graph.Reader, account *epicv1.Account) epicv1.AccountStatus {
		all, _ := counts.Get(r, account.Namespace)
		within := min(int64(all), limits.Need(r, account.Namespace).proxies)
		return epicv1.AccountStatus{
			Status:  status.Of(nil, status.Condition(pennantv1.ConditionAccepted)),
			Proxies: within, RefusedProxies: int64(all) - within,
		}
	})

	surplus := newest(proxies, func(id fleet.ID, _ Applicant) string { return id.Namespace },
		graph.Map(limits, graph.Same, func(_ *graph.Reader, _ string, l limit) (int, bool) { return int(min(l.proxies, math.MaxInt32)), true }))
	return graph.Map(proxies, graph.Same, func(r *graph.Reader, id fleet.ID, _ Applicant) (status.Fault, bool) {
		if _, refused := surplus.Get(r, id); !refused {
			return status.Fault{}, true
		}
		l := limits.Need(r, id.Namespace)
		return status.Faultf("ProxyLimitExceeded", "Account %s limits this namespace to %d GWProxies, and older ones take them up", l.account, l.proxies), true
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
