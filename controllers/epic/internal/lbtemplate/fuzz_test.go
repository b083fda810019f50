package lbtemplate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/snapshot"
)

// FuzzTemplate takes one entry all the way to resources, for a LoadBalancer and a GWProxy.
func FuzzTemplate(f *testing.F) {
	for _, s := range []*spec{agedSpec(f), gatewaySpec(f)} {
		for i, entries := range listsOf(s.EnvoyResources) {
			for _, entry := range *entries {
				f.Add(uint8(i), entry.Value, "a: [b]\n")
			}
		}
	}
	f.Add(uint8(0), "name: a\nmetadata: {filter_metadata: { {{.PureLBServiceName}}: {a: &a '{{.ServiceName | ToUpper}}', b: *a} }}", "%REQ(a)%")
	routes := routesOf(f, httpRoute("{matches: [{path: {type: PathPrefix, value: /a}}], backendRefs: [{name: east, weight: 1}]}"))

	f.Fuzz(func(t *testing.T, list uint8, text, value string) {
		s := &spec{EnvoyResources: &marin3rv1alpha1.EnvoyResources{}}
		lists := listsOf(s.EnvoyResources)
		*lists[int(list)%len(lists)] = []marin3rv1alpha1.EnvoyResource{{Value: text}}
		balancer, gateway := member("east"), proxy(routes, "HTTP")
		balancer.DisplayName, gateway.DisplayName = value, value

		for _, run := range []func() ([]*snapshot.Resource, error){
			func() ([]*snapshot.Resource, error) { return render(s, balancer) },
			func() ([]*snapshot.Resource, error) { return render(s, gateway) },
		} {
			first, err := run()
			second, again := run()
			if fmt.Sprint(err) != fmt.Sprint(again) || !slices.EqualFunc(first, second, (*snapshot.Resource).Equal) {
				t.Fatalf("first %v, %v; then %v, %v", first, err, second, again)
			}
			if err != nil && (!strings.HasPrefix(err.Error(), "envoyResources") || strings.ContainsAny(err.Error(), "\r\n")) {
				t.Fatalf("not one line that begins with a path: %q", err)
			}
			for _, resource := range first {
				message(t, resource)
			}
		}
	})
}

func listsOf(r *marin3rv1alpha1.EnvoyResources) []*[]marin3rv1alpha1.EnvoyResource {
	return []*[]marin3rv1alpha1.EnvoyResource{&r.Listeners, &r.Clusters, &r.Endpoints}
}
