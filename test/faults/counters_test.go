//go:build e2e

package faults_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	marin3r "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/test/testenv"
)

type version struct {
	counter int64
	hash    string
}

// counters sees every stored status of the groups and EnvoyConfigs, and fails the
// test if a counter falls, goes or names two contents. Only that of a member
// whose name starts with "doomed" may go.
type counters struct {
	t  *testing.T
	mu sync.Mutex
	// latest is by the object's UID, and then by member or EnvoyConfig.
	latest map[string]map[string]version
	rises  int
}

func watchCounters(t *testing.T, api *testenv.APIServer) *counters {
	c := &counters{t: t, latest: map[string]map[string]version{}}
	var watching sync.WaitGroup
	for _, list := range []client.ObjectList{&epicv1.LBServiceGroupList{}, &marin3r.EnvoyConfigList{}} {
		watching.Go(func() { c.follow(t.Context(), api, list) })
	}
	t.Cleanup(func() {
		watching.Wait()
		if c.rises == 0 {
			t.Error("no counter was ever seen")
		}
		t.Logf("counters rose %d times", c.rises)
	})
	return c
}

// follow starts again from the present state whenever the API server has been away.
func (c *counters) follow(ctx context.Context, api *testenv.APIServer, list client.ObjectList) {
	for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		watch, err := api.Client.Watch(ctx, list)
		if err != nil {
			continue
		}
		for event := range watch.ResultChan() {
			switch o := event.Object.(type) {
			case *epicv1.LBServiceGroup:
				stored := map[string]version{}
				for member, counter := range o.Status.ProxySnapshotVersions {
					stored[member] = version{counter, o.Status.ProxySnapshotHashes[member]}
				}
				c.see(o, stored)
			case *marin3r.EnvoyConfig:
				c.see(o, map[string]version{o.Name: {o.Status.SnapshotVersion, o.Status.SnapshotHash}})
			}
		}
		watch.Stop()
	}
}

func (c *counters) see(object client.Object, stored map[string]version) {
	c.mu.Lock()
	defer c.mu.Unlock()
	last := c.latest[string(object.GetUID())]
	for key, before := range last {
		now, kept := stored[key]
		if !kept && strings.HasPrefix(key, "doomed") {
			continue
		}
		if now.counter < before.counter || now.counter == before.counter && now.hash != before.hash {
			c.t.Errorf("in %s, the counter of %s went from %+v to %+v", object.GetName(), key, before, now)
		}
	}
	for key, now := range stored {
		if now.counter > last[key].counter {
			c.rises++
		}
	}
	c.latest[string(object.GetUID())] = stored
}

// of returns the last counter that was seen of a member or an EnvoyConfig.
func (c *counters) of(name string) (counter int64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, stored := range c.latest {
		counter = max(counter, stored[name].counter)
	}
	return counter
}
