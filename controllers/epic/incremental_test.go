package epic_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pennant/pennant/controllers/epic"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
)

func TestIncrementalTranslationEqualsOneFromScratch(t *testing.T) {
	withSecret := template(edsCluster, tcpProxy, assignment, "{type: secret, generateFromTlsSecret: cert}")
	manifests := []string{
		group(""), group("can-be-shared: true"), group(withSecret), group("can-be-shared: true, " + template(edsCluster, tcpProxy)),
		group(template(entry("cluster", "nam: x"))),
		service("app", "ports: [{port: 80}]"), service("app", "ports: [{name: a, port: 80}, {name: b, port: 443}]"),
	}
	for range 2 {
		secret, _ := frontendtest.TLSSecret(t, "name: cert")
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
	frontendtest.CheckIncremental(t, epic.FrontEnd(), manifests)
}

func TestIncrementalTranslationOfGatewaysEqualsOneFromScratch(t *testing.T) {
	manifests := []string{group(""), group("can-be-shared: true"), group(gatewayTemplate), born(1, member("a", onePort)), born(9, member("a", onePort))}
	for i, name := range []string{"a", "b"} {
		manifests = append(manifests,
			born(5, gwProxy(name, oneListener)), born(5, gwProxy(name, "clientRef: {clusterID: west}, public-ports: [{port: 81}]")))
		for j, route := range []string{"p", "q", "r"} {
			manifests = append(manifests,
				born(j, gwRoute(route, name, "east")), born(j, gwRoute(route, name, "west")),
				gwSlice(route, []string{"p", "q"}[i], fmt.Sprintf("ports: [{port: 1}], endpoints: [{addresses: [10.0.0.%d]}]", j)))
		}
	}
	frontendtest.CheckIncremental(t, epic.FrontEnd(), manifests)
}

func TestASlowTemplateHoldsUpNoBackends(t *testing.T) {
	const members = 2000
	quick := template(edsCluster, tcpProxy, assignment)
	w := newWorld(t, group(quick), member("loner", onePort+", "+quick))
	follower := w.Parse(member("follower", onePort))[0]
	for i := range members {
		follower.SetName(fmt.Sprint("follower-", i))
		w.Sources.Put(follower.DeepCopyObject().(source.Object))
	}
	w.Settle()
	before := map[string]*snapshot.Snapshot{}
	for i := range members {
		before[fmt.Sprint("follower-", i)] = w.snapshot(fmt.Sprint("follower-", i))
	}
	unchanged := func() (names []string) {
		for name, s := range before {
			if w.snapshot(name).ConfigHash() == s.ConfigHash() {
				names = append(names, name)
			}
		}
		return names
	}
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { w.Graph.Run(ctx) })

	// Rendering this for every member takes minutes.
	w.Sources.Put(w.Parse(group(strings.Replace(quick, "name: {{.PortName}}", "name: {{range 300000}}{{end}}x", 1)))[0])
	testkit.Eventually(t, func() error {
		if len(unchanged()) == members {
			return errors.New("no member has the slow template yet")
		}
		return nil
	})

	// Any one member may be next in turn, but not all of these.
	names := append([]string{"loner"}, unchanged()[:20]...)
	for _, name := range names {
		w.Sources.Put(w.Parse(remote(name, name, "east", "10.0.0.1", "port: 1"))[0])
	}
	testkit.Eventually(t, func() error {
		for _, name := range names {
			if !strings.Contains(w.printed(name), "10.0.0.1") {
				return fmt.Errorf("%s lacks its backend", name)
			}
		}
		return nil
	})
	if !slices.ContainsFunc(unchanged(), func(name string) bool { return slices.Contains(names, name) }) {
		t.Error("the backends arrived only after the slow template was rendered")
	}
}
