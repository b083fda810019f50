package main

var liveHeap = metric{"live-heap-B", func(v float64) string { return rounded(v/1e6) + " MB" }}

// peerRows set a peer's change beside a local one, and what a peer adds to memory beside what another does.
func peerRows(all group) []row {
	part := func(name string) benchmark { return all.with("Peer", name).large() }
	against := func(title string, m metric, own, baseline benchmark, label string, less, target float64) row {
		figure, other := own.value(m.unit)-less, baseline.value(m.unit)-less
		return row{
			work: own.describe(title), figure: m.format(figure), baseline: m.format(other) + ", " + baseline.describe(label),
			value: figure / other, target: target, format: ratio,
		}
	}
	remote, local := part("from=peer"), part("from=local")
	small, large, alone := part("peer=small"), part("peer=large"), part("peer=none").value(liveHeap.unit)
	const sized = "A peer with {services} Services, {global} of them global: "
	return []row{
		against("A peer's endpoint change, from the write to the last of {clients} clients", wallTime, remote, local, "a local one", 0, 2),
		against("A peer's endpoint change: CPU, checkpoints included", serverCPU, remote, local, "a local one", 0, 2),
		against(sized+"added heap", liveHeap, large, small, "{services} Services", alone, 1.25),
		against(sized+"peak resident memory", resident, large, small, "{services} Services", 0, 1.25),
		against(sized+"added heap", liveHeap, part("peer=more-global"), large, "{global} global", alone, 4),
	}
}
