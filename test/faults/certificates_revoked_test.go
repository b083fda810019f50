//go:build e2e

package faults_test

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	corev1 "k8s.io/api/core/v1"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

const bareConfigManifest = `
apiVersion: marin3r.3scale.net/v1alpha1
kind: EnvoyConfig
metadata: {name: %[1]s}
spec: {nodeID: %[1]s, resources: [%[2]s]}`

// createDoomed makes a fleet of each kind, and returns their Secrets once they are not the earlier ones.
func (w *world) createDoomed(port int, earlier []*corev1.Secret) (secrets []*corev1.Secret) {
	must(w.t, errors.Join(
		w.apply(memberManifest, "doomed", port, ""), w.apply(proxyManifest, "doomed-gw", "plain", httpListener, ""),
		w.apply(bareConfigManifest, "doomed", "{type: runtime, value: {name: runtime}}"), w.apply(contourManifest, "doomed", "")))
	for i, name := range [][2]string{{namespace, "doomed-envoy"}, {namespace, "doomed-gw-gwproxy"}, {namespace, "doomed-envoyconfig"}, {"doomed", "envoycert"}} {
		secrets = append(secrets, testenv.Await(w.t, w.APIServer, name[0], name[1], &corev1.Secret{}, func(secret *corev1.Secret) error {
			if earlier != nil && bytes.Equal(secret.Data["tls.crt"], earlier[i].Data["tls.crt"]) {
				return fmt.Errorf("%s still has the certificate of the deleted fleet", secret.Name)
			}
			return nil
		}))
	}
	return secrets
}

// subscribe returns a stream that has been sent its clusters.
func (w *world) subscribe(r *testenv.Replica, credentials *tls.Config) (*xdstest.Client, error) {
	conn, err := xdstest.Dial(r.XDS, credentials)
	must(w.t, err)
	ctx, cancel := context.WithTimeout(w.t.Context(), 2*time.Minute)
	w.t.Cleanup(func() { cancel(); _ = conn.Close() })
	stream, err := xdstest.Open(ctx, conn, xdstest.Options{Delta: true, Node: "visitor of " + r.XDS})
	if err == nil {
		_ = stream.Subscribe(snapshot.Cluster) // A failure has its reason in what is received.
		_, err = stream.Recv()
	}
	return stream, err
}

func (w *world) awaitSubscription(r *testenv.Replica, secret *corev1.Secret) (stream *xdstest.Client) {
	testkit.Eventually(w.t, func() (err error) {
		stream, err = w.subscribe(r, testenv.ClientTLS(w.t, secret, pki.ServerName))
		return err
	})
	return stream
}

func listensOn(port int) error {
	conn, err := net.Dial("tcp", testenv.Loopback(port))
	if err != nil {
		return err
	}
	return conn.Close()
}

func TestACertificateEndsWithItsFleetAndIsNotTheNextOnes(t *testing.T) {
	t.Parallel()
	const doomedFleet = "loadbalancer/default/doomed"
	w, _, follower := newFollowedWorld(t)
	firstPort, secondPort := testkit.FreePort(t), testkit.FreePort(t)
	must(t, w.apply(plainGroupManifest, "plain"))
	old, open := w.createDoomed(firstPort, nil), map[string]*xdstest.Client{}
	for _, secret := range old {
		for _, r := range w.replicas {
			open[secret.Name+" at "+r.XDS] = w.awaitSubscription(r, secret)
		}
	}
	dir := w.Bootstrap(t, doomedFleet, follower.XDS)
	envoy := testenv.EnvoyIn(t, dir)
	testkit.Eventually(t, func() error { return listensOn(firstPort) })

	w.underLoad(func() {
		w.Kubectl(t, "", "delete", "lb/doomed", "gwproxy/doomed-gw", "envoyconfig/doomed", "contour/doomed")
		for name, stream := range open {
			if response, err := stream.Recv(); status.Code(err) != codes.NotFound {
				t.Errorf("the open stream of %s got %v and %v, want NotFound", name, response, err)
			}
		}
		w.expectRefusals(old, codes.NotFound)
		// A new member may start its counter anew only once the old one's has gone.
		for group, member := range map[string]string{"edge": "doomed", "plain": "doomed-gw"} {
			testenv.Await(t, w.APIServer, namespace, group, &epicv1.LBServiceGroup{}, func(g *epicv1.LBServiceGroup) error {
				if _, kept := g.Status.ProxySnapshotVersions[member]; kept {
					return errors.New("the deleted member still has a counter")
				}
				return nil
			})
		}

		for _, secret := range w.createDoomed(secondPort, old) {
			for _, r := range w.replicas {
				w.awaitSubscription(r, secret)
			}
		}
		testkit.Eventually(t, func() error {
			if !strings.Contains(envoy.Log(), "has another UID") {
				return errors.New("the deleted fleet's Envoy has not been refused as a proxy of the new one")
			}
			return nil
		})
		w.expectRefusals(old, codes.PermissionDenied)
		if listensOn(secondPort) == nil {
			t.Error("the deleted fleet's Envoy has the new one's listener")
		}
		must(t, listensOn(firstPort))

		w.Bootstrap(t, doomedFleet, follower.XDS, "--out", dir)
		testkit.Eventually(t, func() error { return listensOn(secondPort) })
		w.converge()
	})
}

func (w *world) expectRefusals(secrets []*corev1.Secret, want codes.Code) {
	w.t.Helper()
	for _, secret := range secrets {
		for _, r := range w.replicas {
			if _, err := w.subscribe(r, testenv.ClientTLS(w.t, secret, pki.ServerName)); status.Code(err) != want {
				w.t.Errorf("%s at %s got %v, want %s", secret.Name, r.XDS, err, want)
			}
		}
	}
}
