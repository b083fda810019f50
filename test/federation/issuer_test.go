//go:build linux

package federation_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	cmmeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/test/edgetest"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/test/webtest"
)

func (w *world) newKey() *ecdsa.PrivateKey {
	w.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	w.must(err)
	return key
}

// installCertManager applies the CRDs of its Go module, and returns a client for them. No controller of its runs.
func (w *world) installCertManager() client.Client {
	w.Helper()
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/cert-manager/cert-manager").Output()
	w.must(err)
	w.west.API.Kubectl(w, "", "apply", "--server-side", "-f", filepath.Join(strings.TrimSpace(string(dir)), "deploy/crds/cert-manager.io_certificaterequests.yaml"))
	scheme := runtime.NewScheme()
	w.must(certmanagerv1.AddToScheme(scheme))
	api, err := client.New(w.west.API.Config, client.Options{Scheme: scheme})
	w.must(err)
	return api
}

func (w *world) awaitRequest(api client.Client, namespace string) *certmanagerv1.CertificateRequest {
	w.Helper()
	var requests certmanagerv1.CertificateRequestList
	testkit.Eventually(w, func() error {
		if err := api.List(w.Context(), &requests, client.InNamespace(namespace)); err != nil || len(requests.Items) == 1 {
			return err
		}
		return fmt.Errorf("there are %d CertificateRequests", len(requests.Items))
	})
	return &requests.Items[0]
}

// sign answers a request as a CA issuer would, with a new root.
func (w *world) sign(request *certmanagerv1.CertificateRequest) {
	w.Helper()
	key := w.newKey()
	root, _ := webtest.SelfSign(w, x509.Certificate{Subject: pkix.Name{CommonName: "corporate"}, IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign}, key)
	block, _ := pem.Decode(request.Spec.Request)
	csr, err := x509.ParseCertificateRequest(block.Bytes)
	w.must(err)
	w.must(csr.CheckSignature())
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{
		Subject: csr.Subject, URIs: csr.URIs, NotBefore: time.Now(), NotAfter: time.Now().Add(time.Hour),
		KeyUsage: x509.KeyUsageDigitalSignature, ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth, x509.ExtKeyUsageServerAuth},
	}, w.certificate(root), csr.PublicKey, key)
	w.must(err)
	request.Status = certmanagerv1.CertificateRequestStatus{
		CA: root, Certificate: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}),
		Conditions: []certmanagerv1.CertificateRequestCondition{{Type: "Approved", Status: "True"}, {Type: "Ready", Status: "True", Reason: "Issued"}},
	}
}

func testCertManager(w *world) {
	const spec = "issuer: {issuerRef: {name: corporate, kind: ClusterIssuer}}"
	w.ownMesh("signed", spec)
	same(w, "the root without cert-manager", w.awaitMesh(w.west, "signed", "solo", "Accepted", "CertManagerNotInstalled").Root, nil)

	api := w.installCertManager()
	request := w.awaitRequest(api, "signed")
	same(w, "the issuer", request.Spec.IssuerRef, cmmeta.IssuerReference{Name: "corporate", Kind: "ClusterIssuer"})
	same(w, "the duration", request.Spec.Duration.Duration, 24*time.Hour)
	same(w, "the usages", request.Spec.Usages, []certmanagerv1.KeyUsage{"digital signature", "client auth", "server auth"})
	w.awaitMesh(w.west, "signed", "solo", "CertificatesReady", "Pending")
	w.sign(request)
	w.must(api.Status().Update(w.Context(), request))
	same(w, "the root", w.awaitMesh(w.west, "signed", "solo", "CertificatesReady", "CertificatesReady").Root.Certificate, string(request.Status.CA))
	w.absent("signed", "solo-ca", &corev1.Secret{})

	// The gateway presents what was signed, and takes it from a caller.
	w.gateway = w.startProxy(w.west, "nodegroup/signed/solo-bootstrap", "signed", "solo-bootstrap")
	w.in(w.west, "signed").Service("web", func(s *corev1.Service) {
		s.Annotations = map[string]string{"pennant.dev/global": "true", "pennant.dev/allow": "signed"}
	})
	w.serve(w.west, "signed", w.west.backends)
	caller := w.caller("signed", w.leaf(w.west, "signed", "spiffe://solo.signed.mesh.internal/ns/signed/sa/solo-nodegroup"))
	caller.Await(w, edgetest.Outcomes{direct: "west"})
	conn, err := caller.Dial(direct)
	w.must(err)
	defer func() { _ = conn.Close() }()
	same(w, "the gateway's certificate", conn.Certificate, string(request.Status.Certificate))

	w.ownMesh("denied", spec)
	request = w.awaitRequest(api, "denied")
	request.Status.Conditions = []certmanagerv1.CertificateRequestCondition{{Type: "Denied", Status: "True", Reason: "Policy", Message: "not for you"}}
	w.must(api.Status().Update(w.Context(), request))
	same(w, "the root after a denial", w.awaitMesh(w.west, "denied", "solo", "CertificatesReady", "IssuerRefused").Root, nil)
}
