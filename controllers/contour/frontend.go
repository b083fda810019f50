// Package contour is the front end for Contours, and the Ingresses, HTTPProxies and Gateways that they serve.
package contour

import (
	"errors"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	extensionv1 "github.com/pennant/pennant/apis/projectcontour/v1alpha1"
	"github.com/pennant/pennant/controllers/contour/internal/gateway"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
)

const fleetKind = "contour"

var contourKind = operatorv1.GroupVersion.WithKind("Contour")

// FrontEnd returns the registration of this front end.
func FrontEnd() frontend.FrontEnd {
	return frontend.FrontEnd{
		Name:   "contour",
		Groups: []string{operatorv1.GroupVersion.Group, contourv1.GroupVersion.Group},
		AddToScheme: func(scheme *runtime.Scheme) error {
			return errors.Join(operatorv1.AddToScheme(scheme), contourv1.AddToScheme(scheme), extensionv1.AddToScheme(scheme), gatewayv1.Install(scheme))
		},
		Declare: declare,
		Owners:  []frontend.OwnerKind{frontend.Owns(&operatorv1.Contour{}, storedStatus, credentialsOf).Counted(storedVersion), gateway.OwnerKind()},
	}
}

func storedStatus(c *operatorv1.Contour) frontend.OwnerStatus {
	return frontend.OwnerStatus{Status: c.Status.Status, FleetStatus: c.Status.FleetStatus}
}

func credentialsOf(c *operatorv1.Contour) (frontend.Name, bool) {
	return frontend.Name{Namespace: c.Status.Namespace, Name: envoySecretName}, c.Status.Namespace != ""
}

func declare(b *frontend.Builder) {
	contours, services := frontend.Watch(b, &operatorv1.Contour{}), frontend.WatchLabelled(b, &corev1.Service{}, provision.OwnerKindLabel)
	operator, ledger := watchOperator(b), status.NewLedger()

	// Names are fixed, so a namespace holds one Contour's objects.
	applicants := readApplicants(b, contours, services)
	verdicts := judge(applicants, operator)
	obstacles := b.Sites(siteRules(applicants, operator), tenanciesOf(verdicts))
	installations := install(verdicts, obstacles, services)

	states := b.Serve(fleetKind, fleetsOf(installations), serveRoutes(b, edgesOf(installations, services)), ledger)
	report(b, contours, installations, states, ledger, serveGateways(b, installations))
}
