package epic_test

import (
	"testing"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
)

func TestALowerLimitLeavesARunningProxyServing(t *testing.T) {
	w := newWorld(t, group(""), gwRoute("shop", "gw", "east"))
	running := w.Parse(gwProxy("gw", oneListener))[0].(*epicv1.GWProxy)
	running.Status.LastGood = &epicv1.LastGood{
		Revision: "built-in", Listeners: running.Spec.Gateway.Listeners,
		Forwarding: epicv1.Forwarding{PublicPorts: []epicv1.PublicPort{{Name: "web", Protocol: "TCP", Port: 80}}},
	}
	w.Sources.Put(running)
	w.Settle()
	w.ExpectFault("GWProxy/gw", "")
	before := w.Printed(gatewayFleet)

	w.Apply("{apiVersion: epic.acnodal.io/v1, kind: Account, metadata: {name: a}, spec: {proxyLimit: 0}}", gwProxy("new", oneListener))
	w.ExpectFault("GWProxy/gw", "ProxyLimitExceeded")
	if after := w.Printed(gatewayFleet); after != before || w.Cache.Snapshot(gatewayFleet) == nil {
		t.Errorf("it served\n%s\nand now serves\n%s", before, after)
	}
	if w.ExpectFault("GWProxy/new", "ProxyLimitExceeded"); w.Cache.Snapshot("gwproxy/default/new") != nil {
		t.Error("a proxy that never ran is served")
	}
}

func TestABadDefaultImageIsNotReplacedByTheStockOne(t *testing.T) {
	w := newWorld(t, group(""), member("web", onePort))
	stored := w.Parse("{apiVersion: epic.acnodal.io/v1, kind: EPIC, metadata: {namespace: epic, name: epic}, spec: {envoy-image: a}}")[0].(*epicv1.EPIC)
	stored.Spec.EnvoyImage = "envoy: next" // as under a schema that allowed it
	w.Sources.Put(stored)
	w.Settle()
	w.ExpectFault("EPIC/epic", "InvalidSpec", "spec.envoy-image")
	w.ExpectFault("LoadBalancer/web", "InvalidSpec", "envoy: next")
}
