package testenv

import (
	"context"
	"net"
	"strconv"
	"testing"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/wrapperspb"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/pennant/pennant/test/testkit"
)

// KillAPIServer ends kube-apiserver and leaves etcd running.
func (s *APIServer) KillAPIServer() { s.cluster.KillAPIServer() }

// RestartAPIServer follows KillAPIServer, and returns once it is ready on the same port.
func (s *APIServer) RestartAPIServer(t testing.TB) {
	t.Helper()
	testkit.Must(t, s.cluster.RestartAPIServer(t.Context()))
}

// Compact makes etcd forget every revision so far.
func (s *APIServer) Compact(t testing.TB) {
	t.Helper()
	marker := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "compacted-"}}
	testkit.Must(t, s.Client.Create(t.Context(), marker))
	revision, err := strconv.ParseInt(marker.ResourceVersion, 10, 64)
	testkit.Must(t, err)
	etcd, err := grpc.NewClient("passthrough:///etcd", grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithContextDialer(func(ctx context.Context, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", s.cluster.EtcdSocket())
		}))
	testkit.Must(t, err)
	defer func() { _ = etcd.Close() }()
	// The revision is the request's first field, so this spares the module etcd's client.
	testkit.Must(t, etcd.Invoke(t.Context(), "/etcdserverpb.KV/Compact", wrapperspb.Int64(revision), &emptypb.Empty{}))
}
