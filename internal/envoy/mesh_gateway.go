package envoy

import (
	"maps"
	"slices"

	xdsmatcherv3 "github.com/cncf/xds/go/xds/type/matcher/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	rbacconfigv3 "github.com/envoyproxy/go-control-plane/envoy/config/rbac/v3"
	dnsv3 "github.com/envoyproxy/go-control-plane/envoy/data/dns/v3"
	networkrbacv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/rbac/v3"
	tcpproxyv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/tcp_proxy/v3"
	dnsfilterv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/udp/dns_filter/v3"
	sslinputsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/matching/common_inputs/ssl/v3"
	fractionv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/matching/input_matchers/runtime_fraction/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	runtimev3 "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// A policy is no part of a chain, since changing that would drain the connections of callers who are
// still admitted, and leave those of the others open for minutes. New connections get the grants by
// ECDS. Open ones keep theirs, but each is checked with every read against a switch in the runtime.

// PassageChain returns the part of a TLS listener that leads callers of a mesh to a service.
func PassageChain(listener string, passage model.Passage, mutual model.Mutual) (*snapshot.Part, error) {
	var p packer
	proxy := shareConnections(listener, []model.Backend{{Cluster: passage.Cluster}})
	// By default a backend would be dialled for anyone who can reach the port.
	proxy.UpstreamConnectMode, proxy.MaxEarlyDataBytes = tcpproxyv3.UpstreamConnectMode_ON_DOWNSTREAM_TLS_HANDSHAKE, wrapperspb.UInt32(64<<10)
	proxy.IdleTimeout = durationpb.New(idleTunnelTimeout)
	chain := chainFor(passage.ServerName)
	chain.Filters = []*listenerv3.Filter{{Name: passage.Policy, ConfigType: &listenerv3.Filter_ConfigDiscovery{ConfigDiscovery: &corev3.ExtensionConfigSource{
		ConfigSource: untilAnswered, TypeUrls: []string{"type.googleapis.com/" + string(proto.MessageName(&networkrbacv3.RBAC{}))},
	}}}, p.tcpFilter(proxy)}

	context := serverTLS(tlsVersions(model.TLS13, model.TLS13), nil, mutual.Certificate)
	checkClients(context, model.ClientTLS{Authority: mutual.Authority})
	context.CommonTlsContext.GetCombinedValidationContext().DefaultValidationContext.MatchTypedSubjectAltNames = []*tlsv3.SubjectAltNameMatcher{
		{SanType: tlsv3.SubjectAltNameMatcher_URI, Matcher: matchValue(model.Condition{Kind: model.HasPrefix, Value: mutual.Callers})},
	}
	chain.TransportSocket = p.tlsSocket(context)
	return p.part(chain)
}

type predicate = xdsmatcherv3.Matcher_MatcherList_Predicate

// Policy returns the resource that a [model.Passage] names. It refuses every caller that has no grant.
func Policy(name string, grants []model.Grant) (*snapshot.Resource, error) {
	var p packer
	verdict := func(action rbacconfigv3.RBAC_Action) *xdsmatcherv3.Matcher_OnMatch {
		return &xdsmatcherv3.Matcher_OnMatch{OnMatch: &xdsmatcherv3.Matcher_OnMatch_Action{
			Action: p.extension("action", &rbacconfigv3.Action{Name: action.String(), Action: action}),
		}}
	}
	list := &xdsmatcherv3.Matcher_MatcherList{}
	for _, grant := range grants {
		list.Matchers = append(list.Matchers, &xdsmatcherv3.Matcher_MatcherList_FieldMatcher{Predicate: p.granted(grant), OnMatch: verdict(rbacconfigv3.RBAC_ALLOW)})
	}
	matcher := &xdsmatcherv3.Matcher{OnNoMatch: verdict(rbacconfigv3.RBAC_DENY)}
	if len(grants) > 0 {
		matcher.MatcherType = &xdsmatcherv3.Matcher_MatcherList_{MatcherList: list}
	}
	return p.resource(&corev3.TypedExtensionConfig{Name: name, TypedConfig: p.pack(&networkrbacv3.RBAC{
		StatPrefix: "mesh", Matcher: matcher, EnforcementType: networkrbacv3.RBAC_CONTINUOUS,
	})})
}

func (p *packer) granted(grant model.Grant) *predicate {
	uri := &xdsmatcherv3.StringMatcher{MatchPattern: &xdsmatcherv3.StringMatcher_Exact{Exact: grant.Callers.Value}}
	if grant.Callers.Kind == model.HasPrefix {
		uri.MatchPattern = &xdsmatcherv3.StringMatcher_Prefix{Prefix: grant.Callers.Value}
	}
	off := ofAMillion(0)
	off.RuntimeKey = grant.Switch
	both := &xdsmatcherv3.Matcher_MatcherList_Predicate_PredicateList{}
	for _, test := range []*xdsmatcherv3.Matcher_MatcherList_Predicate_SinglePredicate{
		{Matcher: &xdsmatcherv3.Matcher_MatcherList_Predicate_SinglePredicate_ValueMatch{ValueMatch: uri}},
		{Matcher: &xdsmatcherv3.Matcher_MatcherList_Predicate_SinglePredicate_CustomMatch{CustomMatch: p.extension("switch", &fractionv3.RuntimeFraction{RuntimeFraction: off})}},
	} {
		test.Input = p.extension("caller", &sslinputsv3.UriSanInput{})
		both.Predicate = append(both.Predicate, &predicate{MatchType: &xdsmatcherv3.Matcher_MatcherList_Predicate_SinglePredicate_{SinglePredicate: test}})
	}
	return &predicate{MatchType: &xdsmatcherv3.Matcher_MatcherList_Predicate_AndMatcher{AndMatcher: both}}
}

// Switches returns the runtime layer in which some switches of grants are on.
func Switches(layer string, on []string) (*snapshot.Resource, error) {
	percents := make(map[string]*structpb.Value, len(on))
	for _, name := range on {
		percents[name] = structpb.NewNumberValue(100)
	}
	return snapshot.NewResource(&runtimev3.Runtime{Name: layer, Layer: &structpb.Struct{Fields: percents}})
}

// NameServer returns the listener that answers some names, and no others.
func NameServer(server model.NameServer) (*snapshot.Resource, error) {
	var p packer
	table := &dnsv3.DnsTable{}
	for _, name := range slices.Sorted(maps.Keys(server.Answers)) {
		table.VirtualDomains = append(table.VirtualDomains, &dnsv3.DnsTable_DnsVirtualDomain{Name: name, Endpoint: &dnsv3.DnsTable_DnsEndpoint{
			EndpointConfig: &dnsv3.DnsTable_DnsEndpoint_AddressList{AddressList: &dnsv3.DnsTable_AddressList{Address: []string{server.Answers[name].String()}}},
		}})
	}
	socket := boundTo(server.At)
	socket.Protocol = corev3.SocketAddress_UDP
	return p.resource(&listenerv3.Listener{Name: server.Name, StatPrefix: server.Name, Address: address(socket), ListenerFilters: []*listenerv3.ListenerFilter{
		p.listenerFilter("envoy.filters.udp.dns_filter", &dnsfilterv3.DnsFilterConfig{
			StatPrefix: server.Name, CaseInsensitive: true,
			ServerConfig: &dnsfilterv3.DnsFilterConfig_ServerContextConfig{ConfigSource: &dnsfilterv3.DnsFilterConfig_ServerContextConfig_InlineDnsTable{InlineDnsTable: table}},
		}),
	}})
}

func boundTo(at model.Socket) *corev3.SocketAddress {
	socket := anyAddress(at.Port, at.IPv6 && !at.IP.IsValid())
	if at.IP.IsValid() {
		socket.Address = at.IP.String()
	}
	return socket
}
