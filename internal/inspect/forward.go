package inspect

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
	"k8s.io/streaming/pkg/httpstream"
)

// Both are the chart's.
const (
	podPort     = 18001
	podSelector = "app.kubernetes.io/name=pennant,app.kubernetes.io/component=control-plane"
)

// ErrForbidden says that the user's RBAC does not allow a port-forward to the replicas.
var ErrForbidden = errors.New("live data takes the rights to list pods and to create pods/portforward")

// pods are the replicas of a cluster.
type pods struct {
	config    *rest.Config
	api       *kubernetes.Clientset
	namespace string
}

// InPods returns the replicas that run in a namespace of a cluster.
func InPods(config *rest.Config, namespace string) (*Replicas, error) {
	api, err := kubernetes.NewForConfig(config)
	if err != nil {
		return nil, err
	}
	return &Replicas{find: pods{config, api, namespace}.find}, nil
}

func (p pods) find(ctx context.Context) (clients []*Client, _ error) {
	ctx, cancel := context.WithTimeout(ctx, greetingTimeout)
	defer cancel()
	running, err := p.api.CoreV1().Pods(p.namespace).List(ctx, metav1.ListOptions{LabelSelector: podSelector, FieldSelector: "status.phase=Running"})
	switch {
	case apierrors.IsForbidden(err):
		return nil, p.forbidden("list pods")
	case err != nil:
		return nil, err
	case len(running.Items) == 0:
		return nil, fmt.Errorf("no Pod of Pennant runs in namespace %s; --pennant-namespace names another", p.namespace)
	}
	for _, pod := range running.Items {
		clients = append(clients, newClient("Pod "+pod.Name, func(ctx context.Context) (net.Conn, error) { return p.dial(ctx, pod.Name) }))
	}
	return clients, nil
}

func (p pods) dial(ctx context.Context, name string) (net.Conn, error) {
	conn, err := forward(p.config, p.api.CoreV1().RESTClient().Post().Namespace(p.namespace).Resource("pods").Name(name).SubResource("portforward").URL())
	if err == nil {
		return conn, nil
	}
	// An upgrade that fails gives only text, so ask whether the rights were the cause.
	review, reviewErr := p.api.AuthorizationV1().SelfSubjectAccessReviews().Create(ctx, &authorizationv1.SelfSubjectAccessReview{
		Spec: authorizationv1.SelfSubjectAccessReviewSpec{ResourceAttributes: &authorizationv1.ResourceAttributes{
			Namespace: p.namespace, Verb: "create", Resource: "pods", Subresource: "portforward", Name: name,
		}},
	}, metav1.CreateOptions{})
	if reviewErr == nil && !review.Status.Allowed {
		return nil, p.forbidden("create pods/portforward")
	}
	return nil, err
}

func (p pods) forbidden(right string) error {
	return fmt.Errorf("%w in namespace %s, and you may not %s there", ErrForbidden, p.namespace, right)
}

// forward opens no local port, through which others on this machine could use the user's rights.
func forward(config *rest.Config, target *url.URL) (net.Conn, error) {
	overWebSocket, err := portforward.NewSPDYOverWebsocketDialerForStreaming(target, config)
	if err != nil {
		return nil, err
	}
	// Some proxies pass only WebSockets, and some API servers and roles allow only SPDY.
	session, _, err := overWebSocket.Dial(portforward.PortForwardProtocolV1Name)
	if err != nil {
		if session, err = dialSPDY(config, target); err != nil {
			return nil, err
		}
	}
	t := &tunnel{session: session, ended: make(chan struct{})}
	complaints, err := t.open(corev1.StreamTypeError)
	if err == nil {
		_ = complaints.Close() // only our side, on which there is nothing to say
		t.data, err = t.open(corev1.StreamTypeData)
	}
	if err != nil {
		_ = session.Close()
		return nil, err
	}
	go t.hear(complaints)
	return t, nil
}

func dialSPDY(config *rest.Config, target *url.URL) (httpstream.Connection, error) {
	transport, upgrader, err := spdy.RoundTripperFor(config)
	if err != nil {
		return nil, err
	}
	dialer := spdy.NewDialerForStreaming(upgrader, &http.Client{Transport: transport}, http.MethodPost, target)
	session, _, err := dialer.Dial(portforward.PortForwardProtocolV1Name)
	return session, err
}

// tunnel is one forwarded connection, with a session of its own.
type tunnel struct {
	session   httpstream.Connection
	data      httpstream.Stream
	ended     chan struct{} // closed once complaint is set
	complaint string
}

func (t *tunnel) open(streamType string) (httpstream.Stream, error) {
	headers := http.Header{}
	headers.Set(corev1.StreamType, streamType)
	headers.Set(corev1.PortHeader, strconv.Itoa(podPort))
	headers.Set(corev1.PortForwardRequestIDHeader, "0")
	return t.session.CreateStream(headers)
}

// hear takes the node's word on why it could not forward.
func (t *tunnel) hear(complaints io.Reader) {
	text, _ := io.ReadAll(io.LimitReader(complaints, maxErrorText))
	t.complaint = Printable(string(text))
	close(t.ended)
	if len(text) > 0 {
		_ = t.Close()
	}
}

func (t *tunnel) Read(p []byte) (int, error) {
	n, err := t.data.Read(p)
	if err == nil {
		return n, nil
	}
	select {
	case <-t.ended:
		if t.complaint != "" {
			err = fmt.Errorf("is the replica's --inspect-address 127.0.0.1:%d? %s", podPort, t.complaint)
		}
	case <-time.After(time.Second):
	}
	return n, err
}

func (t *tunnel) Write(p []byte) (int, error) { return t.data.Write(p) }
func (t *tunnel) Close() error                { return t.session.Close() }

// An HTTP client needs no addresses, and ends a late call by closing.
func (*tunnel) LocalAddr() net.Addr              { return &net.TCPAddr{} }
func (*tunnel) RemoteAddr() net.Addr             { return &net.TCPAddr{Port: podPort} }
func (*tunnel) SetDeadline(time.Time) error      { return errors.ErrUnsupported }
func (*tunnel) SetReadDeadline(time.Time) error  { return errors.ErrUnsupported }
func (*tunnel) SetWriteDeadline(time.Time) error { return errors.ErrUnsupported }
