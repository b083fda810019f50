package bench_test

import (
	"sigs.k8s.io/controller-runtime/pkg/client"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
)

// included says whether an app's route is in an HTTPProxy that another includes.
func (a app) included() bool { return a%10 == 0 }

// httpProxy has an app's route, and its host unless that has a root of its own.
func (a app) httpProxy(change int) *contourv1.HTTPProxy {
	proxy := &contourv1.HTTPProxy{ObjectMeta: a.meta(), Spec: contourv1.HTTPProxySpec{Routes: []contourv1.Route{{
		Conditions: []contourv1.MatchCondition{{Prefix: pathAfter(change)}},
		Services:   []contourv1.Service{{Name: a.name(), Port: 80}},
	}}}}
	if !a.included() {
		proxy.Spec.VirtualHost = &contourv1.VirtualHost{Fqdn: a.host()}
	}
	return proxy
}

// includers returns the root of an app that is included.
func (a app) includers() []client.Object {
	if !a.included() {
		return nil
	}
	root := &contourv1.HTTPProxy{ObjectMeta: a.meta(), Spec: contourv1.HTTPProxySpec{
		VirtualHost: &contourv1.VirtualHost{Fqdn: a.host()}, Includes: []contourv1.Include{{Name: a.name()}},
	}}
	root.Name += "-root"
	return []client.Object{root}
}
