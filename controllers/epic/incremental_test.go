package epic_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
)

// variants are the objects that the property test draws from. Those with one
// kind and name replace each other.
func variants(t *testing.T) (objects []source.Object) {
	withSecret := template(edsCluster, tcpProxy, assignment, "{type: secret, generateFromTlsSecret: cert}")
	manifests := []string{
		group(""), group("can-be-shared: true"), group(withSecret), group("can-be-shared: true, " + template(edsCluster, tcpProxy)),
		group(template(entry("cluster", "nmae: x"))),
		service("app", "ports: [{port: 80}]"), service("app", "ports: [{name: a, port: 80}, {name: b, port: 443}]"),
	}
	for range 2 {
		secret, _ := tlsSecret(t, "")
		manifests = append(manifests, secret)
	}
	for i, name := range []string{"a", "b"} {
		manifests = append(manifests,
			member(name, onePort), member(name, onePort+", "+withSecret),
			member(name, "upstream-clusters: [west, east], upstream-services: [app], public-ports: [{port: 80}, {port: 443}]"),
			slice(name, "app", "IPv4", "{port: 8080}", fmt.Sprintf("{addresses: [10.1.0.%d]}", i)),
			slice(name, "app", "IPv4", "{name: a, port: 1}, {name: b, port: 2}", "{addresses: [10.1.0.9]}"))
		for _, backend := range []string{"p", "q", "r"} {
			manifests = append(manifests,
				remote(backend, name, "east", "10.0.0.1", "port: 80"),
				remote(backend, name, "west", fmt.Sprintf("10.0.1.%d", backend[0]), "port: 443"))
		}
	}
	for _, manifest := range manifests {
		objects = append(objects, parse(t, manifest)...)
	}
	return objects
}

func TestIncrementalTranslationEqualsOneFromScratch(t *testing.T) {
	objects := variants(t)
	draw := rapid.IntRange(0, len(objects)-1)
	copyOf := func(i int) source.Object { return objects[i].DeepCopyObject().(source.Object) }
	rapid.Check(t, func(rt *rapid.T) {
		w, stored := newWorld(t), map[string]int{}
		put := func(rt *rapid.T) {
			for _, i := range rapid.SliceOfN(draw, 1, 5).Draw(rt, "objects") {
				stored[label(objects[i])] = i
				w.Sources.Put(copyOf(i))
			}
		}
		rt.Repeat(map[string]func(*rapid.T){
			"put": put,
			"remove": func(rt *rapid.T) {
				object := objects[draw.Draw(rt, "object")]
				delete(stored, label(object))
				w.Sources.Remove(object)
			},
			"compare": func(rt *rapid.T) {
				w.settle()
				scratch := newWorld(t)
				for _, i := range rapid.Permutation(slices.Sorted(maps.Values(stored))).Draw(rt, "order") {
					scratch.Sources.Put(copyOf(i))
				}
				scratch.settle()
				for object, want := range scratch.verdicts {
					if got := w.verdicts[object].Fault; got != want.Fault {
						rt.Fatalf("%s: got %v, want %v", object, got, want.Fault)
					}
				}
				for _, name := range []string{"a", "b"} {
					// With nothing valid to serve, the cache keeps what it had.
					if want := scratch.snapshot(name); want != nil && encoded(w.snapshot(name)) != encoded(want) {
						rt.Fatalf("got\n%s\nwant\n%s", w.printed(name), scratch.printed(name))
					}
				}
			},
		})
	})
}

func encoded(s *snapshot.Snapshot) string {
	var all []string
	for _, t := range snapshot.Types() {
		for resource := range s.All(t) {
			bytes, _ := resource.Encoded()
			all = append(all, string(bytes))
		}
	}
	slices.Sort(all)
	return strings.Join(all, "")
}

func TestASlowTemplateDoesNotHoldUpAnotherFleet(t *testing.T) {
	w := newWorld(t, group(template(edsCluster, tcpProxy, assignment)), member("quick", onePort))
	before := w.snapshot("quick").Hash()
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()

	// Together these take minutes, so the quick member is served first only if it does not queue behind them.
	const slowMembers = 5000
	slow := parse(t, member("slow", onePort+", "+template(edsCluster, strings.Replace(tcpProxy, "name: {{.PortName}}", "name: {{range 300000}}{{end}}x", 1))))[0]
	for i := range slowMembers {
		slow.SetName(fmt.Sprint("slow-", i))
		w.Sources.Put(slow.DeepCopyObject().(source.Object))
	}
	running.Go(func() { w.Graph.Run(ctx) })
	slowServed := func() (n int) {
		for i := range slowMembers {
			if w.snapshot(fmt.Sprint("slow-", i)) != nil {
				n++
			}
		}
		return n
	}
	testenv.Eventually(t, func() error {
		if slowServed() == 0 {
			return fmt.Errorf("no slow member is served")
		}
		return nil
	})

	w.Sources.Put(parse(t, remote("a", "quick", "east", "10.0.0.1", "port: 1"))[0])
	testenv.Eventually(t, func() error {
		if w.snapshot("quick").Hash() == before {
			return fmt.Errorf("the backend has not arrived")
		}
		return nil
	})
	if slowServed() == slowMembers {
		t.Error("the backend arrived only after every slow template was rendered")
	}
}
