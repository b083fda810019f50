package rawconfig

import (
	"errors"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// formatFields are the fields in and under which Envoy expands commands such
// as %REQ(authorization)%. Its schema does not mark them.
var formatFields = map[protoreflect.FullName]bool{
	"envoy.config.core.v3.HeaderValue.value":                           true,
	"envoy.config.core.v3.HeaderValue.raw_value":                       true,
	"envoy.config.core.v3.KeyValuePair.value":                          true,
	"envoy.config.core.v3.SubstitutionFormatString.json_format":        true,
	"envoy.config.core.v3.SubstitutionFormatString.text_format":        true,
	"envoy.config.core.v3.SubstitutionFormatString.text_format_source": true,

	"envoy.config.route.v3.RateLimit.Action.RemoteAddressMatch.descriptor_value": true,
	"envoy.config.route.v3.RateLimit.HitsAddend.format":                          true,
	"envoy.config.route.v3.RedirectAction.path_rewrite":                          true,
	"envoy.config.route.v3.RouteAction.host_rewrite":                             true,
	"envoy.config.route.v3.RouteAction.path_rewrite":                             true,
	"envoy.config.route.v3.Tracing.operation":                                    true,
	"envoy.config.route.v3.Tracing.upstream_operation":                           true,
	"envoy.type.tracing.v3.CustomTag.value":                                      true,

	"envoy.extensions.access_loggers.file.v3.FileAccessLog.format":                              true,
	"envoy.extensions.access_loggers.file.v3.FileAccessLog.json_format":                         true,
	"envoy.extensions.access_loggers.file.v3.FileAccessLog.typed_json_format":                   true,
	"envoy.extensions.access_loggers.fluentd.v3.FluentdAccessLogConfig.record":                  true,
	"envoy.extensions.access_loggers.open_telemetry.v3.OpenTelemetryAccessLogConfig.attributes": true,
	"envoy.extensions.access_loggers.open_telemetry.v3.OpenTelemetryAccessLogConfig.body":       true,
	"envoy.extensions.access_loggers.stats.v3.Config.Counter.value_format":                      true,
	"envoy.extensions.access_loggers.stats.v3.Config.Gauge.value_format":                        true,
	"envoy.extensions.access_loggers.stats.v3.Config.Histogram.value_format":                    true,
	"envoy.extensions.access_loggers.stats.v3.Config.Tag.value_format":                          true,

	"envoy.extensions.clusters.reverse_connection.v3.ReverseConnectionClusterConfig.host_id_format":   true,
	"envoy.extensions.clusters.reverse_connection.v3.ReverseConnectionClusterConfig.tenant_id_format": true,

	"envoy.extensions.filters.http.oauth2.v3.OAuth2Config.original_request_uri":                                    true,
	"envoy.extensions.filters.http.oauth2.v3.OAuth2Config.redirect_uri":                                            true,
	"envoy.extensions.filters.network.geoip.v3.Geoip.client_ip":                                                    true,
	"envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager.Tracing.operation":          true,
	"envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager.Tracing.upstream_operation": true,
	"envoy.extensions.filters.network.redis_proxy.v3.RedisProxy.PrefixRoutes.Route.key_formatter":                  true,
	"envoy.extensions.filters.network.reverse_tunnel.v3.Validation.cluster_id_format":                              true,
	"envoy.extensions.filters.network.reverse_tunnel.v3.Validation.node_id_format":                                 true,
	"envoy.extensions.filters.network.reverse_tunnel.v3.Validation.tenant_id_format":                               true,
	"envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy.TunnelingConfig.hostname":                              true,
	"envoy.extensions.filters.udp.udp_proxy.v3.UdpProxyConfig.UdpTunnelingConfig.proxy_host":                       true,
	"envoy.extensions.filters.udp.udp_proxy.v3.UdpProxyConfig.UdpTunnelingConfig.target_host":                      true,

	// These are names, even under a field above.
	"envoy.config.core.v3.DataSource.environment_variable": false,
	"envoy.config.core.v3.DataSource.filename":             false,
	"opentelemetry.proto.common.v1.KeyValue.key":           false,
}

// formatState is a place in the grammar %COMMAND(argument):length%.
type formatState uint8

const (
	inText formatState = iota
	inCommand
	inArgument
)

func (s formatState) after(literal string) formatState {
	for _, c := range []byte(literal) {
		switch {
		case s == inText && c == '%', s == inArgument && c == ')':
			s = inCommand
		case s == inCommand && c == '%':
			s = inText
		case s == inCommand && c == '(':
			s = inArgument
		}
	}
	return s
}

// escapeFormat fills the placeholders of a format string so that Envoy reads
// each value as text. Within a command there is no way to escape.
func escapeFormat(scalar string, from Rendering) (string, error) {
	var b strings.Builder
	for state := inText; ; {
		before, value, after, found := from.Cut(scalar)
		b.WriteString(before)
		if !found {
			return b.String(), nil
		}
		switch state = state.after(before); {
		case state == inCommand:
			return "", errors.New("a substituted value cannot be the name of a format command: write %% for a percent sign")
		case state == inArgument && strings.ContainsAny(value, "%()"):
			return "", errors.New("a substituted value in the argument of a format command cannot hold %, ( or )")
		}
		b.WriteString(strings.ReplaceAll(value, "%", "%%"))
		scalar = after
	}
}
