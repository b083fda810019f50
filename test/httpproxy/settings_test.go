//go:build linux

package httpproxy_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func testRootNamespaces(x *tenant) {
	x.OwnContour("edge", operatorv1.ContourSpec{})
	team := x.neighbour("roots-team")
	team.Apps("team", "squatter")
	team.proxy("root", `virtualhost: {fqdn: roots.test}, routes: [{to: squatter}]`)
	team.proxy("child", `routes: [{to: team}]`)
	x.expect(outcomes{"/": "squatter"})
	x.settings(`rootNamespaces: [roots]`)
	team.expectVerdict("root", "invalid RootProxyNotAllowedInNamespace")
	x.proxy("root", `virtualhost: {fqdn: $HOST}, includes: [{name: child, namespace: roots-team}]`)
	x.expect(outcomes{"/": "team"})
}

func testClientTimeouts(x *tenant) {
	x.OwnContour("edge", operatorv1.ContourSpec{})
	x.Apps("web")
	x.routes(`{to: web, timeoutPolicy: {response: infinity}}`)
	const listeners = "resource=dynamic_listeners&mask=active_state"
	set := func(timeouts string, fragments ...string) {
		x.Helper()
		x.settings(`timeouts: {` + timeouts + `}`)
		x.expectConfig(listeners, fragments...)
		x.expect(outcomes{"/": "web"})
	}
	// A connection that the proxy leaves open ends in the client's own deadline.
	endsByItself := func(what string) {
		x.Helper()
		conn := x.Dial("http://")
		conn.Get(x.url("/"))
		if _, err := io.ReadAll(conn); errors.Is(err, os.ErrDeadlineExceeded) {
			x.Errorf("%s did not close the connection", what)
		}
	}
	set(`streamIdleTimeout: 200ms, connectionIdleTimeout: 300ms`, `"stream_idle_timeout":"0.200s"`, `"idle_timeout":"0.300s"`)
	edgetest.Becomes(x, "an idle stream", func() string { return x.get("/?hold").Body }, "stream timeout")
	endsByItself("connectionIdleTimeout")

	set(`requestTimeout: 200ms, maxConnectionDuration: 400ms, connectionIdleTimeout: infinity, delayedCloseTimeout: 30ms, connectionShutdownGracePeriod: 40ms, connectTimeout: 7s`,
		`"request_timeout":"0.200s"`, `"delayed_close_timeout":"0.030s"`, `"drain_timeout":"0.040s"`)
	edgetest.Becomes(x, "a body that never comes", func() int { return x.get("/ | Content-Length: 5").Status }, http.StatusRequestTimeout)
	endsByItself("maxConnectionDuration")
	x.expectConfig(x.ownClusters(), `"connect_timeout":"7s"`)

	for value, want := range map[string]string{"2562047h": "2147483647s", "infinity": "0s"} {
		set(strings.ReplaceAll(`requestTimeout: $, connectionIdleTimeout: $, streamIdleTimeout: $, maxConnectionDuration: $, delayedCloseTimeout: $,
			connectionShutdownGracePeriod: $, connectTimeout: 2562047h`, "$", value), `"request_timeout":"`+want+`"`)
	}
}

// logOperators are all that a log's format can have beside the [headerVariables].
var logOperators = strings.Fields(`RESP(x-a?x-b):3 TRAILER(x-a) START_TIME START_TIME() START_TIME(%Y-%m-%dT%H:%M:%S.%3f%Ez_%E*S_%s)
	BYTES_RECEIVED BYTES_SENT DURATION REQUEST_DURATION REQUEST_TX_DURATION RESPONSE_DURATION RESPONSE_TX_DURATION ROUNDTRIP_DURATION
	RESPONSE_CODE RESPONSE_FLAGS_LONG GRPC_STATUS GRPC_STATUS_NUMBER CONNECTION_ID CONNECTION_TERMINATION_DETAILS ROUTE_NAME FILTER_CHAIN_NAME
	REQUESTED_SERVER_NAME VIRTUAL_CLUSTER_NAME STREAM_ID TRACE_ID LOCAL_REPLY_BODY REQUEST_HEADERS_BYTES RESPONSE_HEADERS_BYTES RESPONSE_TRAILERS_BYTES
	UPSTREAM_HEADER_BYTES_SENT UPSTREAM_HEADER_BYTES_RECEIVED UPSTREAM_WIRE_BYTES_SENT UPSTREAM_WIRE_BYTES_RECEIVED UPSTREAM_TRANSPORT_FAILURE_REASON
	DOWNSTREAM_HEADER_BYTES_SENT DOWNSTREAM_HEADER_BYTES_RECEIVED DOWNSTREAM_WIRE_BYTES_SENT DOWNSTREAM_WIRE_BYTES_RECEIVED DOWNSTREAM_TRANSPORT_FAILURE_REASON
	UPSTREAM_REMOTE_PORT DOWNSTREAM_REMOTE_PORT DOWNSTREAM_DIRECT_REMOTE_ADDRESS DOWNSTREAM_DIRECT_REMOTE_ADDRESS_WITHOUT_PORT DOWNSTREAM_DIRECT_REMOTE_PORT
	UPSTREAM_HOST UPSTREAM_CLUSTER UPSTREAM_CLUSTER_RAW UPSTREAM_PROTOCOL UPSTREAM_REQUEST_ATTEMPT_COUNT UPSTREAM_LOCAL_ADDRESS UPSTREAM_LOCAL_ADDRESS_WITHOUT_PORT
	UPSTREAM_LOCAL_PORT UPSTREAM_REMOTE_ADDRESS_WITHOUT_PORT UPSTREAM_TLS_SESSION_ID UPSTREAM_TLS_CIPHER UPSTREAM_TLS_VERSION UPSTREAM_PEER_SUBJECT
	UPSTREAM_PEER_ISSUER UPSTREAM_PEER_CERT UPSTREAM_PEER_CERT_V_START UPSTREAM_PEER_CERT_V_END`)

func testAccessLog(x *tenant) {
	x.OwnContour("edge", operatorv1.ContourSpec{})
	x.Apps("web")
	x.Issue("tls")
	x.routes(`{to: web}`)
	x.host("tunnel", `tls: {secretName: tls}`, `tcpproxy: {to: web}`)
	// logs repeats a request until one line has all the texts.
	logs := func(request string, texts ...string) {
		x.Helper()
		testkit.Eventually(x, func() error {
			x.get(request)
			for line := range strings.Lines(x.Edge.Log()) {
				if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(line, text) }) {
					return nil
				}
			}
			return fmt.Errorf("no line has %q", texts)
		})
	}
	logs("/usual", `"GET /usual HTTP/1.1" 200`, `"httpproxy/access-log/root/0"`)

	x.settings(`accessLog: {format: envoy, formatString: "all 100%% %` + strings.Join(slices.Concat(headerVariables, logOperators), "% %") + `%"}`)
	logs("/all", "all 100% ", " /all ", " httpproxy/access-log/root/0 ")
	logs("https://tunnel", "all 100% ", " tunnel.access-log.test ")

	x.settings(`accessLog: {format: json}`)
	logs("/json", `"path":"/json"`, `"response_code":200`, `"authority":"access-log.test"`, `"@timestamp":"20`)
	x.settings(`accessLog: {format: json, jsonFields: [path, bytes_received, "who=%REQ(X-User)%"]}`)
	logs(`/fields | X-User: "ann"`, `{"bytes_received":0,"path":"/fields","who":"\"ann\""}`)

	for level, statuses := range map[string][2]string{"error": {"200", "302"}, "critical": {"404", "500"}} {
		x.settings(`accessLog: {level: ` + level + `, formatString: "` + level + ` %REQ(:PATH)%"}`)
		logs("/?status="+statuses[1], level+" /?status=")
		x.get("/quiet?status=" + statuses[0])
		logs("/later?status="+statuses[1], level+" /later")
	}
	x.settings(`accessLog: {level: disabled}, numTrustedHops: 3`)
	x.expectConfig("resource=dynamic_listeners&mask=active_state", `"xff_num_trusted_hops":3`)
	edgetest.Becomes(x, "the hops count", func() string {
		return x.get("/ | X-Forwarded-For: 203.0.113.1, 203.0.113.2, 203.0.113.3").Seen.Header.Get("X-Envoy-External-Address")
	}, "203.0.113.1")
	x.get("/quiet?status=500")
	x.settings(`accessLog: {formatString: "last"}`)
	logs("/", "last\n")
	edgetest.Same(x, "a request below the level is logged", strings.Contains(x.Edge.Log(), "/quiet"), false)

	for field, accessLog := range map[string]string{
		"formatString": `formatString: "%UNKNOWN%"`, "jsonFields[0]": `format: json, jsonFields: [unknown]`,
		"formatString: Forbidden": `format: json, formatString: idle`, "jsonFields: Forbidden": `jsonFields: [path]`,
	} {
		x.settings(`accessLog: {` + accessLog + `}`)
		testenv.Await(x, x.API, x.Namespace, "edge", &operatorv1.Contour{}, func(c *operatorv1.Contour) error {
			if got := fmt.Sprint(c.Status.Conditions); !strings.Contains(got, "spec.accessLog."+field) {
				return fmt.Errorf("%s is not refused: %s", accessLog, got)
			}
			return nil
		})
		x.expect(outcomes{"/": "web"})
	}
}
