//go:build linux

package federation_test

import (
	"bytes"
	"compress/gzip"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/netip"
	"reflect"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testenv"
)

// restart adds the flags to those that pennant has.
func (c *cluster) restart(flags ...string) {
	c.Pennant.Stop(time.Minute)
	c.Pennant.Args = append(c.Pennant.Args, flags...)
	c.Pennant.Start()
}

// awaitCheckpoint waits until east has stored the way to west.
func (w *world) awaitCheckpoint() {
	w.Helper()
	testenv.Await(w, w.east.API, system, "pennant-peer-west", &corev1.ConfigMap{}, func(stored *corev1.ConfigMap) error {
		reader, err := gzip.NewReader(bytes.NewReader(stored.BinaryData["checkpoint.json.gz"]))
		w.must(err)
		text, err := io.ReadAll(reader)
		if !bytes.Contains(text, []byte(w.gateway.ip+":8443")) || !bytes.Contains(text, []byte(w.west.backends.IPs[0]+":")) {
			return fmt.Errorf("the checkpoint lacks the gateway or the backend: %s", text)
		}
		return err
	})
}

func testOutage(w *world) {
	restore := w.withoutLocalBackend()
	w.answeredBy("west")
	w.awaitCheckpoint()
	w.underLoad(func() {
		w.west.API.KillAPIServer()
		status := w.awaitCluster(w.east, "west", "Failed", "EndpointsUsable=True/EndpointsUsable")
		w.contains("the message", status.Message, "cannot reach the API server")
		w.answeredBy("west")
		restore()
		w.answeredBy("east")
		w.withoutLocalBackend()
		w.answeredBy("west")

		// From here on the peer accepts connections and never answers, which is what could hold up a start.
		silent, err := net.Listen("tcp", strings.TrimPrefix(w.west.API.Config.Host, "https://"))
		w.must(err)
		defer func() { _ = silent.Close() }()
		w.east.restart()
		// A new Envoy has nothing but what the new pennant tells it first.
		fresh := w.startProxy(w.east, "loadbalancer/shop/web", "shop", "web-envoy")
		edgetest.Becomes(w, "the new Envoy is ready", func() bool { _, err := fresh.Ask("/ready"); return err == nil }, true)
		same(w, "its first answer", fresh.edge("8080").Get(webURL).Outcome(), "west")
		restore()
		w.answeredBy("east")
		w.withoutLocalBackend()
		w.answeredBy("west")
	})

	w.east.restart("--peer-grace", "2s")
	w.awaitCluster(w.east, "west", "Failed", "EndpointsUsable=False/GracePeriodEnded")
	w.unanswered()
	w.west.API.RestartAPIServer(w)
	w.awaitCluster(w.east, "west", "Ready", "EndpointsUsable=True/EndpointsUsable")
	w.answeredBy("west")
}

// testRestart starts both pennants again, with leaves that last only seconds.
func testRestart(w *world) {
	w.withoutLocalBackend()
	w.answeredBy("west")
	w.awaitCheckpoint() // which is what a new pennant serves first
	before := w.awaitMesh(w.west, system, "main", "CertificatesReady", "CertificatesReady")
	ca, lost := w.west.API.AwaitSecret(w, system, "main-ca"), w.west.API.AwaitSecret(w, "lost", "solo-ca")

	w.underLoad(func() {
		w.west.Pennant.Stop(time.Minute)
		w.in(w.west, "lost").Delete(lost)
		// Its address shows when the new pennant has written status.
		w.in(w.west, "shop").Service("late", func(s *corev1.Service) { s.Labels = map[string]string{"pennant.dev/global": "true"} })
		w.both(func(c *cluster) {
			c.restart("--peer-grace", "15m", "--mesh-certificate-lifetime", leafLifetime.String())
		})
		w.together(cases{"rotation": testRotation, "lost CA": func(w *world) { testLostCA(w, lost) }})
	})

	after := testenv.Await(w, w.west.API, system, "main", &meshv1.Mesh{}, func(m *meshv1.Mesh) error {
		_, err := netip.ParseAddr(m.Status.VirtualAddresses["shop/late"])
		return err
	}).Status
	delete(after.VirtualAddresses, "shop/late")
	same(w, "the virtual addresses", after.VirtualAddresses, before.VirtualAddresses)
	same(w, "the root", after.Root, before.Root)
	same(w, "the CA is unchanged", reflect.DeepEqual(w.west.API.AwaitSecret(w, system, "main-ca").Data, ca.Data), true)
}

const leafLifetime = 10 * time.Second

// testRotation goes on until the first short leaves of both ends have expired.
func testRotation(w *world) {
	var first []*x509.Certificate
	for c, identity := range map[*cluster]string{w.east: balancerIdentity, w.west: gatewayIdentity} {
		edgetest.Becomes(w, identity+" has a short leaf", func() bool {
			return time.Until(w.certificate(w.leaf(c, system, identity).Data["tls.crt"]).NotAfter) <= leafLifetime
		}, true)
		first = append(first, w.certificate(w.leaf(c, system, identity).Data["tls.crt"]))
	}
	edgetest.Becomes(w, "the gateway presents a short leaf after those have expired", func() bool {
		conn, err := w.caller("shop", w.leaf(w.east, system, contourIdentity)).Dial(direct)
		w.must(err)
		defer func() { _ = conn.Close() }()
		left := time.Until(w.certificate([]byte(conn.Certificate)).NotAfter)
		return left > 0 && left <= leafLifetime && time.Now().After(first[0].NotAfter.Add(time.Second)) && time.Now().After(first[1].NotAfter.Add(time.Second))
	}, true)
	w.answeredBy("west")
}

// testLostCA follows a start without the CA's Secret.
func testLostCA(w *world, backup *corev1.Secret) {
	root := w.awaitMesh(w.west, "lost", "solo", "CertificatesReady", "CALost").Root
	same(w, "the root meanwhile", root.Certificate, string(backup.Data["tls.crt"]))
	w.absent("lost", "solo-ca", &corev1.Secret{})

	backup.ResourceVersion, backup.OwnerReferences = "", nil
	w.must(w.west.API.Client.Create(w.Context(), backup))
	same(w, "the root, once restored", w.awaitMesh(w.west, "lost", "solo", "CertificatesReady", "CertificatesReady").Root, root)

	// One that pennant has read is written back.
	w.in(w.west, "lost").Delete(backup)
	same(w, "the key is the same", bytes.Equal(w.west.API.AwaitSecret(w, "lost", "solo-ca").Data["tls.key"], backup.Data["tls.key"]), true)
}
