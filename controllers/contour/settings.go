package contour

import (
	"cmp"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/controllers/contour/internal/annotation"
	"github.com/pennant/pennant/controllers/contour/internal/httpproxy"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
)

// logFields are the names that jsonFields can have with no operator, besides the operators in lower case.
var logFields = map[string]string{
	"@timestamp": "%START_TIME%", "ts": "%START_TIME%", "authority": "%REQ(:AUTHORITY)%", "method": "%REQ(:METHOD)%",
	"path": "%REQ(X-ENVOY-ORIGINAL-PATH?:PATH)%", "request_id": "%REQ(X-REQUEST-ID)%", "uber_trace_id": "%REQ(UBER-TRACE-ID)%",
	"upstream_service_time": "%RESP(X-ENVOY-UPSTREAM-SERVICE-TIME)%", "user_agent": "%REQ(USER-AGENT)%",
	"x_forwarded_for": "%REQ(X-FORWARDED-FOR)%", "x_trace_id": "%REQ(X-TRACE-ID)%",
}

var defaultLogFields = strings.Fields(`@timestamp authority bytes_received bytes_sent downstream_local_address downstream_remote_address
	duration grpc_status grpc_status_number method path protocol request_id requested_server_name response_code response_flags route_name
	uber_trace_id upstream_cluster upstream_host upstream_local_address upstream_service_time user_agent x_forwarded_for`)

var leastLogged = map[string]uint32{"error": 300, "critical": 500}

// settings are what holds for all of a Contour's routes, less its rate limit service.
type settings struct {
	model.Settings
	connect time.Duration
	faults  field.ErrorList
}

// readSettings gives a field that has a fault its default.
func readSettings(spec *operatorv1.ContourSpec) (s settings) {
	wish := ptr.Deref(spec.Timeouts, operatorv1.Timeouts{})
	timeout := func(name, text string) model.Timeout {
		timeout, err := annotation.Timeout(text)
		s.check(specPath.Child("timeouts", name), text, err)
		return timeout
	}
	s.Timeouts = model.ClientTimeouts{
		Request: timeout("requestTimeout", wish.RequestTimeout), IdleConnection: timeout("connectionIdleTimeout", wish.ConnectionIdleTimeout),
		IdleStream: timeout("streamIdleTimeout", wish.StreamIdleTimeout), ConnectionAge: timeout("maxConnectionDuration", wish.MaxConnectionDuration),
		DelayedClose: timeout("delayedCloseTimeout", wish.DelayedCloseTimeout), Drain: timeout("connectionShutdownGracePeriod", wish.ConnectionShutdownGracePeriod),
	}
	s.connect, s.TrustedHops = time.Duration(timeout("connectTimeout", wish.ConnectTimeout)), uint32(spec.NumTrustedHops)
	s.readLog(specPath.Child("accessLog"), ptr.Deref(spec.AccessLog, operatorv1.AccessLog{}))
	if limits := spec.RateLimitService; limits != nil {
		at := specPath.Child("rateLimitService")
		if err := httpproxy.CheckGlobalLimit(field.NewPath("defaultGlobalRateLimitPolicy"), limits.DefaultGlobalRateLimitPolicy); err != nil {
			s.faults = append(s.faults, field.Invalid(at, field.OmitValueType{}, err.Error()))
		}
		s.faults = append(s.faults, invalid(at.Child("extensionService", "name"), limits.ExtensionService.Name, validation.IsDNS1123Subdomain(limits.ExtensionService.Name))...)
	}
	return s
}

func (s *settings) check(at *field.Path, value string, err error) bool {
	if err != nil {
		s.faults = append(s.faults, field.Invalid(at, value, err.Error()))
	}
	return err == nil
}

func (s *settings) readLog(at *field.Path, wish operatorv1.AccessLog) {
	s.Log = model.AccessLog{MinStatus: leastLogged[wish.Level], Off: wish.Level == "disabled"}
	if wish.Format == "json" && wish.FormatString != "" {
		s.faults = append(s.faults, field.Forbidden(at.Child("formatString"), "the format json has jsonFields instead"))
	}
	if wish.Format != "json" {
		if len(wish.JSONFields) > 0 {
			s.faults = append(s.faults, field.Forbidden(at.Child("jsonFields"), "it needs the format json"))
		}
		if s.check(at.Child("formatString"), wish.FormatString, envoy.CheckLogFormat(wish.FormatString)) {
			s.Log.Format = wish.FormatString
		}
		return
	}
	entries := wish.JSONFields
	if len(entries) == 0 {
		entries = defaultLogFields
	}
	s.Log.Fields = map[string]string{}
	for i, entry := range entries {
		name, format, hasOwn := strings.Cut(entry, "=")
		if !hasOwn {
			format = cmp.Or(logFields[name], "%"+strings.ToUpper(name)+"%")
		}
		if s.check(at.Child("jsonFields").Index(i), entry, envoy.CheckLogFormat(format)) {
			s.Log.Fields[name] = format
		}
	}
}
