package main

import "math"

var ownShare, envoyShare = metric{"pennant-ns/op", duration}, metric{"envoy-ns/op", duration}

// hostShapes are the ways in which a Gateway can have its hosts. Envoy takes in
// a listener whole, so one with a chain for each host can meet no target.
var hostShapes = []struct {
	part, name string
	target     float64
}{
	{"hosts=plain", "plain hosts", 3},
	{"hosts=wildcard", "TLS hosts under one wildcard certificate", 3},
	{"hosts=chains", "TLS hosts with a listener each", math.NaN()},
	{"hosts=on-demand", "TLS hosts with a listener each, and certificates on demand", 3},
}

func firstAnswerRows(all group) (rows []row) {
	for _, shape := range hostShapes {
		c := comparison{"A new host's first 200 through Envoy, among {routes} " + shape.name, wallTime, all.with("FirstAnswer", shape.part)}
		rows = append(rows, c.versusSmaller("{routes} hosts", shape.target))
	}
	return rows
}

// firstAnswerFigures has every size, and says whose the time is.
func firstAnswerFigures(all group) [][]string {
	table := [][]string{{"Among", "In all", "Pennant and the API server", "Envoy"}}
	for _, shape := range hostShapes {
		for _, b := range all.with("FirstAnswer", shape.part) {
			table = append(table, []string{b.describe("{routes} " + shape.name), wallTime.of(b), ownShare.of(b), envoyShare.of(b)})
		}
	}
	return table
}
