package rawconfig

import (
	"slices"

	accesslogv3 "github.com/envoyproxy/go-control-plane/envoy/config/accesslog/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/anypb"
)

// edsServer is the bootstrap cluster through which EPIC served endpoints.
const edsServer = "eds-server"

// Envoy once found an extension by name, and now only by type. These are the
// extensions that work with no settings, under their present and former names.
var (
	bareHTTPFilters = map[string]string{
		"envoy.filters.http.router":            "filters.http.router.v3.Router",
		"envoy.router":                         "filters.http.router.v3.Router",
		"envoy.filters.http.cors":              "filters.http.cors.v3.Cors",
		"envoy.cors":                           "filters.http.cors.v3.Cors",
		"envoy.filters.http.fault":             "filters.http.fault.v3.HTTPFault",
		"envoy.fault":                          "filters.http.fault.v3.HTTPFault",
		"envoy.filters.http.grpc_web":          "filters.http.grpc_web.v3.GrpcWeb",
		"envoy.grpc_web":                       "filters.http.grpc_web.v3.GrpcWeb",
		"envoy.filters.http.grpc_http1_bridge": "filters.http.grpc_http1_bridge.v3.Config",
		"envoy.grpc_http1_bridge":              "filters.http.grpc_http1_bridge.v3.Config",
		"envoy.filters.http.grpc_stats":        "filters.http.grpc_stats.v3.FilterConfig",
		"envoy.filters.http.on_demand":         "filters.http.on_demand.v3.OnDemand",
	}
	bareListenerFilters = map[string]string{
		"envoy.filters.listener.tls_inspector":  "filters.listener.tls_inspector.v3.TlsInspector",
		"envoy.listener.tls_inspector":          "filters.listener.tls_inspector.v3.TlsInspector",
		"envoy.filters.listener.http_inspector": "filters.listener.http_inspector.v3.HttpInspector",
		"envoy.listener.http_inspector":         "filters.listener.http_inspector.v3.HttpInspector",
		"envoy.filters.listener.original_dst":   "filters.listener.original_dst.v3.OriginalDst",
		"envoy.listener.original_dst":           "filters.listener.original_dst.v3.OriginalDst",
		"envoy.filters.listener.proxy_protocol": "filters.listener.proxy_protocol.v3.ProxyProtocol",
		"envoy.listener.proxy_protocol":         "filters.listener.proxy_protocol.v3.ProxyProtocol",
	}
	bareNetworkFilters = map[string]string{
		"envoy.filters.network.echo":        "filters.network.echo.v3.Echo",
		"envoy.echo":                        "filters.network.echo.v3.Echo",
		"envoy.filters.network.sni_cluster": "filters.network.sni_cluster.v3.SniCluster",
	}
	bareAccessLogs = map[string]string{
		"envoy.access_loggers.stdout": "access_loggers.stream.v3.StdoutAccessLog",
		"envoy.access_loggers.stderr": "access_loggers.stream.v3.StderrAccessLog",
	}
	bareTransportSockets = map[string]string{
		"envoy.transport_sockets.raw_buffer": "transport_sockets.raw_buffer.v3.RawBuffer",
		"raw_buffer":                         "transport_sockets.raw_buffer.v3.RawBuffer",
	}
)

// modernize rewrites, in m's own fields, what today's Envoy would refuse.
func modernize(m proto.Message) {
	switch m := m.(type) {
	case *corev3.ConfigSource:
		if namesEDSServer(m.GetApiConfigSource()) {
			m.ConfigSourceSpecifier = &corev3.ConfigSource_Ads{Ads: new(corev3.AggregatedConfigSource)}
			m.ResourceApiVersion = corev3.ApiVersion_V3
		}
	case *hcmv3.HttpFilter:
		supplyType(m, bareHTTPFilters[m.GetName()])
	case *listenerv3.ListenerFilter:
		supplyType(m, bareListenerFilters[m.GetName()])
	case *listenerv3.Filter:
		supplyType(m, bareNetworkFilters[m.GetName()])
	case *accesslogv3.AccessLog:
		supplyType(m, bareAccessLogs[m.GetName()])
	case *corev3.TransportSocket:
		supplyType(m, bareTransportSockets[m.GetName()])
	}
}

func namesEDSServer(source *corev3.ApiConfigSource) bool {
	return slices.Contains(source.GetClusterNames(), edsServer) ||
		slices.ContainsFunc(source.GetGrpcServices(), func(s *corev3.GrpcService) bool {
			return s.GetEnvoyGrpc().GetClusterName() == edsServer
		})
}

// supplyType gives an extension with no configuration an empty one.
func supplyType(extension proto.Message, typeName string) {
	if typeName == "" {
		return
	}
	m := extension.ProtoReflect()
	field := m.Descriptor().Fields().ByName("typed_config")
	if set := m.WhichOneof(field.ContainingOneof()); set != nil && set != field {
		return
	}
	if config, ok := m.Mutable(field).Message().Interface().(*anypb.Any); ok && config.GetTypeUrl() == "" {
		config.TypeUrl = urlPrefix + "envoy.extensions." + typeName
	}
}

// isStrayField reports the one unknown field that is dropped. EPIC's stock
// template sets it on a TcpProxy, where it never existed or had any effect.
func isStrayField(m protoreflect.MessageDescriptor, name string) bool {
	return m.FullName() == "envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy" &&
		(name == "cluster_not_found_response_code" || name == "clusterNotFoundResponseCode")
}
