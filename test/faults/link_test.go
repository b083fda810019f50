//go:build e2e

package faults_test

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

// link is the way from one replica to the API server.
type link struct {
	t          *testing.T
	address    string
	kubeconfig string
	api        http.Handler
	server     *httptest.Server
	meddler    atomic.Pointer[meddler]
	stalled    atomic.Pointer[stall]
	muted      atomic.Pointer[chan struct{}]
	hangingUp  atomic.Bool
	// expired counts the watches that were told that their history is gone.
	expired atomic.Int32
}

// meddler handles a call in the link's stead. It may delay, alter or answer it, or pass it to api.
type meddler func(w http.ResponseWriter, r *http.Request, api http.Handler)

var quiet = log.New(io.Discard, "", 0)

// newLink passes on the credentials of a kubeconfig, and adds none.
func newLink(t *testing.T, api *testenv.APIServer, kubeconfig string) *link {
	target, err := url.Parse(api.Config.Host)
	must(t, err)
	transport, err := rest.TransportFor(rest.AnonymousClientConfig(api.Config))
	must(t, err)
	l := &link{t: t, address: testenv.Loopback(testkit.FreePort(t)), kubeconfig: filepath.Join(t.TempDir(), "kubeconfig")}
	l.api = &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(target) }, Transport: transport, FlushInterval: -1, ErrorLog: quiet,
	}
	l.restore()
	t.Cleanup(l.cut)

	config, err := clientcmd.LoadFromFile(kubeconfig)
	must(t, err)
	for _, cluster := range config.Clusters {
		cluster.Server, cluster.CertificateAuthorityData = "https://"+l.address, asPEM(l.server.Certificate())
	}
	must(t, clientcmd.WriteToFile(*config, l.kubeconfig))
	return l
}

func asPEM(certificate *x509.Certificate) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Raw})
}

func (l *link) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w = stallable{w, l, r}
	defer func() {
		if unmuted := l.muting(r); unmuted != nil {
			_ = recover() // by which the proxy would pass on the API server's death
			<-unmuted
		}
	}()
	if m := l.meddler.Load(); m != nil && *m != nil {
		(*m)(w, r, l.api)
	} else {
		l.api.ServeHTTP(w, r)
	}
}

// meddle gives each later call to m. With nil, they pass untouched again.
func (l *link) meddle(m meddler) { l.meddler.Store(&m) }

// cut ends every call, and refuses connections until restore.
func (l *link) cut() { _ = l.server.Config.Close() }

// hangUp is cut as it looks behind a TCP balancer, which accepts each connection and closes it.
func (l *link) hangUp() (restore func()) {
	l.hangingUp.Store(true)
	l.server.CloseClientConnections()
	return func() { l.hangingUp.Store(false) }
}

func (l *link) admit(conn net.Conn, state http.ConnState) {
	if state == http.StateNew && l.hangingUp.Load() {
		_ = conn.Close()
	}
}

// mute keeps watches open and drops their events. Those whose API server has died end cleanly at unmute.
func (l *link) mute() (unmute func()) {
	unmuted := make(chan struct{})
	l.muted.Store(&unmuted)
	return func() {
		l.muted.Store(nil)
		close(unmuted)
	}
}

// muting returns nil for a call that is not muted.
func (l *link) muting(r *http.Request) <-chan struct{} {
	if unmuted := l.muted.Load(); unmuted != nil && r.URL.Query().Has("watch") {
		return *unmuted
	}
	return nil
}

func (l *link) restore() {
	listener, err := net.Listen("tcp", l.address)
	must(l.t, err)
	l.server = &httptest.Server{Listener: listener, EnableHTTP2: true, TLS: &tls.Config{}, Config: &http.Server{Handler: l, ConnState: l.admit, ErrorLog: quiet}}
	l.server.StartTLS()
}

// stall holds back the answers to lists and watches of some resources across all
// namespaces, those of open watches too, until release.
func (l *link) stall(resources ...string) (release func()) {
	s := &stall{resources, make(chan struct{})}
	l.stalled.Store(s)
	return func() { close(s.released) }
}

type stall struct {
	resources []string
	released  chan struct{}
}

// stallable is the answer to one call.
type stallable struct {
	http.ResponseWriter
	link *link
	call *http.Request
}

func (a stallable) Write(p []byte) (int, error) {
	resource, namespaced := path.Base(a.call.URL.Path), strings.Contains(a.call.URL.Path, "/namespaces/")
	switch s := a.link.stalled.Load(); {
	case a.link.muting(a.call) != nil:
		return len(p), nil
	case bytes.Contains(p, []byte("too old resource version")):
		a.link.expired.Add(1)
	case s != nil && !namespaced && slices.Contains(s.resources, resource):
		select {
		case <-s.released:
		case <-a.call.Context().Done():
		}
	}
	return a.ResponseWriter.Write(p)
}

// Unwrap lets the proxy flush each event of a watch.
func (a stallable) Unwrap() http.ResponseWriter { return a.ResponseWriter }
