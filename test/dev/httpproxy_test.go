package dev_test

import (
	"net/http"
	"os"
	"regexp"
	"testing"

	"github.com/pennant/pennant/test/testkit"
)

// testHTTPProxy gets a pennant dev that has the Service "web".
func testHTTPProxy(t *testing.T, s *session) {
	timeout := "--timeout=" + patience.String()
	s.kubectl(t, "apply", "-f", examples+"httpproxy.yaml")
	address := s.await(t, `^contour/default/front is ready: 8080/TCP at (\S+), 8443/TCP at \S+$`)[1]
	s.kubectl(t, "wait", "--for=condition=Valid", timeout, "httpproxy/web", "httpproxy/admin")
	testkit.Eventually(t, func() error { return answers(t, address, "web.example.com", http.StatusOK) })
	check(t, answers(t, address+"/admin", "web.example.com", http.StatusForbidden))
	check(t, answers(t, address, "other.example.com", http.StatusNotFound))

	s.kubectl(t, "delete", timeout, "-f", examples+"httpproxy.yaml")
	s.await(t, "^contour/default/front was deleted$")
}

func TestTheHTTPProxyPageShowsTheExampleThatIsRun(t *testing.T) {
	page, err := os.ReadFile("../../docs/httpproxy.md")
	check(t, err)
	example, err := os.ReadFile(examples + "httpproxy.yaml")
	check(t, err)
	shown := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(page, -1)
	check(t, expect("examples", len(shown), 1))
	check(t, expect("the example", string(shown[0][1]), string(example)))
}
