package identity

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net/url"
	"time"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	cmmeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	certutil "k8s.io/client-go/util/cert"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/internal/status"
)

// retryRefused is the wait before an issuer that has refused is asked again.
const retryRefused = time.Minute

// leafTask is a leaf as it should be and as it is. One with no URI is not wanted.
type leafTask struct {
	mesh    Mesh
	uri     *url.URL
	live    *corev1.Secret
	usable  bool
	ca      *corev1.Secret
	request *certmanagerv1.CertificateRequest
}

// pending is a request of this term. Its key is stored nowhere else until it has a certificate.
type pending struct {
	request types.UID
	key     []byte
	terms   string
	since   time.Time
}

type leafWriter struct {
	client.Client
	lifetime time.Duration
	pending  map[types.NamespacedName]pending
}

func (t leafTask) untilRenewal() time.Duration {
	at, _ := time.Parse(time.RFC3339Nano, t.live.Annotations[renewAnnotation])
	return time.Until(at)
}

func (w leafWriter) write(ctx context.Context, name types.NamespacedName, t leafTask) outcome {
	if t.uri == nil { // It stays for as long as it is good, in case it is wanted again.
		if wait := t.untilRenewal(); wait > 0 {
			return outcome{again: wait}
		}
		return outcome{err: replica.UnlessOutdated(w.Delete(ctx, t.live, client.Preconditions{ResourceVersion: new(t.live.ResourceVersion)}))}
	}
	signer := envoy.Digest(t.mesh.Issuer)
	var ca pki.MeshCA
	if t.mesh.isBuiltIn() {
		var unusable error
		if t.ca == nil || !t.mesh.owns(t.ca) {
			return outcome{} // the CA's own task says why
		}
		if ca, unusable = pki.ReadMeshCA(t.ca); unusable != nil {
			return outcome{}
		}
		signer = string(ca.Root())
	}
	terms := envoy.Digest([]string{t.uri.String(), signer, w.lifetime.String()})
	if t.usable && t.live.Annotations[termsAnnotation] == terms && t.untilRenewal() > 0 {
		o := w.abandon(ctx, name)
		o.again = t.untilRenewal()
		return o
	}
	if !t.mesh.isBuiltIn() {
		return w.request(ctx, name, t, terms)
	}
	data, err := ca.Issue(t.uri, w.lifetime)
	if err == nil {
		err = w.store(ctx, name, t, builtIn, terms, data, time.Now().Add(w.lifetime))
	}
	return outcome{err: err}
}

func (w leafWriter) store(ctx context.Context, name types.NamespacedName, t leafTask, signedBy, terms string, data map[string][]byte, expires time.Time) error {
	secret := &corev1.Secret{ObjectMeta: t.mesh.child(name), Type: corev1.SecretTypeTLS, Data: data}
	secret.Labels[leafLabel], secret.Annotations = signedBy, map[string]string{
		uriAnnotation: t.uri.String(), termsAnnotation: terms, renewAnnotation: time.Now().Add(time.Until(expires) / 2).UTC().Format(time.RFC3339Nano),
	}
	if t.live == nil {
		err := w.Create(ctx, secret)
		if other := (&corev1.Secret{}); apierrors.IsAlreadyExists(err) && w.Get(ctx, name, other) == nil && !t.mesh.owns(other) {
			return errors.New("it exists and is not this Mesh's; delete it to have it replaced")
		}
		return err
	}
	secret.ResourceVersion = t.live.ResourceVersion
	return w.Patch(ctx, secret, client.Merge)
}

// abandon deletes the request of a leaf that needs none.
func (w leafWriter) abandon(ctx context.Context, name types.NamespacedName) outcome {
	asked, exists := w.pending[name]
	if !exists {
		return outcome{}
	}
	delete(w.pending, name)
	return outcome{err: w.deleteRequest(ctx, name, asked.request)}
}

func (w leafWriter) deleteRequest(ctx context.Context, name types.NamespacedName, uid types.UID) error {
	request := &certmanagerv1.CertificateRequest{ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name}}
	return replica.UnlessOutdated(w.Delete(ctx, request, client.Preconditions{UID: &uid}))
}

// request takes one step. The watch of the request brings the next.
func (w leafWriter) request(ctx context.Context, name types.NamespacedName, t leafTask, terms string) outcome {
	asked := w.pending[name]
	switch {
	case t.request == nil:
		return w.ask(ctx, name, t, terms)
	case t.request.UID != asked.request || asked.terms != terms:
		return outcome{err: w.deleteRequest(ctx, name, t.request.UID)}
	}
	data, expires, fault := issued(t, asked.key)
	switch {
	case !fault.Exists():
		return outcome{err: w.store(ctx, name, t, external, terms, data, expires)}
	case fault.Reason == status.ReasonPending && t.usable && time.Since(asked.since) < retryRefused:
		return outcome{again: retryRefused} // a renewal in good time is no fault
	case fault.Reason == status.ReasonPending:
		return outcome{fault: fault}
	case time.Since(asked.since) < retryRefused:
		return outcome{again: retryRefused - time.Since(asked.since), fault: fault}
	}
	return outcome{fault: fault, err: w.deleteRequest(ctx, name, asked.request)}
}

func (w leafWriter) ask(ctx context.Context, name types.NamespacedName, t leafTask, terms string) outcome {
	csr, key, err := pki.NewRequest(t.uri)
	if err != nil {
		return outcome{err: err}
	}
	request := &certmanagerv1.CertificateRequest{ObjectMeta: t.mesh.child(name), Spec: certmanagerv1.CertificateRequestSpec{
		Request: csr, IssuerRef: t.mesh.Issuer, Duration: &metav1.Duration{Duration: w.lifetime},
		Usages: []certmanagerv1.KeyUsage{certmanagerv1.UsageDigitalSignature, certmanagerv1.UsageClientAuth, certmanagerv1.UsageServerAuth},
	}}
	if err = w.Create(ctx, request); err == nil {
		w.pending[name] = pending{request.UID, key, terms, time.Now()}
	}
	return outcome{err: err}
}

// issued returns the data of a leaf's Secret, once a request has a certificate that will do.
func issued(t leafTask, key []byte) (data map[string][]byte, expires time.Time, _ status.Fault) {
	answer, what := t.request.Status, "CertificateRequest "+t.request.Namespace+"/"+t.request.Name
	waiting := status.Faultf(status.ReasonPending, "%s has not been signed", what)
	for _, c := range answer.Conditions {
		switch isReady := c.Type == certmanagerv1.CertificateRequestConditionReady; {
		case !isReady && c.Type != certmanagerv1.CertificateRequestConditionApproved && c.Status == cmmeta.ConditionTrue,
			isReady && (c.Reason == certmanagerv1.CertificateRequestReasonFailed || c.Reason == certmanagerv1.CertificateRequestReasonDenied):
			return nil, expires, status.Faultf("IssuerRefused", "%s: %s: %s", what, c.Reason, c.Message)
		case isReady && c.Message != "":
			waiting.Message += ": " + c.Message
		}
	}
	if len(answer.Certificate) == 0 {
		return nil, expires, waiting
	}
	chain, err := verify(answer.Certificate, answer.CA, key, t.uri)
	if err != nil {
		return nil, expires, status.Faultf("InvalidCertificate", "%s: %v", what, err)
	}
	return map[string][]byte{corev1.TLSCertKey: answer.Certificate, corev1.TLSPrivateKeyKey: key, pki.CAKey: answer.CA}, chain[0].NotAfter, status.Fault{}
}

func verify(text, root, key []byte, uri *url.URL) ([]*x509.Certificate, error) {
	if _, err := envoy.Certificate("any", text, key); err != nil {
		return nil, err
	}
	chain, err := certutil.ParseCertsPEM(text)
	if err != nil {
		return nil, err
	}
	if len(chain[0].URIs) != 1 || chain[0].URIs[0].String() != uri.String() {
		return nil, fmt.Errorf("the certificate is not for %s alone", uri)
	}
	options := x509.VerifyOptions{Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool()}
	if chain[0].NotBefore.After(time.Now()) { // the issuer's clock is ahead
		options.CurrentTime = chain[0].NotBefore
	}
	if !options.Roots.AppendCertsFromPEM(root) {
		return nil, errors.New("status.ca is empty, so peers could not be told the root")
	}
	options.Intermediates.AppendCertsFromPEM(text)
	for _, usage := range []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth, x509.ExtKeyUsageServerAuth} {
		options.KeyUsages = []x509.ExtKeyUsage{usage}
		if _, err := chain[0].Verify(options); err != nil {
			return nil, err
		}
	}
	return chain, nil
}
