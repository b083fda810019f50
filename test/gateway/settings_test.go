//go:build linux

package gateway_test

import (
	"errors"
	"strings"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// testSettings shows that a Contour's trusted hops, log and timeouts hold for its Gateways.
func testSettings(x *tenant) {
	x.contour(`replicas: 0, numTrustedHops: 1, timeouts: {streamIdleTimeout: 200ms},
		accessLog: {formatString: "%DOWNSTREAM_REMOTE_ADDRESS_WITHOUT_PORT% %RESPONSE_CODE_DETAILS%"}`)
	x.apps("web")
	x.route("web", "rules: [%s]", rule("/", "web"))
	x.gateway("listeners: [%s]", x.httpListener())
	proxy := testenv.EnvoyIn(x, x.bootstrap(), "--file-flush-interval-msec", "100")
	proxy.ForbidRejections(x)
	x.web.Await(x, outcomes{"http://web.test": "web"})
	testkit.Eventually(x, func() error {
		x.web.Get("http://web.test/?hold", "X-Forwarded-For: 203.0.113.7")
		if !strings.Contains(proxy.Log(), "203.0.113.7 stream_idle_timeout\n") {
			return errors.New("the log does not have the forwarded client's idle stream")
		}
		return nil
	})
}
