package testenv

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	maistrav1 "github.com/pennant/pennant/apis/maistra/v1"
	"github.com/pennant/pennant/test/testkit"
)

// StartWithWebhooks is StartReplica for one that serves the mesh's webhooks, which
// no other replica of this API server can then do. It returns once they are called.
func (s *APIServer) StartWithWebhooks(t testing.TB, flags ...string) *Replica {
	t.Helper()
	r := s.NewReplica(t)
	r.Webhooks = Loopback(testkit.FreePort(t))
	r.Args = append(append(r.Args, "--webhook-address", r.Webhooks, "--webhook-advertise", r.Webhooks, "--xds-advertise", r.XDS), flags...)
	r.Start()
	s.RegisterWebhooks(t, r)
	return r
}

var webhookService = regexp.MustCompile(`service: \{.*path: (\S+)\}`)

// RegisterWebhooks applies the chart's two configurations, with a replica's address
// in place of the Service, and waits until the API server trusts that replica.
func (s *APIServer) RegisterWebhooks(t testing.TB, r *Replica) {
	t.Helper()
	_, webhooks := renderChart(t, "maistra")
	for _, manifest := range webhooks {
		_, err := s.Apply(t, "", webhookService.ReplaceAllString(manifest, "url: https://"+r.Webhooks+"$1"))
		testkit.Must(t, err)
	}
	Await(t, s, "", "pennant.pennant-system", &registrationv1.MutatingWebhookConfiguration{}, func(c *registrationv1.MutatingWebhookConfiguration) error {
		if len(c.Webhooks[0].ClientConfig.CABundle) == 0 {
			return fmt.Errorf("%s has no CA", c.Name)
		}
		return nil
	})
	// The API server's own copy lags. Only the webhook refuses this selector.
	probe := &maistrav1.ServiceMeshMemberRoll{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "probe"}}
	probe.Spec.MemberSelectors = []metav1.LabelSelector{{MatchLabels: map[string]string{"": ""}}}
	testkit.Eventually(t, func() error {
		if err := s.Client.Create(t.Context(), probe.DeepCopy(), client.DryRunAll); err == nil || !strings.Contains(err.Error(), "denied the request") {
			return fmt.Errorf("the webhook has not answered: %v", err) //nolint:errorlint // it may be nil
		}
		return nil
	})
}
