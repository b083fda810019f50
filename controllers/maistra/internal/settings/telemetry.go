package settings

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/model"
)

// LogDir is the one folder in which a sidecar can write a log. Each Pod has it, so that the setting can change live.
const LogDir = "/var/log"

const zipkinPort = 9411

var defaultLogFields = map[string]string{
	"start_time": "%START_TIME%", "method": "%REQ(:METHOD)%", "path": "%REQ(X-ENVOY-ORIGINAL-PATH?:PATH)%", "protocol": "%PROTOCOL%",
	"authority": "%REQ(:AUTHORITY)%", "user_agent": "%REQ(USER-AGENT)%", "request_id": "%REQ(X-REQUEST-ID)%",
	"response_code": "%RESPONSE_CODE%", "response_flags": "%RESPONSE_FLAGS%", "duration": "%DURATION%",
	"bytes_received": "%BYTES_RECEIVED%", "bytes_sent": "%BYTES_SENT%",
	"upstream_host": "%UPSTREAM_HOST%", "upstream_cluster": "%UPSTREAM_CLUSTER_RAW%",
	"downstream_local_address": "%DOWNSTREAM_LOCAL_ADDRESS%", "downstream_remote_address": "%DOWNSTREAM_REMOTE_ADDRESS%",
	"downstream_peer_uri_san": "%DOWNSTREAM_PEER_URI_SAN%",
}

func (r *reader) accessLog() model.AccessLog {
	const at = "global.proxy.accessLog"
	file, format, asJSON := r.text(at+"File"), r.text(at+"Format"), r.choice(at+"Encoding", "TEXT", "JSON") == "JSON"
	log := model.AccessLog{Format: format}
	switch {
	case file == "":
		return model.AccessLog{Off: true}
	case file == "/dev/stdout":
	case file == "/dev/stderr", path.Dir(file) == LogDir && path.Clean(file) == file:
		log.File = file
	default:
		r.refuse(at+"File", file, "must be /dev/stdout, /dev/stderr or a file in "+LogDir)
	}
	if asJSON {
		if log.Format = ""; format == "" {
			log.Fields = defaultLogFields
		} else if json.Unmarshal([]byte(format), &log.Fields) != nil || len(log.Fields) == 0 {
			r.refuse(at+"Format", format, "must be a JSON object of strings, since the encoding is JSON")
		}
	}
	for _, text := range append(slices.Sorted(maps.Values(log.Fields)), log.Format) {
		if err := envoy.CheckLogFormat(text); err != nil {
			r.refuse(at+"Format", text, err.Error())
		}
	}
	return log
}

// tracing is on, unless it is said not to be, once a collector is named.
func (r *reader) tracing(usualHost string, backends endpoints.Policy) model.Tracing {
	collector := parsed(r, "global.tracer.zipkin.address", model.DNSName{}, func(text string) (model.DNSName, error) {
		host, port, err := bootstrap.SplitAddress(text)
		if err != nil {
			return model.DNSName{}, errors.New("must be HOST:PORT")
		}
		return model.DNSName{Host: host, Port: port}, backends.CheckName(host)
	})
	percent := r.number("pilot.traceSampling", 1, 0, 100)
	if !r.flag("tracing.enabled", collector.Host != "") {
		r.take("tracing")
		return model.Tracing{}
	}
	return model.Tracing{Collector: cmp.Or(collector, model.DNSName{Host: usualHost, Port: zipkinPort}), Percent: percent}
}
