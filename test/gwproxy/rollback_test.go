package gwproxy_test

import (
	"fmt"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/pennant/pennant/test/webtest"
)

func TestRollback(t *testing.T) {
	runCases(t, map[string]func(*tenant){
		"route edits under delta":       func(x *tenant) { routeEditsRetryNoListener(x) },
		"route edits under sotw":        func(x *tenant) { routeEditsRetryNoListener(x, "--sotw") },
		"a route that Envoy rejects":    aRouteThatEnvoyRejects,
		"a template that takes no rule": anUnfitTemplateIsNeverGood,
	})
}

// groupAdding is a group whose template adds a header with this value to each rule's requests.
func groupAdding(value string) string {
	return group(fmt.Sprintf("envoy-template: {resources: [{type: cluster, value: %q}, {type: listener, value: %q}]}",
		`{name: "{{.ClusterName}}", type: EDS, eds_cluster_config: {eds_config: {ads: {} } } }`, `
name: {{.PortName}}
address: {socket_address: {address: 127.0.0.1, port_value: {{.Port}} } }
filter_chains:
- filters:
  - name: http
    typed_config:
      "@type": type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager
      stat_prefix: http
      http_filters: [{name: envoy.filters.http.router}]
      route_config:
        virtual_hosts:
        - name: all
          domains: ["*"]
          routes:
          {{- range HTTPRoutes .Routes}}{{range .Rules}}{{$backend := (index .BackendRefs 0).Name}}
          - match: {prefix: "{{(index .Matches 0).Path.Value}}"}
            route: {cluster: "{{$backend}}"}
            request_headers_to_add:
            - header:
                key: x-added
                value: '`+value+`'
          {{- end}}{{end}}`))
}

func allTo(backend string) string { return httpRoute("all", "rules: [{"+sendTo(backend)+"}]") }

// keepConnecting sends requests, each on a new connection, until stop is called. All must succeed.
func keepConnecting(x *tenant) (stop func()) {
	done := make(chan struct{})
	var callers sync.WaitGroup
	for range 2 {
		callers.Go(func() {
			for {
				if answer := x.Get("http://any.test/"); answer.Status != 200 {
					x.Errorf("a request got %s (%v)", answer.Outcome(), answer.Err)
					return
				}
				select {
				case <-done:
					return
				default:
				}
			}
		})
	}
	return func() { close(done); callers.Wait() }
}

func routeEditsRetryNoListener(x *tenant, flags ...string) {
	x.backends("a", "b")
	x.apply(group(""), proxy(x.httpListener()), allTo("a"))
	envoy := x.envoy(flags...)
	x.awaitProxy("Programmed", "Programmed")

	taken := (&webtest.Backend{Name: "squatter"}).Start(x).Address.Port()
	x.apply(proxy(fmt.Sprintf("{name: web, protocol: HTTP, port: %d}", taken)))
	x.awaitProxy("Programmed", "RolledBack")
	envoy.AwaitStat("listener_manager.lds.update_success", 2)
	x.Await(x, outcomes{"http://any.test/": "a"})
	rejected := envoy.Stat("listener_manager.lds.update_rejected")

	defer keepConnecting(x)()
	for i := range 4 {
		path := fmt.Sprint("/", i)
		x.apply(httpRoute("more", "rules: ["+under(path, sendTo("b"))+"]"))
		x.Await(x, outcomes{"http://any.test" + path: "b"})
	}
	expectEqual(x, "taints", len(x.awaitProxy("Programmed", "RolledBack").Status.Taints), 1)
	expectEqual(x, "rejections", envoy.Stat("listener_manager.lds.update_rejected"), rejected)
}

func aRouteThatEnvoyRejects(x *tenant) {
	poison := httpRoute("poison", "rules: ["+under("/poison", sendTo("POISON"))+"]")
	x.backends("a", "b")
	x.apply(groupAdding("first"), proxy(x.httpListener()), allTo("a"), poison)
	x.awaitRoute("poison", "Accepted")
	envoy := x.envoy()
	x.awaitProxy("Programmed", "Programmed")

	// Envoy knows no such command, and quotes it.
	x.apply(groupAdding(`{{if eq $backend "POISON"}}%POISON%{{else}}second{{end}}`))
	x.awaitProxy("Programmed", "RolledBack")
	rejected := envoy.Stat("listener_manager.lds.update_rejected")
	x.apply(allTo("b"))
	x.Await(x, outcomes{"http://any.test/": "b"})
	expectEqual(x, "rejections after an edit of another route", envoy.Stat("listener_manager.lds.update_rejected"), rejected)

	x.apply(httpRoute("poison", "rules: ["+under("/poison", sendTo("a"))+"]"))
	x.awaitProxy("Programmed", "Programmed")
	expectEqual(x, "the header", x.Get("http://any.test/").Seen.Header.Get("X-Added"), "second")

	x.apply(poison)
	conditions := x.awaitProxy("Programmed", "Rejected").Status.Conditions
	expectMention(x, meta.FindStatusCondition(conditions, "Programmed").Message, "routes are not rolled back")
	x.must(x.Check(outcomes{"http://any.test/": "b"}))
}

func anUnfitTemplateIsNeverGood(x *tenant) {
	x.backends("a")
	x.apply(groupAdding("{{.Oops}}"), proxy(x.httpListener()), allTo("a"))
	x.envoy()
	x.awaitProxy("Accepted", "InvalidTemplate")
	if s := x.awaitProxy("Programmed", "Programmed").Status; s.LastGood != nil || s.AcceptedRevision != "" {
		x.Errorf("the template counts as good: %+v", s)
	}
}

func TestRollbackOutlivesARestart(t *testing.T) {
	runCases(t, map[string]func(*tenant){"with a fresh Envoy": func(x *tenant) {
		x.backends("a")
		x.apply(groupAdding("good"), proxy(x.httpListener()), allTo("a"))
		x.awaitRoute("all", "Accepted")
		first := x.envoy()
		x.awaitProxy("Programmed", "Programmed")
		x.apply(groupAdding("%UNKNOWN%"))
		conditions := x.awaitProxy("Programmed", "RolledBack").Status.Conditions
		expectMention(x, meta.FindStatusCondition(conditions, "Programmed").Message, "UNKNOWN")

		x.pennant.Kill()
		first.Stop()
		x.pennant.Start()
		fresh := x.envoy()
		x.Await(x, outcomes{"http://any.test/": "a"})
		expectEqual(x, "the header", x.Get("http://any.test/").Seen.Header.Get("X-Added"), "good")
		x.apply(slice("a", "a", (&webtest.Backend{Name: "moved"}).Start(x).Address.Port(), true))
		x.Await(x, outcomes{"http://any.test/": "moved"})
		expectEqual(x, "rejections", fresh.Stat("listener_manager.lds.update_rejected"), 0)
	}})
}
