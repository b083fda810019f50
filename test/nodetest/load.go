package nodetest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
)

// Remote is a command that runs in a Pod.
type Remote struct {
	In  io.Writer
	Out *bufio.Reader
	// Stop ends its input and waits for it. The end of the test does so too.
	Stop func()
}

// StartRemote runs a command in the first container of a Pod.
func (c Cluster) StartRemote(namespace, pod string, command ...string) Remote {
	c.Helper()
	cmd := exec.CommandContext(c.Ctx, "kubectl", append([]string{"--namespace", namespace, "exec", "--quiet", "--stdin", pod, "--"}, command...)...)
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	c.Must(err)
	out, err := cmd.StdoutPipe()
	c.Must(err)
	c.Must(cmd.Start())
	stop := sync.OnceFunc(func() {
		_ = in.Close()
		_ = cmd.Wait() // a command that died has failed whoever read from it
	})
	c.Cleanup(stop)
	return Remote{in, bufio.NewReader(out), stop}
}

// Load is a stream of POSTs, up to 100 a second.
type Load struct {
	Remote
	name      string
	keepAlive bool
}

// tally is what app load prints.
type tally struct {
	New, Reused, Failed int
	Errors              []string
}

// StartLoad runs test/e2e/app in the Pod named client, and returns once a first request has been answered.
func (c Cluster) StartLoad(namespace, name, scheme, address string, keepAlive bool, flags ...string) Load {
	c.Helper()
	url := scheme + "://" + net.JoinHostPort(address, map[string]string{"http": "80", "https": "443"}[scheme])
	args := append([]string{"/app", "load", "-url", url, fmt.Sprint("-keep-alive=", keepAlive)}, flags...)
	l := Load{c.StartRemote(namespace, "client", args...), name, keepAlive}
	if first := c.tally(l); first.Failed > 0 {
		c.Errorf("%s: %+v", name, first)
	}
	return l
}

// tally counts the requests since it was last called.
func (c Cluster) tally(l Load) (t tally) {
	c.Helper()
	_, err := fmt.Fprintln(l.In)
	c.Must(err)
	line, err := l.Out.ReadBytes('\n')
	if err != nil {
		c.Fatalf("the load on %s has ended: %v", l.name, err)
	}
	c.Must(json.Unmarshal(line, &t))
	return t
}

// CheckLoads fails if a request has failed, or if a kind of connection carried none.
func (c Cluster) CheckLoads(loads []Load) {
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
