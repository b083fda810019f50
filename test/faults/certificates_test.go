//go:build e2e

package faults_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	marin3r "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/process"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

const (
	caLifetime, leafLifetime = 26 * time.Second, 20 * time.Second
	lifetimesToOutlast       = 3
)

// renewer is a pennant bootstrap --watch, and the Envoy beside it.
type renewer struct {
	*process.Process
	w                   *world
	fleet, address, dir string
	flags               []string
	envoy               *testenv.FleetProxy
}

func (w *world) startRenewedEnvoy(fleet string, at *testenv.Replica, flags ...string) *renewer {
	r := &renewer{w: w, fleet: fleet, address: at.XDS, dir: w.t.TempDir(), flags: flags}
	r.start()
	testkit.Eventually(w.t, func() error {
		_, err := os.Stat(filepath.Join(r.dir, "envoy.yaml"))
		return err
	})
	r.envoy = w.startEnvoyIn(fleet, r.dir)
	return r
}

func (r *renewer) start() {
	t := r.w.t
	child, err := process.Start(process.Command{Path: testenv.Pennant(t), Log: filepath.Join(t.TempDir(), "log"), Args: append([]string{
		"bootstrap", r.fleet, "--kubeconfig", r.w.Kubeconfig, "--xds-address", r.address, "--out", r.dir, "--watch",
	}, r.flags...)})
	must(t, err)
	t.Cleanup(child.Kill)
	r.Process = child
}

func (r *renewer) certificate(file string) *x509.Certificate {
	text, err := os.ReadFile(filepath.Join(r.dir, file))
	must(r.w.t, err)
	return parseCertificate(r.w.t, text)
}

func parseCertificate(t *testing.T, text []byte) *x509.Certificate {
	block, _ := pem.Decode(text)
	if block == nil {
		t.Fatalf("%q is no certificate", text)
	}
	certificate, err := x509.ParseCertificate(block.Bytes)
	must(t, err)
	return certificate
}

// outlive returns once certificates have expired, which no signal tells.
func outlive(certificates ...*x509.Certificate) {
	for _, certificate := range certificates {
		time.Sleep(time.Until(certificate.NotAfter.Add(time.Second)))
	}
}

func (w *world) certificateOf(r *testenv.Replica) *x509.Certificate {
	conn, err := tls.Dial("tcp", r.XDS, testenv.ClientTLS(w.t, w.AwaitSecret(w.t, namespace, "web-envoy"), pki.ServerName))
	must(w.t, err)
	defer func() { _ = conn.Close() }()
	return conn.ConnectionState().PeerCertificates[0]
}

func TestCertificatesExpireAndRenew(t *testing.T) {
	t.Parallel()
	w := newIdleWorld(t, "--ca-lifetime", caLifetime.String(), "--certificate-lifetime", leafLifetime.String())
	leader, follower := w.startReplicas()
	// The member's status converges only while the follower's reports arrive.
	member, config := w.startRenewedEnvoy(memberFleet, follower), w.startRenewedEnvoy(configFleet, leader, "--sotw")
	w.converge()
	w.underLoad(func() {
		w.outlastLifetimes(member, config)
		w.expireOneEnvoy(config)
		w.expireEverything()
	})
}

func (w *world) outlastLifetimes(member, config *renewer) {
	pace := time.NewTicker(leafLifetime / 4)
	defer pace.Stop()
	for end := time.Now().Add(lifetimesToOutlast * caLifetime); time.Now().Before(end); <-pace.C {
		w.edit(w.edition + 1)
		w.converge()
		for whose, c := range map[string]*x509.Certificate{
			"the leader's": w.certificateOf(w.replicas[0]), "the follower's": w.certificateOf(w.replicas[1]),
			"the member's": member.certificate("tls.crt"), "the EnvoyConfig's": config.certificate("tls.crt"), "the CA's": member.certificate("ca.crt"),
		} {
			lifetime := leafLifetime
			if c.IsCA {
				lifetime = caLifetime
			}
			if left := time.Until(c.NotAfter); left <= 0 || left > lifetime {
				w.t.Errorf("%s certificate has %v left of %v", whose, left, lifetime)
			}
		}
	}
	for _, r := range []*renewer{member, config} {
		if handshakes := r.envoy.Stat("cluster.pennant_xds.ssl.handshake"); handshakes <= lifetimesToOutlast {
			w.t.Errorf("the Envoy of %s made %d handshakes, so a stream has outlived its certificate", r.fleet, handshakes)
		}
	}
}

// expireOneEnvoy lets both of its certificates run out. It serves what it has, and catches up with new ones.
func (w *world) expireOneEnvoy(config *renewer) {
	config.Stop(time.Minute)
	outlive(config.certificate("tls.crt"), config.certificate("ca.crt"))
	stale := w.variant(w.edition).backend.Name
	w.edit(w.edition + 1)
	w.web.Await(w.t, map[string]string{memberURL: w.variant(w.edition).backend.Name})
	testenv.Await(w.t, w.APIServer, namespace, "gateway", &marin3r.EnvoyConfig{}, func(ec *marin3r.EnvoyConfig) error {
		if ec.Status.ObservedGeneration != ec.Generation || ec.Status.ConnectedProxies > 0 {
			return fmt.Errorf("with its only certificate expired, the EnvoyConfig has %+v", ec.Status)
		}
		return nil
	})
	must(w.t, w.web.Check(map[string]string{configURL: stale}))
	config.start()
	w.converge()
}

// expireEverything keeps the replicas away until the CA itself has run out.
func (w *world) expireEverything() {
	for _, r := range w.replicas {
		r.Kill()
	}
	outlive(parseCertificate(w.t, w.AwaitSecret(w.t, "pennant-system", pki.SecretName).Data["tls.crt"]))
	w.edit(0)
	for _, r := range w.replicas {
		r.Start()
	}
	w.converge()
}
