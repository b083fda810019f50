//go:build e2e

package e2e

import (
	"fmt"
	"net/http"

	"github.com/pennant/pennant/test/nodetest"
)

// requestOn sends one request through app pipe.
func (c cluster) requestOn(conn nodetest.Remote) {
	c.Helper()
	_, err := fmt.Fprint(conn.In, "GET / HTTP/1.1\r\nHost: shop\r\n\r\n")
	c.Must(err)
	response, err := http.ReadResponse(conn.Out, nil)
	c.Must(err)
	c.Must(response.Body.Close())
	if response.StatusCode != http.StatusOK {
		c.Errorf("on the held connection: %s", response.Status)
	}
}
