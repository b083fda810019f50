package pki_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/internal/replica"
	"github.com/pennant/pennant/test/testenv"
	"github.com/pennant/pennant/test/testkit"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// leader is a replica that watches and maintains the CA of one namespace.
type leader struct {
	*pki.Authority
	t   *testing.T
	api client.WithWatch
	log string
}

func lead(t *testing.T, namespace string, caLifetime time.Duration) *leader {
	t.Helper()
	l := &leader{t: t, api: testenv.Shared(t).Client, log: filepath.Join(t.TempDir(), "log")}
	file, err := os.Create(l.log)
	if err != nil {
		t.Fatal(err)
	}
	log := slog.New(slog.NewTextHandler(file, nil))
	l.Authority = pki.NewAuthority(namespace, log)
	l.CALifetime = caLifetime
	events, err := l.api.Watch(t.Context(), &corev1.SecretList{}, client.InNamespace(namespace),
		client.MatchingFields{"metadata.name": "pennant-ca"}, &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: "0"}})
	if err != nil {
		t.Fatal(err)
	}
	l.Observe(nil)
	var running sync.WaitGroup
	running.Go(func() {
		for event := range events.ResultChan() {
			secret, _ := event.Object.(*corev1.Secret)
			if event.Type == watch.Deleted {
				secret = nil
			}
			l.Observe(secret)
		}
	})
	running.Go(func() { l.Maintain(t.Context(), replica.Term{Client: l.api, Log: log}) })
	t.Cleanup(func() {
		running.Wait()
		_ = file.Close()
	})
	return l
}

func (l *leader) await(signal <-chan struct{}) {
	l.t.Helper()
	testkit.Eventually(l.t, func() error {
		if !closed(signal) {
			return errors.New("no CA has been loaded")
		}
		return nil
	})
}

func (l *leader) awaitLog(text string) {
	l.t.Helper()
	testkit.Eventually(l.t, func() error {
		if log, _ := os.ReadFile(l.log); !strings.Contains(string(log), text) {
			return errors.New("the log lacks " + text + ":\n" + string(log))
		}
		return nil
	})
}

func (l *leader) get(ctx context.Context) (*corev1.Secret, error) {
	secret := &corev1.Secret{}
	return secret, l.api.Get(ctx, client.ObjectKey{Namespace: l.Namespace(), Name: "pennant-ca"}, secret)
}

func (l *leader) stored() (secret *corev1.Secret) {
	l.t.Helper()
	testkit.Eventually(l.t, func() (err error) {
		secret, err = l.get(l.t.Context())
		return err
	})
	return secret
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTwoLeadersAgreeOnOneCA(t *testing.T) {
	t.Parallel()
	namespace := testenv.Shared(t).Namespace(t)
	a, b := lead(t, namespace, day), lead(t, namespace, day)
	a.await(a.Ready())
	b.await(b.Ready())
	_, _, err := handshake(a.ServerTLS(), clientTLS(t, issue(t, b.Authority, web)))
	must(t, err)
	if got := a.stored().Annotations["pennant.dev/format-version"]; got != "1" {
		t.Errorf("the format version is %q", got)
	}
}

func TestRenewedCAVerifiesOldAndNewLeaves(t *testing.T) {
	t.Parallel()
	l := lead(t, testenv.Shared(t).Namespace(t), 4*time.Second)
	l.await(l.Ready())
	old := issue(t, l.Authority, web)
	l.await(l.Changed())
	renewed := issue(t, l.Authority, web)
	if bytes.Equal(old["ca.crt"], renewed["ca.crt"]) || l.UntilRenewal(old, web) != 0 {
		t.Fatal("fleets would not be given the renewed certificate")
	}

	// The old certificate is about to expire, so the proxy's clock is held.
	proxy := clientTLS(t, old)
	issued := proxy.Certificates[0].Leaf.NotBefore.Add(time.Hour)
	proxy.Time = func() time.Time { return issued.Add(-time.Minute) }
	testkit.Eventually(t, func() error {
		_, _, err := handshake(l.ServerTLS(), proxy)
		return err
	})
}

func TestDeletedSecretIsWrittenBack(t *testing.T) {
	t.Parallel()
	l := lead(t, testenv.Shared(t).Namespace(t), day)
	l.await(l.Ready())
	before := l.stored()
	must(t, l.api.Delete(t.Context(), before))
	after := l.stored()
	if !bytes.Equal(before.Data["tls.crt"], after.Data["tls.crt"]) || !bytes.Equal(before.Data["tls.key"], after.Data["tls.key"]) {
		t.Error("the CA was replaced")
	}
}

func TestLostCAIsNotReplacedWhileFleetsTrustIt(t *testing.T) {
	t.Parallel()
	cluster := testenv.Shared(t)
	namespace := cluster.Namespace(t)
	must(t, cluster.Client.Create(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{
		Namespace: cluster.Namespace(t), Name: "web-envoy", Labels: map[string]string{"pennant.dev/authority": namespace},
	}}))

	l := lead(t, namespace, day)
	wayOut := "delete secrets --all-namespaces --selector pennant.dev/authority=" + namespace
	l.awaitLog("level=ERROR")
	l.awaitLog("kubectl " + wayOut)
	if _, err := l.get(t.Context()); !apierrors.IsNotFound(err) {
		t.Fatalf("a new CA was made: %v", err)
	}

	cluster.Kubectl(t, "", strings.Fields(wayOut)...)
	l.await(l.Ready())
}
