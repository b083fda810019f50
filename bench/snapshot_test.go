package bench_test

import (
	"fmt"
	"testing"

	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"

	"github.com/pennant/pennant/test/testkit"
)

// BenchmarkPublish derives and publishes a snapshot with one endpoint changed,
// with no client connected. Pennant's figure includes validating, encoding and
// hashing the assignment. The baselines validate nothing, and LinearCache puts
// off encoding and hashing until a client asks, so BenchmarkFanOut has the rest
// of their cost.
func BenchmarkPublish(b *testing.B) {
	const few, many, changing = 100, 10000, 100
	for _, clusters := range []int{few, many} {
		// Two revisions of each changing cluster, so that no update repeats.
		changes := make([]*endpointv3.ClusterLoadAssignment, 2*changing)
		for i := range changes {
			changes[i] = assignment(i%changing*(clusters/changing), 1+i/changing)
		}
		for _, name := range []string{"SnapshotCache", "LinearCache", "pennant"} {
			b.Run(fmt.Sprintf("clusters=%d/server=%s", clusters, name), func(b *testing.B) {
				c, err := contenders[name](shape{1, clusters, true})
				must(b, err)
				b.ReportAllocs()
				for i := 0; b.Loop(); i++ {
					if err := c.update(0, changes[i%len(changes)]); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

var must = testkit.Must
