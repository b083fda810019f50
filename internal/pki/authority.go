// Package pki is the built-in certificate authority, by which Pennant and each
// fleet's proxies know one another.
package pki

import (
	"crypto/tls"
	"errors"
	"log/slog"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/replica"
)

const (
	// ServerName is the name that proxies verify, whatever address they dial.
	ServerName = "xds.pennant.dev"
	// SecretName names the Secret that holds the CA.
	SecretName = "pennant-ca"
	// AuthorityLabel marks a Secret that holds a fleet's credentials. Its value
	// is the namespace of the CA that they trust.
	AuthorityLabel = "pennant.dev/authority"
)

// The lifetimes of a new [Authority].
const (
	DefaultCALifetime   = 3650 * day
	DefaultLeafLifetime = 90 * day
)

const day = 24 * time.Hour

var errNoCA = errors.New("the certificate authority is not loaded")

// Authority is one replica's view of the CA. It is safe for concurrent use.
type Authority struct {
	// CALifetime and LeafLifetime are those of new certificates, in whole
	// seconds. Change them only before the first use.
	CALifetime, LeafLifetime time.Duration
	// Hosts are the names and addresses that a replica proves beside [ServerName], for
	// clients that verify what they dial: API servers, agents and gRPC.
	Hosts []string

	secret types.NamespacedName
	log    *slog.Logger
	ready  chan struct{}
	upkeep replica.Backlog[types.NamespacedName, struct{}]

	mu      sync.Mutex
	ca      *signer
	changed chan struct{}
	server  *tls.Certificate // signed by ca
}

// NewAuthority returns the authority that is kept in a namespace. It has no CA
// until it observes one.
func NewAuthority(namespace string, log *slog.Logger) *Authority {
	return &Authority{
		CALifetime:   DefaultCALifetime,
		LeafLifetime: DefaultLeafLifetime,
		secret:       types.NamespacedName{Namespace: namespace, Name: SecretName},
		log:          log,
		ready:        make(chan struct{}),
		changed:      make(chan struct{}),
	}
}

// Namespace returns the value of [AuthorityLabel] for what a issues.
func (a *Authority) Namespace() string { return a.secret.Namespace }

// Observe takes each state of the CA's Secret, nil when it is absent. An absent
// or unusable Secret leaves the last CA in use, since the fleets still trust it.
func (a *Authority) Observe(secret *corev1.Secret) {
	defer a.upkeep.Update(a.secret, struct{}{}, true)
	if secret == nil {
		return
	}
	ca, err := readSigner(secret)
	if err != nil {
		a.log.Error("the CA's Secret is unusable and is left as it is: restore it from a backup",
			"secret", a.secret, "error", err)
		return
	}

	a.mu.Lock()
	defer a.mu.Unlock()
	if a.ca == nil {
		close(a.ready)
	} else if a.ca.certificate.Equal(ca.certificate) {
		return
	}
	a.ca, a.server = ca, nil
	close(a.changed)
	a.changed = make(chan struct{})
}

// Root returns the CA's certificate as PEM.
func (a *Authority) Root() ([]byte, error) {
	ca, err := a.current()
	if err != nil {
		return nil, err
	}
	return encodeCertificate(ca.certificate), nil
}

// Ready is closed once a CA is loaded.
func (a *Authority) Ready() <-chan struct{} { return a.ready }

// Changed returns a channel that is closed when the CA next changes.
func (a *Authority) Changed() <-chan struct{} {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.changed
}

func (a *Authority) current() (*signer, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.ca == nil {
		return nil, errNoCA
	}
	return a.ca, nil
}
