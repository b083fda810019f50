package envoy

import (
	"cmp"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	gzipv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/compression/gzip/compressor/v3"
	compositev3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/composite/v3"
	compressorv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/compressor/v3"
	corsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/cors/v3"
	grpcstatsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/grpc_stats/v3"
	grpcwebv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/grpc_web/v3"
	localratelimitv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/local_ratelimit/v3"
	luav3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/lua/v3"
	rbacv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/rbac/v3"
	routerv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/router/v3"
	sessionv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/stateful_session/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	matcherv3 "github.com/envoyproxy/go-control-plane/envoy/type/matcher/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

const idleClientTimeout = model.Timeout(time.Minute)

// compressedTypes leaves out text/event-stream, whose events must not wait in a buffer.
var compressedTypes = []*matcherv3.StringMatcher{
	{MatchPattern: &matcherv3.StringMatcher_Exact{Exact: "text/html"}},
	{MatchPattern: &matcherv3.StringMatcher_Exact{Exact: "text/plain"}},
	{MatchPattern: &matcherv3.StringMatcher_Exact{Exact: "text/css"}},
	{MatchPattern: &matcherv3.StringMatcher_Exact{Exact: "application/json"}},
	{MatchPattern: &matcherv3.StringMatcher_Suffix{Suffix: "xml"}},
	{MatchPattern: &matcherv3.StringMatcher_Suffix{Suffix: "javascript"}},
	{MatchPattern: &matcherv3.StringMatcher_Prefix{Prefix: "application/grpc-web"}},
}

type httpFilter struct {
	name   string
	config proto.Message
}

// misdirectedFilter answers 421 unless a request's host is its connection's
// server name. A browser reuses a connection for any name that its certificate
// covers, even one with a chain and routes of its own. Only a wildcard's chain
// needs a script for this: a route cannot compare two values of a request.
var misdirectedFilter = httpFilter{"misdirected", &luav3.Lua{DefaultSourceCode: inline(`function envoy_on_request(r)
  local host = (r:headers():get(":authority") or ""):lower():gsub(":%d+$", "")
  if host ~= r:streamInfo():requestedServerName():lower() then
    r:respond({[":status"] = "421"})
  end
end`)}}

// manager says how one filter chain serves HTTP.
type manager struct {
	listener, table string
	style           model.Style
	sharded         bool
	ownHostOnly     bool // a request's host must be its connection's server name
	settings        model.Settings
	gate            *model.Gate
}

// serveHTTP returns the filters of a chain that reads a route table. All the
// chains of a listener count in one set of statistics.
func (p *packer) serveHTTP(m manager) []*listenerv3.Filter {
	limits := m.settings.Timeouts
	config := &hcmv3.HttpConnectionManager{
		StatPrefix:     m.listener,
		RouteSpecifier: &hcmv3.HttpConnectionManager_Rds{Rds: &hcmv3.Rds{RouteConfigName: m.table, ConfigSource: untilAnswered}},
		AccessLog:      p.accessLogs(m.settings.Log),
		CommonHttpProtocolOptions: &corev3.HttpProtocolOptions{
			IdleTimeout: timeout(cmp.Or(limits.IdleConnection, idleClientTimeout)), MaxConnectionDuration: timeout(max(limits.ConnectionAge, 0)),
		},
		RequestTimeout: timeout(limits.Request), StreamIdleTimeout: timeout(limits.IdleStream),
		DelayedCloseTimeout: untilLongest(limits.DelayedClose), DrainTimeout: untilLongest(limits.Drain),
		XffNumTrustedHops:         m.settings.TrustedHops,
		HttpProtocolOptions:       &corev3.Http1ProtocolOptions{AcceptHttp_10: true, AllowChunkedLength: true},
		UseRemoteAddress:          wrapperspb.Bool(true),
		PreserveExternalRequestId: true,
		NormalizePath:             wrapperspb.Bool(true),
		MergeSlashes:              true,
	}
	if m.gate != nil && m.gate.Forwarded != nil {
		parts := m.gate.Forwarded
		config.ForwardClientCertDetails = hcmv3.HttpConnectionManager_SANITIZE_SET
		config.SetCurrentClientCertDetails = &hcmv3.HttpConnectionManager_SetCurrentClientCertDetails{
			Subject: wrapperspb.Bool(parts.Subject), Cert: parts.Certificate, Chain: parts.Chain, Dns: parts.DNS, Uri: parts.URI,
		}
	}
	var filters []httpFilter
	if m.ownHostOnly {
		filters = append(filters, misdirectedFilter)
	}
	if m.sharded {
		config.RouteSpecifier, filters = byShardHeader, append(filters, shardFilters(m.table)...)
	}
	if m.style == model.Bare {
		// Envoy decides on an upgrade before any script has found the route.
		config.UpgradeConfigs = []*hcmv3.HttpConnectionManager_UpgradeConfig{{UpgradeType: "websocket"}}
		filters = append(filters, bareFilters...)
	} else {
		filters = append(filters, append(p.edgeFilters(), gateFilters(m.gate, m.settings.Limits)...)...)
	}
	for _, filter := range append(filters, httpFilter{"router", &routerv3.Router{}}) {
		config.HttpFilters = append(config.HttpFilters, &hcmv3.HttpFilter{
			Name: filter.name, ConfigType: &hcmv3.HttpFilter_TypedConfig{TypedConfig: p.pack(filter.config)},
		})
	}
	return []*listenerv3.Filter{p.managerFilter(config)}
}

func (p *packer) managerFilter(config *hcmv3.HttpConnectionManager) *listenerv3.Filter {
	return &listenerv3.Filter{Name: "http", ConfigType: &listenerv3.Filter_TypedConfig{TypedConfig: p.pack(config)}}
}

var bareFilters = []httpFilter{
	{corsFilter, &corsv3.Cors{}},
	{authorizeFilter, &compositev3.Composite{}},
	{sessionFilter, &sessionv3.StatefulSession{}},
}

// edgeFilters are repeated in every TLS host's chain, so their names are short:
// Envoy knows a filter by its type.
func (p *packer) edgeFilters() []httpFilter {
	return []httpFilter{
		{"gzip", &compressorv3.Compressor{
			CompressorLibrary: &corev3.TypedExtensionConfig{Name: "gzip", TypedConfig: p.pack(&gzipv3.Gzip{})},
			ResponseDirectionConfig: &compressorv3.Compressor_ResponseDirectionConfig{
				CommonConfig: &compressorv3.Compressor_CommonDirectionConfig{ContentTypeMatcher: compressedTypes},
			},
		}},
		{"grpc_web", &grpcwebv3.GrpcWeb{}},
		// By cluster and not by method, since any client can make up methods.
		{"grpc_stats", &grpcstatsv3.FilterConfig{EnableUpstreamStats: true}},
		// These four do nothing for a host or route that has no policy of their name.
		// They stand ready because adding a filter would drain the chain.
		{corsFilter, &corsv3.Cors{}},
		{localLimitFilter, &localratelimitv3.LocalRateLimit{StatPrefix: "http"}},
		{rbacFilter, &rbacv3.RBAC{}},
		{cookieFilter, &luav3.Lua{}},
	}
}

// gateFilters come after the checks that need no other server.
func gateFilters(gate *model.Gate, limits model.LimitService) (filters []httpFilter) {
	if gate != nil && len(gate.Providers) > 0 {
		filters = append(filters, httpFilter{tokenFilter, verifyTokens(gate.Providers)})
	}
	if gate != nil && gate.Authorize != nil {
		filter := authorize(*gate.Authorize)
		// The server sees the client's certificate, and the headers that it adds can choose the route.
		filter.IncludePeerCertificate, filter.ClearRouteCache = true, true
		filters = append(filters, httpFilter{checkFilter, filter})
	}
	if limits.Cluster != "" {
		filters = append(filters, httpFilter{globalLimitFilter, askLimitService(limits)})
	}
	return filters
}

func inline(text string) *corev3.DataSource {
	return &corev3.DataSource{Specifier: &corev3.DataSource_InlineString{InlineString: text}}
}
