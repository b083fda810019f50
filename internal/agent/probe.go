package agent

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"strings"
)

// ProbePath and then an index is where the kubelet has the agent make a [Probe].
const ProbePath = "/app-health/"

// Probe is a check of the application. The kubelet has no certificate, and a connection that
// Envoy takes would prove nothing, so the agent makes it from inside the Pod and tells only the verdict.
type Probe struct {
	// Scheme is http, https, grpc or tcp.
	Scheme string `json:"scheme"`
	Port   uint16 `json:"port"`
	// Path is, for gRPC, the name of the service.
	Path    string      `json:"path,omitempty"`
	Headers http.Header `json:"headers,omitempty"`
}

// serve probes the address that the kubelet has dialled, for as long as that waits.
func (p Probe) serve(w http.ResponseWriter, r *http.Request) {
	pod := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr).AddrPort().Addr().Unmap()
	if err := p.check(r.Context(), netip.AddrPortFrom(pod, p.Port), r.UserAgent()); err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	}
}

func (p Probe) check(ctx context.Context, at netip.AddrPort, userAgent string) error {
	source := LocalSource4
	if at.Addr().Is6() {
		source = LocalSource6
	}
	dialer := &net.Dialer{LocalAddr: net.TCPAddrFromAddrPort(netip.AddrPortFrom(source, 0))}
	// As the kubelet does, it takes any certificate.
	transport := &http.Transport{DialContext: dialer.DialContext, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableCompression: true}
	defer transport.CloseIdleConnections()
	switch p.Scheme {
	case "tcp":
		conn, err := dialer.DialContext(ctx, "tcp", at.String())
		if err != nil {
			return err
		}
		return conn.Close()
	case "grpc":
		return p.checkGRPC(ctx, transport, at)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, p.Scheme+"://"+at.String()+"/"+strings.TrimPrefix(p.Path, "/"), http.NoBody)
	if err != nil {
		return err
	}
	request.Header = http.Header{"User-Agent": {userAgent}, "Accept": {"*/*"}}
	maps.Copy(request.Header, p.Headers)
	request.Host = p.Headers.Get("Host")
	response, err := (&http.Client{Transport: transport, CheckRedirect: withinHost}).Do(request)
	if err != nil {
		return err
	}
	if response.StatusCode >= http.StatusBadRequest {
		err = fmt.Errorf("the application answered %d", response.StatusCode)
	}
	return errors.Join(err, response.Body.Close())
}

// withinHost follows the redirects that the kubelet would. It takes any other for a success.
func withinHost(next *http.Request, earlier []*http.Request) error {
	if next.URL.Hostname() != earlier[0].URL.Hostname() {
		return http.ErrUseLastResponse
	}
	if len(earlier) >= 10 {
		return errors.New("too many redirects")
	}
	return nil
}

// checkGRPC spells out the two messages of grpc.health.v1, since the library would treble the program's size.
func (p Probe) checkGRPC(ctx context.Context, transport *http.Transport, at netip.AddrPort) error {
	transport.Protocols = new(http.Protocols)
	transport.Protocols.SetUnencryptedHTTP2(true)
	framed := func(message ...byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(message))), message...)
	}
	const serviceField, statusField, serving = 1<<3 | 2, 1 << 3, 1
	question := framed(append(binary.AppendUvarint([]byte{serviceField}, uint64(len(p.Path))), p.Path...)...)
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://"+at.String()+"/grpc.health.v1.Health/Check", bytes.NewReader(question))
	if err != nil {
		return err
	}
	request.Header = http.Header{"Content-Type": {"application/grpc"}, "Te": {"trailers"}}
	body, err := answer(&http.Client{Transport: transport}, request)
	if err != nil || !bytes.Equal(body, framed(statusField, serving)) {
		return errors.New("the application did not answer SERVING") // the error may quote it, and anyone can ask
	}
	return nil
}
