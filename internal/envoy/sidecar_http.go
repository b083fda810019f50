package envoy

import (
	accesslogv3 "github.com/envoyproxy/go-control-plane/envoy/config/accesslog/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	tracev3 "github.com/envoyproxy/go-control-plane/envoy/config/trace/v3"
	routerv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	previoushostsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/retry/host/previous_hosts/v3"
	typev3 "github.com/envoyproxy/go-control-plane/envoy/type/v3"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

// unreachedHeader marks the answer of a sidecar whose application took no connection, as
// one that is stopping does not. The request was never read, so another Pod may safely have it.
const unreachedHeader = "x-pennant-unreached"

const (
	sidecarRetries = 3
	safeToRetry    = "refused-stream,reset-before-request"
)

func (p *packer) outboundHTTP(s model.Sidecar, cluster string) *listenerv3.Filter {
	return p.managerFilter(p.transparent("outbound", s, cluster, &routev3.RetryPolicy{
		RetryOn: safeToRetry + ",connect-failure,retriable-headers", NumRetries: wrapperspb.UInt32(sidecarRetries),
		RetriableHeaders: []*routev3.HeaderMatcher{{Name: unreachedHeader, HeaderMatchSpecifier: &routev3.HeaderMatcher_PresentMatch{PresentMatch: true}}},
		RetryHostPredicate: []*routev3.RetryPolicy_RetryHostPredicate{{
			Name: "another", ConfigType: &routev3.RetryPolicy_RetryHostPredicate_TypedConfig{TypedConfig: p.pack(&previoushostsv3.PreviousHostsPredicate{})},
		}},
		HostSelectionRetryMaxAttempts: 5,
	}))
}

func (p *packer) inboundHTTP(s model.Sidecar) *listenerv3.Filter {
	config := p.transparent("inbound", s, applicationCluster, &routev3.RetryPolicy{RetryOn: safeToRetry})
	config.ForwardClientCertDetails = hcmv3.HttpConnectionManager_SANITIZE_SET
	config.SetCurrentClientCertDetails = &hcmv3.HttpConnectionManager_SetCurrentClientCertDetails{Uri: true}
	config.LocalReplyConfig = &hcmv3.LocalReplyConfig{Mappers: []*hcmv3.ResponseMapper{{
		Filter: &accesslogv3.AccessLogFilter{FilterSpecifier: &accesslogv3.AccessLogFilter_ResponseFlagFilter{
			ResponseFlagFilter: &accesslogv3.ResponseFlagFilter{Flags: []string{"UF"}},
		}},
		HeadersToAdd: []*corev3.HeaderValueOption{{Header: &corev3.HeaderValue{Key: unreachedHeader, Value: "true"}}},
	}}}
	return p.managerFilter(config)
}

// transparent changes no path and sets no time limit, since the application did not ask for a proxy.
// Its route is inline: that depends on nothing that the chain's own match does not.
func (p *packer) transparent(direction string, s model.Sidecar, cluster string, retry *routev3.RetryPolicy) *hcmv3.HttpConnectionManager {
	table := allTo(cluster, &routev3.RouteAction{Timeout: durationpb.New(0), RetryPolicy: retry})
	// An application that passed the header on from a call of its own would have its request repeated.
	table.ResponseHeadersToRemove = []string{unreachedHeader}
	config := &hcmv3.HttpConnectionManager{
		StatPrefix: direction, RouteSpecifier: &hcmv3.HttpConnectionManager_RouteConfig{RouteConfig: table},
		AccessLog: p.accessLogs(s.Log), StreamIdleTimeout: durationpb.New(0),
		HttpProtocolOptions:        &corev3.Http1ProtocolOptions{AcceptHttp_10: true, DefaultHostForHttp_10: "unnamed", EnableTrailers: true},
		UpgradeConfigs:             []*hcmv3.HttpConnectionManager_UpgradeConfig{{UpgradeType: "websocket"}},
		ServerHeaderTransformation: hcmv3.HttpConnectionManager_PASS_THROUGH,
		HttpFilters:                p.routerAlone(&routerv3.Router{SuppressEnvoyHeaders: true}),
	}
	if collector := s.Tracing.Collector; collector.Host != "" {
		config.Tracing = &hcmv3.HttpConnectionManager_Tracing{
			RandomSampling: &typev3.Percent{Value: s.Tracing.Percent},
			Provider: &tracev3.Tracing_Http{Name: "zipkin", ConfigType: &tracev3.Tracing_Http_TypedConfig{TypedConfig: p.pack(&tracev3.ZipkinConfig{
				CollectorCluster: collectorCluster, CollectorHostname: collector.Host, CollectorEndpoint: "/api/v2/spans",
				CollectorEndpointVersion: tracev3.ZipkinConfig_HTTP_JSON, TraceId_128Bit: true, SharedSpanContext: wrapperspb.Bool(false),
			})}},
		}
	}
	return config
}

// allTo has Envoy take the table even if it has yet to hear of the cluster.
func allTo(cluster string, action *routev3.RouteAction) *routev3.RouteConfiguration {
	action.ClusterSpecifier = &routev3.RouteAction_Cluster{Cluster: cluster}
	return &routev3.RouteConfiguration{ValidateClusters: wrapperspb.Bool(false), VirtualHosts: []*routev3.VirtualHost{{
		Name: "all", Domains: []string{model.AnyHost},
		Routes: []*routev3.Route{{Match: &routev3.RouteMatch{PathSpecifier: &routev3.RouteMatch_Prefix{}}, Action: &routev3.Route_Route{Route: action}}},
	}}}
}

func (p *packer) routerAlone(router *routerv3.Router) []*hcmv3.HttpFilter {
	return []*hcmv3.HttpFilter{{Name: "router", ConfigType: &hcmv3.HttpFilter_TypedConfig{TypedConfig: p.pack(router)}}}
}
