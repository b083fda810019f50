package inspect_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/test/testenv"
)

// runPods makes Pods from the chart's template, on a node whose kubelet forwards each to
// an address. The API server in between is real, and so is its RBAC; test/e2e has a real kubelet.
func runPods(t *testing.T, api *testenv.APIServer, addresses map[string]string) {
	var deployment appsv1.Deployment
	must(t, api.Client.Get(t.Context(), client.ObjectKey{Namespace: system, Name: "pennant"}, &deployment))
	template := deployment.Spec.Template

	mux := http.NewServeMux()
	mux.HandleFunc("/portForward/"+system+"/{pod}", func(w http.ResponseWriter, r *http.Request) {
		forward(w, r, template.Spec.Containers[0].Args, addresses[r.PathValue("pod")])
	})
	kubelet := httptest.NewTLSServer(mux)
	t.Cleanup(kubelet.Close)
	bound := kubelet.Listener.Addr().(*net.TCPAddr)
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: "node"}}
	must(t, api.Client.Create(t.Context(), node))
	node.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: bound.IP.String()}}
	node.Status.DaemonEndpoints.KubeletEndpoint.Port = int32(bound.Port)
	must(t, api.Client.Status().Update(t.Context(), node))

	for name := range addresses {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: system, Name: name, Labels: template.Labels}, Spec: *template.Spec.DeepCopy()}
		pod.Spec.NodeName = node.Name
		must(t, api.Client.Create(t.Context(), pod))
		pod.Status.Phase = corev1.PodRunning
		must(t, api.Client.Status().Update(t.Context(), pod))
	}
}

// forward serves one connection, at the port on which a container with these arguments would listen.
func forward(w http.ResponseWriter, r *http.Request, args []string, address string) {
	if _, err := httpstream.Handshake(r, w, []string{"portforward.k8s.io"}); err != nil {
		return
	}
	type opening struct {
		httpstream.Stream
		accepted <-chan struct{}
	}
	openings := make(chan opening, 2)
	session := spdy.NewResponseUpgrader().UpgradeResponse(w, r, func(s httpstream.Stream, accepted <-chan struct{}) error {
		openings <- opening{s, accepted}
		return nil
	})
	if session == nil {
		return
	}
	defer func() { _ = session.Close() }()
	streams := map[string]httpstream.Stream{}
	for len(streams) < 2 {
		select {
		case o := <-openings:
			<-o.accepted
			streams[o.Headers().Get(corev1.StreamType)] = o.Stream
		case <-session.CloseChan():
			return
		}
	}
	data, complaints := streams[corev1.StreamTypeData], streams[corev1.StreamTypeError]
	if err := pipe(data, args, address); err != nil {
		_, _ = fmt.Fprint(complaints, err)
	}
	_, _ = data.Close(), complaints.Close()
	<-session.CloseChan()
}

func pipe(data httpstream.Stream, args []string, address string) error {
	if port := data.Headers().Get(corev1.PortHeader); !slices.Contains(args, "--inspect-address=127.0.0.1:"+port) {
		return fmt.Errorf("nothing listens on port %s", port)
	}
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return err
	}
	go func() { _, _ = io.Copy(conn, data); _ = conn.Close() }()
	_, _ = io.Copy(data, conn)
	return nil
}
