package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const partial = `cpu: Abacus
BenchmarkManyClusters/clients=50/clusters=1000/server=SnapshotCache-2 	1	1000 server-cpu-ns/op
BenchmarkManyClusters/clients=50/clusters=10000/server=SnapshotCache-2 	1	800000000 server-cpu-ns/op
BenchmarkManyClusters/clients=50/clusters=10000/server=LinearCache-2 	1	1200000000 server-cpu-ns/op
BenchmarkManyClusters/clients=50/clusters=1000/server=pennant-2 	9	7 ns/op	2000000 server-cpu-ns/op
BenchmarkManyClusters/clients=50/clusters=10000/server=pennant-2 	9	7 ns/op	3000000 server-cpu-ns/op
BenchmarkManyClusters/clients=50/clusters=10000/server=pennant-2 	9	7 ns/op	90000000 server-cpu-ns/op
BenchmarkManyClusters/clients=50/clusters=10000/server=pennant-2 	9	7 ns/op	4000000 server-cpu-ns/op
BenchmarkCounters/members=1000/status=before-each-publish-2 	1	25 snapshots/s
BenchmarkCounters/members=1000/server=pennant-2 	1	1000 snapshots/s	4 peak-status-writes/s	2.5 counter-lag-s
PASS
`

func TestTheTableFollowsTheOutput(t *testing.T) {
	var out strings.Builder
	if err := run(strings.NewReader(partial), &out, ""); err != nil {
		t.Fatal(err)
	}
	want := partial + `
 Work|Pennant|Baseline|Ratio|Target|Met
 One endpoint change, 50 clients × 10,000 clusters, delta: CPU|4 ms|800 ms, SnapshotCache|1/200|≤ 1/100|yes
 One endpoint change, 50 clients × 10,000 clusters, delta: CPU|4 ms|2 ms, 1,000 clusters|2 ×|≤ 1.5 ×|NO
 Snapshots that reach clients, 1,000 members of a group|1,000 a second|25 a second, status written first|40 ×|≥ 50 ×|NO
 Writes of that group's status, at their peak|4 a second|≤ 4 a second|yes
 From its last change to the stored counter|2.5 s|≤ 2 s|NO
`
	if diff := cmp.Diff(want, regexp.MustCompile(`  +`).ReplaceAllString(out.String(), "|")); diff != "" {
		t.Error(diff)
	}
}

const ingresses = `BenchmarkIngress/routes=5000/clients=10/work=endpoint/server=pennant-2 1 3000000 ns/op 2000000 bare-watch-ns/op
BenchmarkIngress/routes=5000/clients=10/work=quiet/server=pennant-2 1 0 pushes 1 api-writes 36 lease-writes
BenchmarkIngress/routes=5000/clients=10/work=first-start/server=pennant-2 1 180000000 resident-B
BenchmarkIngress/routes=5000/clients=10/work=restart/secrets=0/server=pennant-2 1 191000000 resident-B
BenchmarkIngress/routes=5000/clients=10/work=restart/secrets=10000/server=pennant-2 1 200000000 resident-B
BenchmarkTranslate/routes=500/work=route/server=pennant-2 1 100000 ns/op
BenchmarkTranslate/routes=5000/work=scratch/server=pennant-2 1 800000000 ns/op
BenchmarkTranslate/routes=5000/work=route/server=pennant-2 1 150000 ns/op
BenchmarkTranslate/routes=5000/work=route-encoded/server=pennant-2 1 1000000 ns/op
PASS
`

func TestIngressFiguresStandBesideTheirOwnBaselines(t *testing.T) {
	var out strings.Builder
	if err := run(strings.NewReader(ingresses), &out, ""); err != nil {
		t.Fatal(err)
	}
	want := ingresses + `
 Work|Pennant|Baseline|Ratio|Target|Met
 An endpoint change among 5,000 Ingresses, from the write to the last of 10 clients|3 ms|2 ms, a bare watch|1.5 ×|≤ 2 ×|yes
 A route change among 5,000: translation and encoding|1 ms|800 ms, from scratch|1/800|≤ 1/50|yes
 A route change among 5,000: translation|150 µs|100 µs, 500 routes|1.5 ×|≤ 2 ×|yes
 The process with 5,000 Ingresses and 10 clients: peak resident memory|191 MB|≤ 190 MB|NO
 What 10,000 Secrets that nothing refers to add to that|9 MB|≤ 20 MB|yes
 A quiet minute: pushes|0|≤ 0|yes
 A quiet minute: API writes, leases aside|1|≤ 0|NO
`
	if diff := cmp.Diff(want, regexp.MustCompile(`  +`).ReplaceAllString(out.String(), "|")); diff != "" {
		t.Error(diff)
	}
}

func TestOtherKindsOfRouteStandBesideTheirOwnBaselines(t *testing.T) {
	const others = `BenchmarkHTTPProxyTranslate/routes=500/work=route/server=pennant-2 1 300000 ns/op
BenchmarkHTTPProxyTranslate/routes=5000/work=route/server=pennant-2 1 360000 ns/op
BenchmarkHTTPRouteTranslate/routes=500/work=route/server=pennant-2 1 200000 ns/op
BenchmarkHTTPRouteTranslate/routes=5000/work=route/server=pennant-2 1 500000 ns/op
BenchmarkFirstAnswer/routes=100/hosts=plain/server=pennant-2 1 10000000 ns/op
BenchmarkFirstAnswer/routes=100/hosts=chains/server=pennant-2 1 50000000 ns/op
BenchmarkFirstAnswer/routes=1000/hosts=plain/server=pennant-2 1 12000000 ns/op
BenchmarkFirstAnswer/routes=5000/hosts=plain/server=pennant-2 1 20000000 ns/op
BenchmarkFirstAnswer/routes=5000/hosts=chains/server=pennant-2 1 2000000000 ns/op
`
	var out strings.Builder
	if err := run(strings.NewReader(others+ingresses), &out, ""); err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile(`  +`).ReplaceAllString(out.String(), "|")
	for _, want := range []string{
		" A route change among 5,000: translation|150 µs|100 µs, 500 routes|1.5 ×|≤ 2 ×|yes",
		"HTTPRoutes: a route change among 5,000: translation|500 µs|200 µs, 500 routes|2.5 ×|≤ 2 ×|NO",
		"HTTPProxies: a route change among 5,000: translation|360 µs|300 µs, 500 routes|1.2 ×|≤ 2 ×|yes",
		"among 5,000 plain hosts|20 ms|10 ms, 100 hosts|2 ×|≤ 3 ×|yes",
		"among 5,000 TLS hosts with a listener each|2 s|50 ms, 100 hosts|40 ×|none",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestARelayStandsBesideTheDirectPath(t *testing.T) {
	const relays = `BenchmarkRelay/clients=1/path=direct-2 1 100000 ns/op
BenchmarkRelay/clients=1/path=relayed-2 1 250000 ns/op
BenchmarkRelay/clients=500/path=direct-2 1 20000000 central-cpu-ns/op
BenchmarkRelay/clients=500/path=relayed-2 1 200000 central-cpu-ns/op
PASS
`
	var out strings.Builder
	if err := run(strings.NewReader(relays), &out, ""); err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile(`  +`).ReplaceAllString(out.String(), "|")
	for _, want := range []string{"one client: time|250 µs|100 µs, with no relay|2.5 ×|none", "central replica|200 µs|20 ms, with no relay|1/100|none"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestAPeerStandsBesideLocalChangesAndOtherPeers(t *testing.T) {
	const peers = `BenchmarkPeer/services=0/global=0/clients=10/work=memory/peer=none-2 1 20000000 live-heap-B 70000000 resident-B
BenchmarkPeer/services=500/global=500/clients=10/work=memory/peer=small-2 1 22000000 live-heap-B 80000000 resident-B
BenchmarkPeer/services=5000/global=500/clients=10/work=memory/peer=large-2 1 23000000 live-heap-B 88000000 resident-B
BenchmarkPeer/services=5000/global=500/clients=10/work=endpoint/from=local-2 1 5000000 ns/op 2000000 server-cpu-ns/op
BenchmarkPeer/services=5000/global=500/clients=10/work=endpoint/from=peer-2 1 6000000 ns/op 5000000 server-cpu-ns/op
BenchmarkPeer/services=5000/global=2000/clients=10/work=memory/peer=more-global-2 1 29000000 live-heap-B 99000000 resident-B
PASS
`
	var out strings.Builder
	if err := run(strings.NewReader(peers), &out, ""); err != nil {
		t.Fatal(err)
	}
	want := peers + `
 Work|Pennant|Baseline|Ratio|Target|Met
 A peer's endpoint change, from the write to the last of 10 clients|6 ms|5 ms, a local one|1.2 ×|≤ 2 ×|yes
 A peer's endpoint change: CPU, checkpoints included|5 ms|2 ms, a local one|2.5 ×|≤ 2 ×|NO
 A peer with 5,000 Services, 500 of them global: added heap|3 MB|2 MB, 500 Services|1.5 ×|≤ 1.25 ×|NO
 A peer with 5,000 Services, 500 of them global: peak resident memory|88 MB|80 MB, 500 Services|1.1 ×|≤ 1.25 ×|yes
 A peer with 5,000 Services, 2,000 of them global: added heap|9 MB|3 MB, 500 global|3 ×|≤ 4 ×|yes
`
	if diff := cmp.Diff(want, regexp.MustCompile(`  +`).ReplaceAllString(out.String(), "|")); diff != "" {
		t.Error(diff)
	}
}

func TestSidecarsStandBesideTheFloorOfTheirOwnShape(t *testing.T) {
	const sidecars = `BenchmarkSidecars/sidecars=1000/services=500/accounts=100/shape=usual/work=memory/server=pennant-2 1 90000 live-B/sidecar 210000 resident-B/sidecar
BenchmarkSidecars/sidecars=1000/services=500/accounts=100/shape=usual/work=endpoint/server=pennant-2 1 45000000 server-cpu-ns/op
BenchmarkSidecars/sidecars=1000/services=500/accounts=100/shape=usual/work=endpoint/server=floor-2 1 30000000 server-cpu-ns/op
BenchmarkSidecars/sidecars=1000/services=500/accounts=1000/shape=worst/work=endpoint/server=pennant-2 1 50000000 server-cpu-ns/op
BenchmarkSidecars/sidecars=1000/services=500/accounts=1000/shape=worst/work=endpoint/server=floor-2 1 20000000 server-cpu-ns/op
PASS
`
	var out strings.Builder
	if err := run(strings.NewReader(sidecars), &out, ""); err != nil {
		t.Fatal(err)
	}
	want := sidecars + `
 Work|Pennant|Baseline|Ratio|Target|Met
 One endpoint change, 1,000 sidecars of 100 accounts × 500 Services: CPU|45 ms|30 ms, the floor|1.5 ×|≤ 2 ×|yes
 Each further sidecar, up to 1,000 of 100 accounts: live memory|90 KB|≤ 200 KB|yes
 Each further sidecar, up to 1,000 of 100 accounts: peak resident memory|210 KB|≤ 200 KB|NO
 One endpoint change, 1,000 sidecars of 1,000 accounts × 500 Services: CPU|50 ms|20 ms, the floor|2.5 ×|≤ 2 ×|NO
`
	if diff := cmp.Diff(want, regexp.MustCompile(`  +`).ReplaceAllString(out.String(), "|")); diff != "" {
		t.Error(diff)
	}
}

func TestABadRunWritesNothing(t *testing.T) {
	for input, want := range map[string]string{
		"":                                     "did not finish",
		partial + "FAIL\n":                     "failed",
		"BenchmarkJoin-2 1 fast ns/op\nPASS\n": "not a value",
		partial:                                "needs a whole run",
	} {
		root := t.TempDir()
		err := run(strings.NewReader(input), &strings.Builder{}, root)
		if written, _ := os.ReadDir(root); err == nil || !strings.Contains(err.Error(), want) || len(written) > 0 {
			t.Errorf("got %v and the files %v, want an error with %q and none", err, written, want)
		}
	}
}

func TestTheDocumentationShowsTheStoredResults(t *testing.T) {
	const root = "../.."
	read := func(name string) string {
		content, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	r, err := parse(read(resultsFile))
	if err != nil {
		t.Fatal(err)
	}
	files, err := render(root, r)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if diff := cmp.Diff(want, read(name)); diff != "" {
			t.Errorf("%s needs \"go run ./bench/report -write . < %s\":\n%s", name, resultsFile, diff)
		}
	}
}
