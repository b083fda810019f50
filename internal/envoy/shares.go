package envoy

import (
	"cmp"
	"slices"
	"time"

	xdscorev3 "github.com/cncf/xds/go/xds/core/v3"
	xdsmatcherv3 "github.com/cncf/xds/go/xds/type/matcher/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	tcpproxyv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/tcp_proxy/v3"
	udpproxyv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/udp/udp_proxy/v3"
	networkinputsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/matching/common_inputs/network/v3"
	fractionv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/matching/input_matchers/runtime_fraction/v3"
	typev3 "github.com/envoyproxy/go-control-plane/envoy/type/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

// idleTunnelTimeout outlasts the keepalive probes that Linux sends by default.
const idleTunnelTimeout = 9001 * time.Second

func (p *packer) shareRequests(action *routev3.RouteAction, backends []model.Backend) {
	if slices.ContainsFunc(backends, func(b model.Backend) bool { return b.Cluster == model.NoCluster }) {
		action.ClusterNotFoundResponseCode = routev3.RouteAction_INTERNAL_SERVER_ERROR
	}
	if len(backends) == 1 && backends[0].Edits == nil {
		action.ClusterSpecifier = &routev3.RouteAction_Cluster{Cluster: backends[0].Cluster}
		return
	}
	shares := &routev3.WeightedCluster{}
	for _, b := range backends {
		share := &routev3.WeightedCluster_ClusterWeight{Name: b.Cluster, Weight: wrapperspb.UInt32(b.Weight)}
		if len(backends) == 1 {
			share.Weight.Value = 1
		}
		if b.Edits != nil {
			share.RequestHeadersToAdd, share.RequestHeadersToRemove = headerEdits(b.Edits.RequestHeaders)
			share.ResponseHeadersToAdd, share.ResponseHeadersToRemove = headerEdits(b.Edits.ResponseHeaders)
			if b.Edits.Host != "" {
				share.HostRewriteSpecifier = &routev3.WeightedCluster_ClusterWeight_HostRewriteLiteral{HostRewriteLiteral: b.Edits.Host}
			}
			if len(b.Edits.Cookies) > 0 {
				share.TypedPerFilterConfig = p.policies(&model.Policies{Cookies: b.Edits.Cookies})
			}
		}
		shares.Clusters = append(shares.Clusters, share)
	}
	action.ClusterSpecifier = &routev3.RouteAction_WeightedClusters{WeightedClusters: shares}
}

// withEditsOnBackends moves a route's header edits to its backends if any has
// its own, since Envoy would apply the route's last and so undo them.
func withEditsOnBackends(r model.Route) model.Route {
	if r.Forward == nil || !slices.ContainsFunc(r.Forward.Backends, func(b model.Backend) bool { return b.Edits != nil }) {
		return r
	}
	forward := *r.Forward
	forward.Backends = slices.Clone(forward.Backends)
	var host string
	if forward.Extras != nil {
		extras := *forward.Extras
		host, extras.Host, forward.Extras = extras.Host, "", &extras
	}
	for i, b := range forward.Backends {
		own := cmp.Or(b.Edits, &model.BackendEdits{})
		forward.Backends[i].Edits = &model.BackendEdits{
			RequestHeaders: model.InTurn(r.RequestHeaders, own.RequestHeaders), ResponseHeaders: model.InTurn(r.ResponseHeaders, own.ResponseHeaders),
			Host: cmp.Or(own.Host, host), Cookies: own.Cookies,
		}
	}
	r.Forward, r.RequestHeaders, r.ResponseHeaders = &forward, nil, nil
	return r
}

// withTraffic returns at least one backend, and of several only those that have weight.
func withTraffic(backends []model.Backend) []model.Backend {
	if len(backends) > 1 {
		backends = slices.DeleteFunc(slices.Clone(backends), func(b model.Backend) bool { return b.Weight == 0 })
	}
	if len(backends) == 0 {
		return []model.Backend{{Cluster: model.NoCluster}}
	}
	return backends
}

func (p *packer) proxyTCP(listener string, backends []model.Backend) []*listenerv3.Filter {
	return []*listenerv3.Filter{p.tcpFilter(shareConnections(listener, backends))}
}

func (p *packer) tunnel(listener string, tunnel *model.Tunnel, log model.AccessLog) (filters []*listenerv3.Filter) {
	if tunnel.Addresses != nil {
		filters = append(filters, p.filterConnections(listener, addressRules(tunnel.Addresses)))
	}
	proxy := shareConnections(listener, tunnel.Backends)
	proxy.IdleTimeout, proxy.AccessLog = durationpb.New(idleTunnelTimeout), p.accessLogs(log)
	return append(filters, p.tcpFilter(proxy))
}

func (p *packer) tcpFilter(proxy *tcpproxyv3.TcpProxy) *listenerv3.Filter {
	return &listenerv3.Filter{Name: "envoy.filters.network.tcp_proxy", ConfigType: &listenerv3.Filter_TypedConfig{TypedConfig: p.pack(proxy)}}
}

func shareConnections(listener string, backends []model.Backend) *tcpproxyv3.TcpProxy {
	proxy := &tcpproxyv3.TcpProxy{StatPrefix: listener, MaxConnectAttempts: wrapperspb.UInt32(connectAttempts)}
	if backends = withTraffic(backends); len(backends) == 1 {
		proxy.ClusterSpecifier = &tcpproxyv3.TcpProxy_Cluster{Cluster: backends[0].Cluster}
	} else {
		shares := &tcpproxyv3.TcpProxy_WeightedCluster{}
		for _, b := range backends {
			shares.Clusters = append(shares.Clusters, &tcpproxyv3.TcpProxy_WeightedCluster_ClusterWeight{Name: b.Cluster, Weight: b.Weight})
		}
		proxy.ClusterSpecifier = &tcpproxyv3.TcpProxy_WeightedClusters{WeightedClusters: shares}
	}
	return proxy
}

// shareDatagrams makes up for the UDP proxy's lack of weights. A hash of the
// client's port is tested against the running total of the shares, so a client's
// socket stays with one backend, at whichever proxy it arrives.
func (p *packer) shareDatagrams(backends []model.Backend) *xdsmatcherv3.Matcher {
	backends = withTraffic(backends)
	last := len(backends) - 1
	matcher := &xdsmatcherv3.Matcher{OnNoMatch: p.sendDatagrams(backends[last].Cluster)}
	if last == 0 {
		return matcher
	}
	var total, running uint64
	for _, b := range backends {
		total += uint64(b.Weight)
	}
	list := &xdsmatcherv3.Matcher_MatcherList{}
	for _, b := range backends[:last] {
		running += uint64(b.Weight)
		list.Matchers = append(list.Matchers, &xdsmatcherv3.Matcher_MatcherList_FieldMatcher{
			Predicate: p.portsBelow(uint32(running * model.Million / total)), OnMatch: p.sendDatagrams(b.Cluster),
		})
	}
	matcher.MatcherType = &xdsmatcherv3.Matcher_MatcherList_{MatcherList: list}
	return matcher
}

// portsBelow holds for so many in a million of the clients' ports.
func (p *packer) portsBelow(millionths uint32) *xdsmatcherv3.Matcher_MatcherList_Predicate {
	fraction := &fractionv3.RuntimeFraction{RuntimeFraction: ofAMillion(millionths)}
	return &xdsmatcherv3.Matcher_MatcherList_Predicate{MatchType: &xdsmatcherv3.Matcher_MatcherList_Predicate_SinglePredicate_{
		SinglePredicate: &xdsmatcherv3.Matcher_MatcherList_Predicate_SinglePredicate{
			Input:   p.extension("port", &networkinputsv3.SourcePortInput{}),
			Matcher: &xdsmatcherv3.Matcher_MatcherList_Predicate_SinglePredicate_CustomMatch{CustomMatch: p.extension("share", fraction)},
		},
	}}
}

func ofAMillion(share uint32) *corev3.RuntimeFractionalPercent {
	return &corev3.RuntimeFractionalPercent{DefaultValue: &typev3.FractionalPercent{Numerator: share, Denominator: typev3.FractionalPercent_MILLION}}
}

func (p *packer) sendDatagrams(cluster string) *xdsmatcherv3.Matcher_OnMatch {
	return &xdsmatcherv3.Matcher_OnMatch{OnMatch: &xdsmatcherv3.Matcher_OnMatch_Action{Action: p.extension("route", &udpproxyv3.Route{Cluster: cluster})}}
}

func (p *packer) extension(name string, config proto.Message) *xdscorev3.TypedExtensionConfig {
	return &xdscorev3.TypedExtensionConfig{Name: name, TypedConfig: p.pack(config)}
}
