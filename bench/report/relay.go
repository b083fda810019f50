package main

import "math"

var centralCPU = metric{"central-cpu-ns/op", duration}

// relayRows say what the extra hop costs. They have no target.
func relayRows(all group) []row {
	direct, relayed := all.with("Relay", "path=direct"), all.with("Relay", "path=relayed")
	against := func(title string, m metric, pick func(group) benchmark) row {
		own, baseline := pick(relayed), pick(direct)
		return row{
			work: own.describe("One endpoint change through a relay, " + title), figure: m.of(own), baseline: m.of(baseline) + ", with no relay",
			value: own.value(m.unit) / baseline.value(m.unit), target: math.NaN(),
		}
	}
	return []row{
		against("to one client: time", wallTime, group.small),
		against("to one client: CPU of both processes", serverCPU, group.small),
		against("to {clients} clients: time", wallTime, group.large),
		against("to {clients} clients: CPU of both processes", serverCPU, group.large),
		against("to {clients} clients: CPU of the central replica", centralCPU, group.large),
	}
}
