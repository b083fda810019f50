//go:build e2e

package limits_test

import (
	"encoding/json"
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"
	"time"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/controllers/epic"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// crowd is a group whose members are numbered in order of age, against the order of their names.
type crowd struct {
	*frontendtest.World
	example source.Object
}

func newCrowd(t *testing.T, size int) crowd {
	w := frontendtest.New(t, epic.FrontEnd(), group("default", "edge", ""))
	c := crowd{w, w.Parse(member("LoadBalancer", "default", "m", "edge", onePort))[0]}
	for i := range size {
		c.Sources.Put(c.member(i))
	}
	c.Settle()
	return c
}

func nameOf(i int) string { return fmt.Sprint("m", 99999-i) }

func (c crowd) member(i int) source.Object {
	object := copyOf(c.example, nameOf(i))
	object.SetCreationTimestamp(metav1.NewTime(time.Unix(int64(i), 0)))
	return object
}

// cost returns the bytes that the cheapest of some changes allocates. Now and then one grows a table.
func (c crowd) cost(change func(i int) source.Object) uint64 {
	least := uint64(math.MaxUint64)
	for i := range 3 {
		object := change(i)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		c.Sources.Put(object)
		c.Settle()
		runtime.ReadMemStats(&after)
		least = min(least, after.TotalAlloc-before.TotalAlloc)
	}
	return least
}

func TestAFullGroupRefusesItsNewestAndCostsNoMoreToChange(t *testing.T) {
	limit := stated(t)["Members of a group"][0]
	few, full := newCrowd(t, 10), newCrowd(t, limit-3)
	arrivals := func(from int) func(int) source.Object {
		return func(i int) source.Object { return full.member(from + i) }
	}
	backends := func(i int) source.Object { return few.Parse(backend("default", nameOf(i), "10.0.0.1"))[0] }
	arrival := few.cost(arrivals(10))
	for _, c := range []struct {
		what      string
		few, full uint64
	}{
		{"an arrival", arrival, full.cost(arrivals(limit - 3))},
		{"a refused arrival", arrival, full.cost(arrivals(limit))},
		{"a backend", few.cost(backends), full.cost(backends)},
	} {
		if t.Logf("%s allocates %d bytes in a small group, and %d in a full one", c.what, c.few, c.full); c.full > c.few*3/2 {
			t.Errorf("%s costs more in a full group", c.what)
		}
	}

	expect := func(i int, reason string, words ...string) {
		t.Helper()
		full.ExpectFault("LoadBalancer/"+nameOf(i), reason, words...)
		if served := full.Cache.Snapshot("loadbalancer/default/"+nameOf(i)) != nil; served != (reason == "") {
			t.Fatalf("member %d: served is %v", i, served)
		}
	}
	for i := range limit {
		expect(i, "")
	}
	expect(limit, "MemberLimitExceeded", "LBServiceGroup default/edge", "limit of 5000 members")

	full.Sources.Remove(full.member(0))
	full.Settle()
	expect(limit, "")
	expect(limit+1, "MemberLimitExceeded")
}

func TestTheStatusOfAFullGroupFitsEtcd(t *testing.T) {
	table, server := stated(t), testenv.Shared(t)
	g := &epicv1.LBServiceGroup{ObjectMeta: metav1.ObjectMeta{Namespace: server.Namespace(t), Name: strings.Repeat("g", 63)}}
	g.APIVersion, g.Kind = epicv1.GroupVersion.String(), "LBServiceGroup"
	g.Annotations = map[string]string{"a": strings.Repeat("x", apivalidation.TotalAnnotationSizeLimitB-1)}

	// Many small entries would make the most of managedFields.
	entries := &marin3rv1alpha1.EnvoyResources{}
	g.Spec.EnvoyTemplate = &marin3rv1alpha1.EnvoyConfigSpec{EnvoyResources: entries}
	for i := range 4000 {
		entries.Clusters = append(entries.Clusters, marin3rv1alpha1.EnvoyResource{Name: fmt.Sprint("c", i), Value: "#"})
	}
	entries.Clusters[0].Value += strings.Repeat("x", table["A template, as JSON"][0]-len(encode(t, g.Spec.EnvoyTemplate)))
	server.Kubectl(t, encode(t, g), "apply", "--server-side", "-f", "-")

	write := func(members int) error {
		longest := status.Fault{Reason: "MembersNotProgrammed", Message: strings.Repeat("<", 1<<12)} // JSON takes six bytes for each
		s := epicv1.LBServiceGroupStatus{
			Status:                status.Of(nil, status.Condition("Accepted", longest), status.Condition("Programmed", longest), status.Condition("Ready", longest)),
			ProxySnapshotVersions: map[string]int64{}, ProxySnapshotHashes: map[string]string{},
		}
		for i := range s.Conditions {
			s.Conditions[i].LastTransitionTime = metav1.Now()
		}
		for i := range members {
			name := fmt.Sprintf("%0*d", table["Characters in a member's name"][0], i)
			s.ProxySnapshotVersions[name], s.ProxySnapshotHashes[name] = math.MaxInt64, new(snapshot.Snapshot).Hash().String()
		}
		patch := fmt.Appendf(nil, `[{"op":"add","path":"/status","value":%s}]`, encode(t, s))
		return server.Client.Status().Patch(t.Context(), g, client.RawPatch(types.JSONPatchType, patch), client.FieldOwner(source.StatusManager))
	}
	limit := table["Members of a group"][0]
	testkit.Must(t, write(limit))
	// The API server drops managedFields from an object that is too large with them.
	if len(g.Status.ProxySnapshotHashes) != limit || len(g.ManagedFields) != 2 {
		t.Errorf("stored %d hashes and %d managers", len(g.Status.ProxySnapshotHashes), len(g.ManagedFields))
	}
	t.Logf("the group has %d bytes", len(encode(t, g)))
	if err := write(limit * 3 / 2); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("etcd should refuse half as many members again, but the answer is %v", err)
	}
}

func encode[T any](t *testing.T, value T) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	testkit.Must(t, err)
	return string(encoded)
}
