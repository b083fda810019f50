//go:build e2e

package sidecar

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
)

// span is in the form of Zipkin's second API.
type span struct {
	TraceID, ID, ParentID, Kind string
	LocalEndpoint               struct{ ServiceName string }
	Tags                        map[string]string
}

func telemetry(m mesh) {
	client := m.from(shop, "client")
	// logged repeats a call until the sibling's sidecar has logged a line that matches.
	logged := func(line, pattern string) (log string) {
		m.Helper()
		m.await(func() error {
			client.reaches(line, "sibling")
			if log = m.logOf(shop, "sibling", "istio-proxy"); !regexp.MustCompile(`(?m)^` + pattern + `$`).MatchString(log) {
				return fmt.Errorf("no line matches %s:\n%s", pattern, log)
			}
			return nil
		})
		return log
	}
	client.reaches("http http://sibling.shop/unlogged", "sibling")

	m.set(`{"global": {"proxy": {"accessLogFile": "/dev/stdout", "accessLogEncoding": "JSON"}}}`)
	logged("http http://sibling.shop/json", `\{.*"downstream_peer_uri_san":"`+clientID+`".*"path":"/json".*"response_code":200.*\}`)

	m.set(`{"global": {"proxy": {"accessLogFile": ""}, "tracer": {"zipkin": {"address": "stranger.outside.svc.cluster.local:80"}}}, "pilot": {"traceSampling": 100}}`)
	traced := awaitTrace(client)

	m.set(`{"global": {"proxy": {"accessLogFile": "/dev/stdout", "accessLogEncoding": "TEXT",
		"accessLogFormat": "%DOWNSTREAM_PEER_URI_SAN% called %DOWNSTREAM_LOCAL_PORT%\n"}, "tracer": null}}`)
	logged("tcp sibling.shop:7000", clientID+" called 7000")
	log := logged("http http://sibling.shop/", clientID+" called 8080")
	for _, path := range []string{"/unlogged", traced} {
		if strings.Contains(log, `"`+path+`"`) {
			m.Errorf("%s was logged while the log was off:\n%s", path, log)
		}
	}
	m.set(`{"global": {"proxy": {"accessLogFile": ""}}}`)
}

// awaitTrace returns the path of a request for which the collector has the spans of both sidecars.
func awaitTrace(client caller) (path string) {
	requests := 0
	client.await(func() error {
		requests++
		client.reaches(fmt.Sprint("http http://sibling.shop/traced/", requests), "sibling")
		spans := map[string]span{}
		for line := range strings.Lines(client.logOf(outside, "stranger", "app")) {
			var batch []span
			if err := json.Unmarshal([]byte(line), &batch); err != nil {
				return fmt.Errorf("%w: %s", err, line)
			}
			for _, s := range batch {
				spans[s.ID] = s
			}
		}
		for _, s := range spans {
			parent := spans[s.ParentID]
			if s.Kind == "SERVER" && s.LocalEndpoint.ServiceName == "sibling.shop" &&
				parent.Kind == "CLIENT" && parent.LocalEndpoint.ServiceName == "client.shop" && parent.TraceID == s.TraceID {
				path = strings.TrimPrefix(s.Tags["http.url"], "http://sibling.shop")
				return nil
			}
		}
		return fmt.Errorf("no span of the sibling's is the child of one of the client's: %.2000s", fmt.Sprint(spans))
	})
	if !strings.HasPrefix(path, "/traced/") {
		client.Errorf("the span has the URL %q", path)
	}
	return path
}
