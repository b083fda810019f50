package main

import (
	"math"
	"slices"
)

// comparison is one piece of work, done by Pennant and by each baseline.
type comparison struct {
	title  string
	metric metric
	group  group
}

// servers are the names that the benchmarks give them.
var servers = []string{"pennant", "floor", "LinearCache", "SnapshotCache"}

func (c comparison) server(name string) benchmark { return c.group.with("server=" + name).large() }
func (c comparison) value(name string) float64    { return c.server(name).value(c.metric.unit) }
func (c comparison) work() string                 { return c.server("pennant").describe(c.title) }

// comparisons are those that have a server process.
type comparisons struct {
	fanOut, joinCPU, joinMemory                     [2]comparison // delta, state of the world
	manyClusters, manyFleets, resent, reconnectSize comparison
}

func compare(r results) (c comparisons) {
	all := group(r.benchmarks)
	for i, v := range []struct{ part, name string }{{"variant=delta", "delta"}, {"variant=sotw", "SotW"}} {
		c.fanOut[i] = comparison{"One endpoint change, {clients} clients × {clusters} clusters, " + v.name + ": CPU", serverCPU, all.with("FanOut", v.part)}
		join := "{clients} clients join, {clusters} clusters, " + v.name
		c.joinCPU[i] = comparison{join + ": CPU", serverCPU, all.with("Join", v.part)}
		c.joinMemory[i] = comparison{join + ": peak memory", peakMemory, all.with("Join", v.part)}
	}
	c.manyClusters = comparison{"One endpoint change, {clients} clients × {clusters} clusters, delta: CPU", serverCPU, all.with("ManyClusters")}
	c.manyFleets = comparison{"One of {fleets} fleets changes, {streams} streams: CPU", serverCPU, all.with("ManyFleets")}
	c.resent = comparison{"A delta reconnect, {clusters} clusters: resources sent again", resent, all.with("Reconnect")}
	c.reconnectSize = comparison{"A delta reconnect, {clusters} clusters: bytes sent", sentBytes, all.with("Reconnect")}
	return c
}

// charted returns those that suit a bar chart, in pairs.
func (c comparisons) charted() []comparison {
	return slices.Concat(c.fanOut[:], c.joinCPU[:], c.joinMemory[:], []comparison{c.manyClusters, c.manyFleets})
}

// row is one target, and how the run stands against it.
type row struct {
	work, figure, baseline string
	// value is a ratio to the baseline, or with no baseline the figure itself.
	value, target float64
	format        func(float64) string
	atLeast       bool
}

var columns = []string{"Work", "Pennant", "Baseline", "Ratio", "Target", "Met"}

func (r row) measured() bool { return !math.IsNaN(r.value) }

func (r row) cells() []string {
	bound, met, quotient := "≤ ", "NO", ""
	if r.atLeast {
		bound = "≥ "
	}
	if r.value == r.target || r.value > r.target == r.atLeast {
		met = "yes"
	}
	if r.baseline != "" {
		quotient = ratio(r.value)
	}
	if math.IsNaN(r.target) {
		return []string{r.work, r.figure, r.baseline, quotient, "none", ""}
	}
	return []string{r.work, r.figure, r.baseline, quotient, bound + r.format(r.target), met}
}

// versus compares Pennant with a baseline, which label names.
func (c comparison) versus(baseline benchmark, label string, target float64) row {
	own := c.server("pennant")
	return row{
		work: c.work(), figure: c.metric.of(own), baseline: c.metric.of(baseline) + ", " + baseline.describe(label),
		value: own.value(c.metric.unit) / baseline.value(c.metric.unit), target: target, format: ratio,
	}
}

func (c comparison) versusFloor(target float64) row {
	return c.versus(c.server("floor"), "the floor", target)
}

func (c comparison) versusBetterCache(target float64) row {
	better := "LinearCache"
	if other := c.value("SnapshotCache"); other < c.value(better) || math.IsNaN(other) {
		better = "SnapshotCache"
	}
	return c.versus(c.server(better), better, target)
}

func (c comparison) versusSmaller(label string, target float64) row {
	return c.versus(c.group.with("server=pennant").small(), label, target)
}

func atMost(work string, m metric, b benchmark, target float64) row {
	return row{work: b.describe(work), figure: m.of(b), value: b.value(m.unit), target: target, format: m.format}
}

func rows(r results) []row {
	c, all := compare(r), group(r.benchmarks)
	publish := comparison{"Deriving and publishing a snapshot of {clusters} clusters: time", wallTime, all.with("Publish")}
	event := comparison{"A backend's event to its ACK, {members} members: time", wallTime, all.with("EventToAck")}
	counters := comparison{"Snapshots that reach clients, {members} members of a group", snapshots, all.with("Counters")}
	storm := comparison{"{clients} delta clients reconnect at once, {clusters} clusters: peak memory", peakMemory, all.with("Storm")}
	rate := counters.versus(counters.group.with("status=before-each-publish").large(), "status written first", 50)
	rate.atLeast = true
	return slices.Concat([]row{
		c.fanOut[0].versusFloor(1.5),
		c.fanOut[1].versusFloor(1.5),
		c.fanOut[0].versusBetterCache(1.0 / 10),
		c.manyClusters.versusBetterCache(1.0 / 100),
		c.manyClusters.versusSmaller("{clusters} clusters", 1.5),
		c.joinCPU[0].versusBetterCache(1.0 / 3),
		c.joinCPU[1].versusBetterCache(1.0 / 3),
		c.joinMemory[0].versusBetterCache(1.0 / 4),
		c.joinMemory[1].versusBetterCache(1.0 / 4),
		storm.versus(storm.group.with("at-once=4").large(), "four at a time", 1.5),
		c.manyFleets.versusSmaller("{fleets} fleets", 2),
		atMost(c.resent.title, resent, c.resent.server("pennant"), 0),
		publish.versusSmaller("{clusters} clusters", 2),
		event.versusSmaller("{members} members", 2),
		rate,
		atMost("Writes of that group's status, at their peak", writes, counters.server("pennant"), 4),
		atMost("From its last change to the stored counter", lag, counters.server("pennant"), 2),
		atMost("From a bad edit of a {kib} KiB EnvoyConfig to Envoy's message in status and in an Event", wallTime, all.with("Rejection").large(), 2e9),
	}, ingressesOf(all).rows(), httpRoutesOf(all).labelledRows(), httpProxiesOf(all).labelledRows(), firstAnswerRows(all), relayRows(all), peerRows(all), sidecarRows(all))
}
