package bootstrap

import (
	"math"
	"net/http"
	"net/netip"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	overloadv3 "github.com/envoyproxy/go-control-plane/envoy/config/overload/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	routerv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	connectionsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/resource_monitors/downstream_connections/v3"
	heapv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/resource_monitors/fixed_heap/v3"
	"google.golang.org/protobuf/proto"
)

const heapMonitor = "envoy.resource_monitors.fixed_heap"

func (b *builder) adminCluster() *clusterv3.Cluster {
	return staticCluster(AdminCluster, pipe(b.AdminSocket, 0))
}

// The admin pages that are passed on. None changes anything, and Envoy leaves
// private keys out of its dump.
var (
	healthPages   = []string{ReadyPath, "/stats", StatsPath}
	readOnlyPages = append([]string{"/certs", "/clusters", "/config_dump", "/listeners", "/memory", "/runtime", "/server_info"}, healthPages...)
)

// pagesListener passes GETs of exact paths on to the admin interface. Like every
// listener, it answers only once Envoy has its first configuration. Its
// statistics prefix keeps a drain from waiting for its connections.
func (b *builder) pagesListener(name string, at netip.AddrPort, pages []string) *listenerv3.Listener {
	host := &routev3.VirtualHost{Name: name, Domains: []string{"*"}}
	for _, page := range pages {
		host.Routes = append(host.Routes, adminRoute(page))
	}
	manager := &hcmv3.HttpConnectionManager{
		StatPrefix:            HealthListener,
		RequestHeadersTimeout: seconds(10),
		RouteSpecifier: &hcmv3.HttpConnectionManager_RouteConfig{RouteConfig: &routev3.RouteConfiguration{
			VirtualHosts: []*routev3.VirtualHost{host},
		}},
		HttpFilters: []*hcmv3.HttpFilter{{
			Name:       "envoy.filters.http.router",
			ConfigType: &hcmv3.HttpFilter_TypedConfig{TypedConfig: b.pack(&routerv3.Router{})},
		}},
	}
	address := socket(at.Addr().String(), at.Port())
	address.GetSocketAddress().Ipv4Compat = at.Addr() == netip.IPv6Unspecified()
	return &listenerv3.Listener{
		Name:       name,
		StatPrefix: HealthListener,
		Address:    address,
		// An overloaded Envoy that turned unready would pass its load to the others.
		BypassOverloadManager: true,
		IgnoreGlobalConnLimit: true,
		FilterChains: []*listenerv3.FilterChain{{Filters: []*listenerv3.Filter{{
			Name:       "envoy.filters.network.http_connection_manager",
			ConfigType: &listenerv3.Filter_TypedConfig{TypedConfig: b.pack(manager)},
		}}}},
	}
}

func adminRoute(path string) *routev3.Route {
	return &routev3.Route{
		Match: &routev3.RouteMatch{
			PathSpecifier: &routev3.RouteMatch_Path{Path: path},
			Headers: []*routev3.HeaderMatcher{{
				Name:                 ":method",
				HeaderMatchSpecifier: &routev3.HeaderMatcher_StringMatch{StringMatch: exactly(http.MethodGet)},
			}},
		},
		Action: &routev3.Route_Route{Route: &routev3.RouteAction{
			ClusterSpecifier: &routev3.RouteAction_Cluster{Cluster: AdminCluster},
		}},
	}
}

func (b *builder) overloadManager() *overloadv3.OverloadManager {
	// Memory is what bounds connections. Envoy warns unless it is given a number.
	manager := &overloadv3.OverloadManager{ResourceMonitors: []*overloadv3.ResourceMonitor{
		b.monitor("envoy.resource_monitors.global_downstream_max_connections",
			&connectionsv3.DownstreamConnectionsConfig{MaxActiveDownstreamConnections: math.MaxInt32}),
	}}
	if b.HeapLimit > 0 {
		manager.ResourceMonitors = append(manager.ResourceMonitors,
			b.monitor(heapMonitor, &heapv3.FixedHeapConfig{MaxHeapSizeBytes: b.HeapLimit}))
		manager.Actions = []*overloadv3.OverloadAction{
			atHeap(0.90, "envoy.overload_actions.shrink_heap"),
			atHeap(0.98, "envoy.overload_actions.stop_accepting_requests"),
			atHeap(0.98, "envoy.overload_actions.reject_incoming_connections"),
		}
	}
	return manager
}

func (b *builder) monitor(name string, config proto.Message) *overloadv3.ResourceMonitor {
	return &overloadv3.ResourceMonitor{
		Name: name, ConfigType: &overloadv3.ResourceMonitor_TypedConfig{TypedConfig: b.pack(config)},
	}
}

func atHeap(share float64, action string) *overloadv3.OverloadAction {
	return &overloadv3.OverloadAction{Name: action, Triggers: []*overloadv3.Trigger{{
		Name:         heapMonitor,
		TriggerOneof: &overloadv3.Trigger_Threshold{Threshold: &overloadv3.ThresholdTrigger{Value: share}},
	}}}
}
