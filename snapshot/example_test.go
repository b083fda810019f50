package snapshot_test

import (
	"errors"
	"fmt"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"

	"github.com/pennant/pennant/snapshot"
)

func Example() {
	cluster, err := snapshot.NewResource(&clusterv3.Cluster{
		Name:                 "web",
		ClusterDiscoveryType: &clusterv3.Cluster_Type{Type: clusterv3.Cluster_EDS},
		EdsClusterConfig: &clusterv3.Cluster_EdsClusterConfig{EdsConfig: &corev3.ConfigSource{
			ConfigSourceSpecifier: &corev3.ConfigSource_Ads{Ads: &corev3.AggregatedConfigSource{}},
		}},
	})
	if err != nil {
		panic(err)
	}
	first, err := snapshot.New(cluster)
	if err != nil {
		panic(err)
	}
	fmt.Println("missing:", first.Missing())

	endpoints, err := snapshot.NewResource(&endpointv3.ClusterLoadAssignment{ClusterName: "web"})
	if err != nil {
		panic(err)
	}
	second := first.Apply([]*snapshot.Resource{endpoints}, nil)
	for before, after := range first.Diff(second, snapshot.Endpoint) {
		fmt.Println(after.Ref(), "is new:", before == nil)
	}
	fmt.Println("missing:", second.Missing())
	fmt.Println("same configuration:", first.ConfigHash() == second.ConfigHash())
	// Output:
	// missing: [endpoint/web]
	// endpoint/web is new: true
	// missing: []
	// same configuration: true
}

func ExampleCompose() {
	var hosts *snapshot.Parts
	for _, name := range []string{"shop", "blog"} {
		host, err := snapshot.NewPart(&routev3.VirtualHost{Name: name, Domains: []string{name + ".example.com"}})
		if err != nil {
			panic(err)
		}
		hosts = hosts.Apply([]*snapshot.Part{host}, nil)
	}
	table, err := snapshot.Compose(&routev3.RouteConfiguration{Name: "routes"}, hosts)
	if err != nil {
		panic(err)
	}
	whole, err := table.Message()
	if err != nil {
		panic(err)
	}
	for _, host := range whole.(*routev3.RouteConfiguration).GetVirtualHosts() {
		fmt.Println(host.GetDomains())
	}
	// Output:
	// [blog.example.com]
	// [shop.example.com]
}

func ExampleSnapshot_Patch() {
	cluster, err := snapshot.NewResource(&clusterv3.Cluster{Name: "web"})
	if err != nil {
		panic(err)
	}
	var here, there *snapshot.Snapshot // Both processes start empty.
	next := here.Apply([]*snapshot.Resource{cluster}, nil)
	difference := here.Difference(next)

	there, err = there.Patch(difference)
	fmt.Println(there.Hash() == next.Hash(), err)
	_, err = there.Patch(difference)
	fmt.Println("refused a second time:", err != nil)
	// Output:
	// true <nil>
	// refused a second time: true
}

func ExampleFieldError() {
	_, err := snapshot.NewResource(&routev3.RouteConfiguration{Name: "routes", VirtualHosts: []*routev3.VirtualHost{
		{Name: "shop", Domains: []string{"example.com"}},
		{Name: "blog", Domains: []string{"blog.example.com", "example.com"}},
	}})
	if invalid, ok := errors.AsType[*snapshot.FieldError](err); ok {
		fmt.Println(invalid.Path)
		fmt.Println(invalid.Reason)
	}
	// Output:
	// [virtual_hosts 1 domains 1]
	// domain "example.com" already belongs to virtual host "shop"
}
