package main

import (
	"math"
	"strings"
)

// workload is the benchmarks of one kind of route.
type workload struct {
	plural                   string
	live, translate, startUp group
}

func ingressesOf(all group) workload {
	return workload{"Ingresses", all.with("Ingress"), all.with("Translate"), all.with("StartUp")}
}

func httpRoutesOf(all group) workload {
	return workload{"HTTPRoutes", all.with("HTTPRoute"), all.with("HTTPRouteTranslate"), all.with("HTTPRouteStartUp")}
}

func httpProxiesOf(all group) workload {
	return workload{"HTTPProxies", all.with("HTTPProxy"), all.with("HTTPProxyTranslate"), all.with("HTTPProxyStartUp")}
}

// labelledRows tells a further workload's rows from those of the first.
func (w workload) labelledRows() []row {
	rows := w.rows()
	for i, r := range rows {
		if !strings.Contains(r.work, w.plural) {
			rows[i].work = w.plural + ": " + strings.ToLower(r.work[:1]) + r.work[1:]
		}
	}
	return rows
}

// rows are the targets, which are the same for every kind of route.
func (w workload) rows() []row {
	live, translate := w.live, w.translate
	endpoint := live.with("work=endpoint").large()
	route := comparison{"A route change among {routes}: translation and encoding", wallTime, translate.with("work=route-encoded")}
	scaling := func(title string, m metric, g group, target float64) row {
		return comparison{title, m, g}.versusSmaller("{routes} routes", target)
	}
	zero := func(title, work, unit string) row {
		return atMost(title, metric{unit, count}, live.with("work="+work).large(), 0)
	}
	return []row{
		{
			work:   endpoint.describe("An endpoint change among {routes} " + w.plural + ", from the write to the last of {clients} clients"),
			figure: wallTime.of(endpoint), baseline: bareWatch.of(endpoint) + ", a bare watch",
			value: endpoint.value(wallTime.unit) / endpoint.value(bareWatch.unit), target: 2, format: ratio,
		},
		route.versus(translate.with("work=scratch").large(), "from scratch", 1.0/50),
		zero("Route changes: resources sent besides that route table", "route", "other-pushes"),
		scaling("An endpoint change among {routes} routes: translation", wallTime, translate.with("work=endpoint"), 2),
		scaling("A route change among {routes}: translation", wallTime, translate.with("work=route"), 2),
		w.peakRow(),
		secretsRow(live),
		zero("Changes to objects that nothing refers to: pushes", "unreferenced", "pushes"),
		zero("Changes to objects that nothing refers to: API writes, leases aside", "unreferenced", "api-writes"),
		zero("A quiet minute: pushes", "quiet", "pushes"),
		zero("A quiet minute: API writes, leases aside", "quiet", "api-writes"),
		scaling("Start-up with {routes} routes and no API server: time", wallTime, w.startUp, 10),
		scaling("Start-up with {routes} routes and no API server: added memory", resident, w.startUp, 10),
	}
}

// peakRow has the higher of the first start, which writes every status, and the restarts.
func (w workload) peakRow() row {
	highest := w.live.with("work=first-start").large()
	if restart := w.live.with("secrets=0").large(); restart.value(resident.unit) > highest.value(resident.unit) {
		highest = restart
	}
	return atMost("The process with {routes} "+w.plural+" and {clients} clients: peak resident memory", resident, highest, 190e6)
}

func secretsRow(live group) row {
	restarts := live.with("work=restart")
	with := restarts.large()
	added := with.value(resident.unit) - restarts.small().value(resident.unit)
	return row{
		work: with.describe("What {secrets} Secrets that nothing refers to add to that"), figure: resident.format(added),
		value: added, target: 20e6, format: resident.format,
	}
}

// figures are those of the same run that have no target.
func (w workload) figures() (table [][]string) {
	live := w.live
	for _, f := range []struct {
		work   string
		metric metric
		of     benchmark
	}{
		{"An endpoint change: CPU, status included", serverCPU, live.with("work=endpoint").large()},
		{"A route change: from the write to the last client", wallTime, live.with("work=route").large()},
		{"A route change: CPU, with its table sent to {clients} clients over TLS", serverCPU, live.with("work=route").large()},
		{"A route change among {routes}: translation and encoding", wallTime, w.translate.with("work=route-encoded").small()},
		{"From the start of the process until it is ready", wallTime, live.with("secrets=0").large()},
		{"Lease renewals in the quiet minute, the API server's own included", metric{"lease-writes", count}, live.with("work=quiet").large()},
	} {
		if !math.IsNaN(f.of.value(f.metric.unit)) {
			table = append(table, []string{f.of.describe(f.work), f.metric.of(f.of)})
		}
	}
	return append([][]string{{"Work", "Pennant"}}, table...)
}
