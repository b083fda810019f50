package envoy

import (
	"cmp"
	"strings"

	accesslogv3 "github.com/envoyproxy/go-control-plane/envoy/config/accesslog/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	filev3 "github.com/envoyproxy/go-control-plane/envoy/extensions/access_loggers/file/v3"
	streamv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/access_loggers/stream/v3"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pennant/pennant/internal/model"
)

// accessLogFormat is Envoy's default, so that its parsers work, and then the
// source object, the cluster, and Envoy's reasons for the answer.
const accessLogFormat = `[%START_TIME%] "%REQ(:METHOD)% %REQ(X-ENVOY-ORIGINAL-PATH?:PATH)% %PROTOCOL%" ` +
	`%RESPONSE_CODE% %RESPONSE_FLAGS% %BYTES_RECEIVED% %BYTES_SENT% %DURATION% %RESP(X-ENVOY-UPSTREAM-SERVICE-TIME)% ` +
	`"%REQ(X-FORWARDED-FOR)%" "%REQ(USER-AGENT)%" "%REQ(X-REQUEST-ID)%" "%REQ(:AUTHORITY)%" "%UPSTREAM_HOST%" ` +
	`"%ROUTE_NAME%" "%UPSTREAM_CLUSTER_RAW%" "%RESPONSE_CODE_DETAILS%" "%UPSTREAM_TRANSPORT_FAILURE_REASON%"`

func (p *packer) accessLogs(log model.AccessLog) []*accesslogv3.AccessLog {
	if log.Off {
		return nil
	}
	line := strings.TrimSuffix(cmp.Or(log.Format, accessLogFormat), "\n") + "\n"
	format := &corev3.SubstitutionFormatString{Format: &corev3.SubstitutionFormatString_TextFormatSource{TextFormatSource: inline(line)}}
	if len(log.Fields) > 0 {
		fields := map[string]*structpb.Value{}
		for name, value := range log.Fields {
			fields[name] = structpb.NewStringValue(value)
		}
		format.Format = &corev3.SubstitutionFormatString_JsonFormat{JsonFormat: &structpb.Struct{Fields: fields}}
	}
	out := &accesslogv3.AccessLog{Name: "stdout", ConfigType: &accesslogv3.AccessLog_TypedConfig{
		TypedConfig: p.pack(&streamv3.StdoutAccessLog{AccessLogFormat: &streamv3.StdoutAccessLog_LogFormat{LogFormat: format}}),
	}}
	if log.File != "" {
		out = &accesslogv3.AccessLog{Name: "file", ConfigType: &accesslogv3.AccessLog_TypedConfig{
			TypedConfig: p.pack(&filev3.FileAccessLog{Path: log.File, AccessLogFormat: &filev3.FileAccessLog_LogFormat{LogFormat: format}}),
		}}
	}
	if log.MinStatus > 0 {
		out.Filter = failuresFrom(log.MinStatus)
	}
	return []*accesslogv3.AccessLog{out}
}

// failuresFrom also passes what failed in the proxy itself, which may have no status.
func failuresFrom(status uint32) *accesslogv3.AccessLogFilter {
	return &accesslogv3.AccessLogFilter{FilterSpecifier: &accesslogv3.AccessLogFilter_OrFilter{OrFilter: &accesslogv3.OrFilter{Filters: []*accesslogv3.AccessLogFilter{
		{FilterSpecifier: &accesslogv3.AccessLogFilter_StatusCodeFilter{StatusCodeFilter: &accesslogv3.StatusCodeFilter{Comparison: &accesslogv3.ComparisonFilter{
			Op: accesslogv3.ComparisonFilter_GE, Value: &corev3.RuntimeUInt32{DefaultValue: status, RuntimeKey: "access_log.min_status"},
		}}}},
		{FilterSpecifier: &accesslogv3.AccessLogFilter_ResponseFlagFilter{ResponseFlagFilter: &accesslogv3.ResponseFlagFilter{}}},
	}}}}
}
