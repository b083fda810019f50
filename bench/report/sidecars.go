package main

func kilobytes(v float64) string { return count(v/1e3) + " KB" }

var liveEach, residentEach = metric{"live-B/sidecar", kilobytes}, metric{"resident-B/sidecar", kilobytes}

// sidecarRows have the same targets however many fleets the sidecars are in.
func sidecarRows(all group) (rows []row) {
	for _, shape := range []string{"shape=usual", "shape=worst"} {
		change := comparison{"One endpoint change, {sidecars} sidecars of {accounts} accounts × {services} Services: CPU", serverCPU, all.with("Sidecars", shape, "work=endpoint")}
		memory := all.with("Sidecars", shape, "work=memory").large()
		const each = "Each further sidecar, up to {sidecars} of {accounts} accounts: "
		rows = append(rows, change.versusFloor(2), atMost(each+"live memory", liveEach, memory, 200e3), atMost(each+"peak resident memory", residentEach, memory, 200e3))
	}
	return rows
}
