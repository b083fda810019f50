package testkit_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/pennant/pennant/test/testkit"
)

func TestEnvoysRunSideBySide(t *testing.T) {
	ready := func(port int) error {
		response, err := http.Get(fmt.Sprintf("http://127.0.0.1:%d/ready", port))
		if err != nil {
			return err
		}
		return response.Body.Close()
	}
	const config = "admin: {address: {socket_address: {address: 127.0.0.1, port_value: %d}}}"
	first, second := testkit.FreePort(t), testkit.FreePort(t)
	proxy := testkit.Envoy(t, "--config-yaml", fmt.Sprintf(config, first))
	testkit.Envoy(t, "--config-yaml", fmt.Sprintf(config, second), "--concurrency", "2")
	testkit.Eventually(t, func() error { return ready(first) })
	testkit.Eventually(t, func() error { return ready(second) })

	proxy.Stop()
	if ready(first) == nil {
		t.Error("a stopped Envoy answers")
	}
	if log := proxy.Log(); !strings.Contains(log, "SIGTERM") {
		t.Errorf("the log shows no SIGTERM:\n%s", log)
	}
}
