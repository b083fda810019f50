//go:build e2e

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
)

// remote is a command of ./app that runs in the client Pod.
type remote struct {
	in  io.Writer
	out *bufio.Reader
	// stop ends its input and waits for it. The end of the test does so too.
	stop func()
}

func (c cluster) startRemote(args ...string) remote {
	c.Helper()
	cmd := exec.CommandContext(c.ctx, "kubectl", append([]string{"--namespace", shop, "exec", "--stdin", "client", "--", "/app"}, args...)...)
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	c.must(err)
	out, err := cmd.StdoutPipe()
	c.must(err)
	c.must(cmd.Start())
	stop := sync.OnceFunc(func() {
		_ = in.Close()
		_ = cmd.Wait() // a command that died has failed whoever read from it
	})
	c.Cleanup(stop)
	return remote{in, bufio.NewReader(out), stop}
}

// load is a stream of POSTs, up to 100 a second.
type load struct {
	remote
	name      string
	keepAlive bool
}

// tally is what app load prints.
type tally struct {
	New, Reused, Failed int
	Errors              []string
}

// startLoad returns once a first request has been answered.
func (c cluster) startLoad(name, scheme, address string, keepAlive bool, flags ...string) load {
	c.Helper()
	url := scheme + "://" + net.JoinHostPort(address, map[string]string{"http": "80", "https": "443"}[scheme])
	args := append([]string{"load", "-url", url, fmt.Sprint("-keep-alive=", keepAlive)}, flags...)
	l := load{c.startRemote(args...), name, keepAlive}
	if first := c.tally(l); first.Failed > 0 {
		c.Errorf("%s: %+v", name, first)
	}
	return l
}

// tally counts the requests since it was last called.
func (c cluster) tally(l load) (t tally) {
	c.Helper()
	_, err := fmt.Fprintln(l.in)
	c.must(err)
	line, err := l.out.ReadBytes('\n')
	if err != nil {
		c.Fatalf("the load on %s has ended: %v", l.name, err)
	}
	c.must(json.Unmarshal(line, &t))
	return t
}

// checkLoads fails if a request has failed, or if a kind of connection carried none.
func (c cluster) checkLoads(loads []load) {
	c.Helper()
	var sum tally
	for _, l := range loads {
		t := c.tally(l)
		if t.Failed > 0 || t.New == 0 || l.keepAlive && t.Reused == 0 {
			c.Errorf("%s: %d requests failed, %d passed on new connections and %d on kept ones\n%s", l.name, t.Failed, t.New, t.Reused, strings.Join(t.Errors, "\n"))
		}
		sum.New, sum.Reused, sum.Failed = sum.New+t.New, sum.Reused+t.Reused, sum.Failed+t.Failed
	}
	c.Logf("%d requests failed; %d passed on new connections and %d on kept ones", sum.Failed, sum.New, sum.Reused)
}

// requestOn sends one request through app pipe.
func (c cluster) requestOn(conn remote) {
	c.Helper()
	_, err := fmt.Fprint(conn.in, "GET / HTTP/1.1\r\nHost: shop\r\n\r\n")
	c.must(err)
	response, err := http.ReadResponse(conn.out, nil)
	c.must(err)
	c.must(response.Body.Close())
	if response.StatusCode != http.StatusOK {
		c.Errorf("on the held connection: %s", response.Status)
	}
}
