package pki

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/replica"
)

// How often a lost CA is reported, and how often the way out is looked for.
const (
	lostReminder = time.Minute
	lostRecheck  = 2 * time.Second
)

var errLost = errors.New("the CA's Secret is missing, but fleets still trust that CA")

// Maintain is the [replica.Writer] that creates the CA and renews it.
func (a *Authority) Maintain(ctx context.Context, term replica.Term) {
	var reported time.Time
	a.upkeep.Work(ctx, term.Log, 1, func(ctx context.Context, _ types.NamespacedName, _ struct{}, _ bool) (time.Duration, error) {
		again, err := a.maintain(ctx, term.Client)
		if !errors.Is(err, errLost) {
			return again, err
		}
		if time.Since(reported) > lostReminder {
			reported = time.Now()
			a.log.Error(err.Error()+". Restore the Secret from a backup. Or, to start again with a new CA, "+
				"delete the fleets' credentials: proxies keep their configuration until they have new ones",
				"secret", a.secret,
				"command", fmt.Sprintf("kubectl delete secrets --all-namespaces --selector %s=%s", AuthorityLabel, a.Namespace()))
		}
		return lostRecheck, nil
	})
}

// maintain reads the Secret afresh, as the watch may be behind. What it writes
// comes into use by way of Observe, on this replica as on the others.
func (a *Authority) maintain(ctx context.Context, c client.Client) (time.Duration, error) {
	secret := &corev1.Secret{}
	if err := c.Get(ctx, a.secret, secret); apierrors.IsNotFound(err) {
		return 0, a.create(ctx, c)
	} else if err != nil {
		return 0, err
	}
	ca, unusable := readSigner(secret)
	if unusable != nil {
		return 0, nil // Observe has reported it, and only a person can mend it.
	}
	if wait := time.Until(halfLife(ca.certificate)); wait > 0 {
		// Timers stand still while a machine sleeps.
		return min(wait, time.Hour), nil
	}
	renewed, err := ca.renewed(a.CALifetime)
	if err != nil {
		return 0, err
	}
	if err := renewed.store(secret); err != nil {
		return 0, err
	}
	a.log.Info("renewing the CA", "secret", a.secret, "expires", renewed.certificate.NotAfter)
	return 0, c.Update(ctx, secret)
}

func (a *Authority) create(ctx context.Context, c client.Client) error {
	secret, err := a.replacement(ctx, c)
	if err != nil {
		return err
	}
	return client.IgnoreAlreadyExists(c.Create(ctx, secret))
}

// replacement holds a new CA only if that locks out no proxy of an earlier one.
func (a *Authority) replacement(ctx context.Context, c client.Client) (*corev1.Secret, error) {
	if ca, err := a.current(); err == nil {
		a.log.Warn("the CA's Secret was deleted: writing back the same CA", "secret", a.secret)
		return a.secretOf(ca)
	}
	trusting := &metav1.PartialObjectMetadataList{}
	trusting.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("SecretList"))
	if err := c.List(ctx, trusting, client.MatchingLabels{AuthorityLabel: a.Namespace()}, client.Limit(1)); err != nil {
		return nil, fmt.Errorf("look for credentials of an earlier CA: %w", err)
	}
	if len(trusting.Items) > 0 {
		return nil, fmt.Errorf("%w (see Secret %s)", errLost, client.ObjectKeyFromObject(&trusting.Items[0]))
	}
	a.log.Info("creating the CA", "secret", a.secret)
	return a.Generate()
}

// Generate returns the Secret of a new CA, which is neither stored nor in use.
func (a *Authority) Generate() (*corev1.Secret, error) {
	ca, err := newSigner(a.CALifetime)
	if err != nil {
		return nil, err
	}
	return a.secretOf(ca)
}

func (a *Authority) secretOf(ca *signer) (*corev1.Secret, error) {
	secret := &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: a.secret.Namespace, Name: a.secret.Name},
		Type:       corev1.SecretTypeTLS,
		Data:       map[string][]byte{},
	}
	return secret, ca.store(secret)
}

func (s *signer) store(secret *corev1.Secret) error {
	pair, err := encodePair(s.certificate, s.key)
	if err != nil {
		return err
	}
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, formatAnnotation, formatVersion)
	maps.Copy(secret.Data, pair)
	return nil
}
