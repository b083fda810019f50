package integration_test

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/test/testkit"
)

const (
	flips = 200
	// A slow request lingers twice, so several flips pass while it is under way.
	linger = 150 * time.Millisecond
	// removalGrace outlasts a slow request many times over, for a busy machine.
	removalGrace = "5s"
	uploadPart   = "part"
)

// TestNoRequestFails takes both variants through each change side by side, so
// that they share the grace periods and the restarts.
func TestNoRequestFails(t *testing.T) {
	t.Parallel() // The other parallel test has an API server of its own.
	s, authority := newSite(t, "--removal-grace", removalGrace), xdstest.NewAuthority(t)
	s.apply(sharedGroup)
	s.storeCertificate(authority, "web-tls", "first")
	var (
		all     subjects
		callers []caller
	)
	for name, flags := range variants {
		subject := newSubject(s, authority, name, flags)
		all, callers = append(all, subject), append(callers, subject.callers()...)
	}

	whileCalling(t, callers, func() {
		for i := range flips {
			if i%50 == 0 {
				t.Log("flips so far:", i)
			}
			all.change(func(l *layout) { l.flips++ })
		}

		t.Log("another cluster is removed")
		all.change(func(l *layout) { l.others = []string{"socket"} })
		all.awaitClusters()
		for _, subject := range all {
			if got := subject.Stat("cluster_manager.cluster_removed"); got != flips+1 {
				t.Errorf("%s: Envoy removed %d clusters, want %d", subject.name, got, flips+1)
			}
		}

		t.Log("it is restored")
		all.change(func(l *layout) { l.others = []string{"socket", "spare"} })
		for _, subject := range all {
			subject.awaitRoute("/spare", "spare")
		}

		t.Log("the connect timeout changes")
		all.change(func(l *layout) { l.connectTimeout = "21s" })
		all.awaitClusters()

		t.Log("the certificate is rotated")
		s.storeCertificate(authority, "web-tls", "rotated")
		for _, subject := range all {
			awaitCertificate(t, subject.ports[0], authority, "rotated")
		}

		t.Log("Pennant is stopped and started")
		all.awaitReconnectAfter(func() {
			s.Stop(patience)
			s.Start()
		})

		t.Log("Pennant is killed and started, and a flip races the proxies' return")
		s.Kill()
		s.Start()
		all.change(func(l *layout) { l.flips++ })
		all.awaitClusters()
	})

	// Envoy drains a replaced listener for longer than this test runs, so no request would show one.
	for _, subject := range all {
		for name, want := range map[string]int{"added": 1, "modified": 0, "removed": 0} {
			if got := subject.Stat("listener_manager.listener_" + name); got != want {
				t.Errorf("%s: Envoy %s %d listeners, want %d", subject.name, name, got, want)
			}
		}
	}
}

// subject is a member that terminates TLS, and its one Envoy.
type subject struct {
	layout
	*envoy
	site      *site
	name, url string
	authority *xdstest.Authority
	probe     *http.Client
}

func newSubject(s *site, authority *xdstest.Authority, name string, flags []string) *subject {
	t, port := s.t, testkit.FreePort(s.t)
	u := &subject{layout: plainLayout(port), site: s, name: name, url: "https://" + loopback(port), authority: authority}
	u.others, u.listener, u.secret = []string{"socket", "spare"}, routedListenerEntry+tlsSuffix, "web-tls"
	echo := websocket.Handler(func(conn *websocket.Conn) { _, _ = io.Copy(conn, conn) })
	s.addMember(name, u.layout, demandingBackend(t, "a"), demandingBackend(t, "b"), httpBackend(t, "spare"), backendOf(t, "socket", echo))
	u.envoy = s.envoy(name, flags...)
	u.probe = u.client(true)
	testkit.Eventually(t, func() error {
		_, err := u.post(u.probe, "/", nil)
		return err
	})
	return u
}

// demandingBackend answers /upload only if Envoy buffered the body, and /retry only at the third attempt.
func demandingBackend(t *testing.T, name string) backend {
	return backendOf(t, name, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/upload" && r.ContentLength != int64(3*len(uploadPart)):
			http.Error(w, "the client sends no length, and the buffer filter has added none", http.StatusLengthRequired)
		case r.URL.Path == "/retry" && r.Header.Get("x-envoy-attempt-count") != "3":
			time.Sleep(linger)
			http.Error(w, "try again", http.StatusServiceUnavailable)
		default:
			_, _ = io.WriteString(w, name)
		}
	}))
}

func slowUpload() io.Reader {
	body, w := io.Pipe()
	go func() {
		for _, pause := range []time.Duration{0, linger, linger} {
			time.Sleep(pause)
			_, _ = io.WriteString(w, uploadPart)
		}
		_ = w.Close()
	}()
	return body
}

func (u *subject) client(keepAlive bool) *http.Client {
	c := &http.Client{Timeout: patience, Transport: &http.Transport{TLSClientConfig: trusting(u.authority), DisableKeepAlives: !keepAlive}}
	u.t.Cleanup(c.CloseIdleConnections)
	return c
}

// post returns the cluster that a request was routed to, whose backend must be the one that answered.
func (u *subject) post(c *http.Client, path string, upload io.Reader) (cluster string, err error) {
	answer, cluster, err := send(c, http.MethodPost, u.url+path, upload)
	if upstream, _, _ := strings.Cut(cluster, "-"); err == nil && answer != upstream {
		err = fmt.Errorf("%q answered for the cluster %q", answer, cluster)
	}
	return cluster, err
}

func (u *subject) callers() []caller {
	posting := func(name string, pace time.Duration, c *http.Client, path string) caller {
		return caller{u.name + ", " + name, pace, func() (err error) {
			var upload io.Reader
			if path == "/upload" {
				upload = slowUpload()
			}
			_, err = u.post(c, path, upload)
			return err
		}}
	}
	// Slow requests come from two callers at different paces, so that one is nearly always under way.
	return []caller{
		posting("plain", 10*time.Millisecond, u.client(true), "/"),
		posting("plain on new connections", 200*time.Millisecond, u.client(false), "/"),
		posting("buffered", linger, u.client(true), "/upload"),
		posting("buffered", 3*linger, u.client(true), "/upload"),
		posting("retried", linger, u.client(true), "/retry"),
		posting("retried", 3*linger, u.client(true), "/retry"),
		posting("the other cluster", 100*time.Millisecond, u.client(true), "/spare"),
		u.webSocket(),
	}
}

// webSocket sends every message on one connection, and expects it back.
func (u *subject) webSocket() caller {
	config, err := websocket.NewConfig("wss://"+loopback(u.ports[0])+"/socket", u.url)
	if err != nil {
		u.t.Fatal(err)
	}
	config.TlsConfig = trusting(u.authority)
	conn, err := config.DialContext(u.t.Context())
	if err != nil {
		u.t.Fatal(err)
	}
	u.t.Cleanup(func() { _ = conn.Close() })
	sent := 0
	return caller{u.name + ", WebSocket", 100 * time.Millisecond, func() error {
		sent++
		want := fmt.Sprintln("message", sent)
		if got, err := exchange(conn, want, patience); got != want {
			return fmt.Errorf("got %q, want %q: %w", got, want, err)
		}
		return nil
	}}
}

// awaitRoute waits until a path leads to a cluster. No request may fail on the way.
func (u *subject) awaitRoute(path, want string) {
	u.t.Helper()
	testkit.Eventually(u.t, func() error {
		got, err := u.post(u.probe, path, nil)
		if err != nil {
			u.t.Fatalf("%s: on the way to %s, %s failed: %v", u.name, want, path, err)
		}
		if got != want {
			return fmt.Errorf("%s: %s leads to %s, want %s", u.name, path, got, want)
		}
		return nil
	})
}

type subjects []*subject

// change edits each member, and waits until / leads to its cluster.
func (all subjects) change(edit func(*layout)) {
	for _, u := range all {
		edit(&u.layout)
		u.site.patch(u.name, u.spec())
	}
	for _, u := range all {
		u.awaitRoute("/", u.cluster())
	}
}

// awaitClusters waits until each Envoy runs its layout's clusters, with their timeout, and no other.
func (all subjects) awaitClusters() {
	for _, u := range all {
		want := append([]string{u.cluster()}, u.others...)
		testkit.Eventually(u.t, func() error {
			clusters := u.running().Clusters
			if got := names(clusters); !slices.Equal(got, want) {
				return fmt.Errorf("%s: the clusters are %v, want %v", u.name, got, want)
			}
			for _, cluster := range clusters {
				if !strings.Contains(cluster, fmt.Sprintf(`"connect_timeout": %q`, u.connectTimeout)) {
					return fmt.Errorf("%s: want a connect timeout of %s in %s", u.name, u.connectTimeout, cluster)
				}
			}
			return nil
		})
	}
}

// awaitReconnectAfter waits for the listeners that a new stream gets in either variant.
func (all subjects) awaitReconnectAfter(outage func()) {
	const updates = "listener_manager.lds.update_success"
	before := map[*subject]int{}
	for _, u := range all {
		before[u] = u.Stat(updates)
	}
	outage()
	for _, u := range all {
		u.AwaitStat(updates, before[u]+1)
	}
}
