//go:build linux

package gateway_test

import (
	"context"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

// testThousandRoutes asks for each host from before its route is written until it is served.
// Each has a new Service, and so a cluster that Envoy has to warm first.
func testThousandRoutes(x *tenant) {
	const routes = 1000
	backend := x.backend("web")
	for i := range routes {
		x.service(fmt.Sprint("web-", i), backend)
	}
	x.route("first", "hostnames: [first.test], rules: [%s]", rule("/", fmt.Sprint("web-", routes-1)))
	x.serveHTTP()
	x.expect(outcomes{"http://first.test": "web"})
	conn, err := x.web.Dial("http://first.test")
	x.must(err)
	defer func() { _ = conn.Close() }()

	start, writes, requests := time.Now(), x.statusWrites(), 0
	for i := range routes {
		url := fmt.Sprintf("http://web-%d.test", i)
		same(x, url+" before its route", conn.Get(url).Outcome(), "404")
		x.route(fmt.Sprint("web-", i), "hostnames: [web-%d.test], rules: [%s]", i, rule("/", fmt.Sprint("web-", i)))
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
			answer := conn.Get(url)
			if requests++; answer.Outcome() == "web" {
				break
			} else if answer.Outcome() != "404" || time.Now().After(deadline) {
				x.Fatalf("%s: %s %q %v", url, answer.Outcome(), answer.Body, answer.Err)
			}
		}
		earlier := fmt.Sprintf("http://web-%d.test", i/2)
		same(x, earlier+" after later routes", conn.Get(earlier).Outcome(), "web")
	}
	await(x, "edge", &gatewayv1.Gateway{}, func(g *gatewayv1.Gateway) error {
		if attached := g.Status.Listeners[0].AttachedRoutes; attached != routes+1 {
			return fmt.Errorf("%d routes are attached", attached)
		}
		return nil
	})
	written, elapsed := writes(), time.Since(start)
	if limit := 5 + int(elapsed/statusInterval); written > limit {
		x.Errorf("the Gateway's status was written %d times in %v, and not at most %d", written, elapsed, limit)
	}
	x.Logf("%d requests and %d writes of the Gateway's status in %v", requests, written, elapsed)
}

// statusInterval is the least time between two writes of one status in a burst.
const statusInterval = 250 * time.Millisecond

// statusWrites returns a function that says how often the Gateway has been written since.
func (x *tenant) statusWrites() func() int {
	x.Helper()
	var list gatewayv1.GatewayList
	x.must(x.api.Client.List(x.Context(), &list, client.InNamespace(x.namespace)))
	events, err := x.api.Client.Watch(x.Context(), &list, &client.ListOptions{Namespace: x.namespace, Raw: &metav1.ListOptions{ResourceVersion: list.ResourceVersion}})
	x.must(err)
	x.Cleanup(events.Stop)
	var count atomic.Int64
	go func() {
		for range events.ResultChan() {
			count.Add(1)
		}
	}()
	return func() int { return int(count.Load()) }
}

// testFlipping also checks that no backend gets a request under the other's filters.
func testFlipping(x *tenant) {
	const flips, period = 50, 200 * time.Millisecond
	sides := []string{"blue", "green"}
	filters := []string{
		setsHeader("blue"),
		setsHeader("green") + `, {type: URLRewrite, urlRewrite: {hostname: green.test}}, {type: CORS, cors: {allowOrigins: ['https://a.test']}},
			{type: ResponseHeaderModifier, responseHeaderModifier: {add: [{name: X-Side, value: green}]}}`,
	}
	flip := func(i int) {
		x.route("web", "hostnames: [web.test], rules: [%s]", rule("/", sides[i%2], "filters: ["+filters[i%2]+"]"))
	}
	x.apps(sides...)
	flip(0)
	x.serveHTTP()
	x.expect(outcomes{"http://web.test": "blue"})

	ctx, stop := context.WithCancel(x.Context())
	var callers sync.WaitGroup
	defer callers.Wait()
	defer stop()
	for _, keep := range []bool{false, true} {
		callers.Go(func() {
			sent, err := x.web.KeepPosting(ctx, "http://web.test", keep, time.Millisecond)
			if x.Logf("%d requests", sent); err != nil || sent < flips {
				x.Errorf("keeping the connection %t: after %d requests: %v", keep, sent, err)
			}
		})
	}
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for i := 1; i <= flips; i++ {
		<-ticker.C
		flip(i)
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
			answer := x.web.Get("http://web.test")
			if answer.Status != http.StatusOK || answer.Seen.Header.Get("X-Mark") != answer.Seen.Backend || time.Now().After(deadline) {
				x.Fatalf("flip %d: %s %q %v", i, answer.Outcome(), answer.Body, answer.Err)
			} else if answer.Seen.Backend == sides[i%2] {
				break
			}
		}
	}
}
