// Package annotation reads Contour's annotations.
package annotation

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

// Prefix starts the annotations of Services and Ingresses that are read.
const Prefix = "projectcontour.io/"

// Cluster is the routing.Tune of Contour's fleets.
func Cluster(_ *graph.Reader, _ routing.Use, cluster *model.HTTPCluster, service *endpoints.Service, port corev1.ServicePort) {
	cluster.HTTP2, cluster.TLS = ProtocolOf(service, port)
	cluster.Limits = limitsOf(service)
}

// ProtocolOf says what a Service's port speaks. An appProtocol overrides the annotations.
func ProtocolOf(service *endpoints.Service, port corev1.ServicePort) (http2, tls bool) {
	if port.AppProtocol != nil {
		return *port.AppProtocol == "kubernetes.io/h2c", *port.AppProtocol == "https"
	}
	speaks := func(protocol string) bool {
		for _, entry := range SplitList(service.Annotations[Prefix+"upstream-protocol."+protocol]) {
			if entry == port.Name || entry == strconv.Itoa(int(port.Port)) {
				return true
			}
		}
		return false
	}
	h2 := speaks("h2")
	return h2 || speaks("h2c"), h2 || speaks("tls")
}

func limitsOf(service *endpoints.Service) model.Limits {
	limit := func(name string) uint32 {
		n, err := strconv.ParseUint(strings.TrimSpace(service.Annotations[Prefix+name]), 10, 32)
		if err != nil {
			return 0
		}
		return uint32(n)
	}
	return model.Limits{
		Connections:           limit("max-connections"),
		PendingRequests:       limit("max-pending-requests"),
		Requests:              limit("max-requests"),
		Retries:               limit("max-retries"),
		ConnectionsPerBackend: limit("per-host-max-connections"),
	}
}

// Timeout reads a duration or "infinity". An empty one is the default, as is a bad one.
func Timeout(text string) (model.Timeout, error) {
	switch text {
	case "":
		return 0, nil
	case "infinity", "infinite":
		return model.NoTimeout, nil
	}
	duration, err := time.ParseDuration(text)
	if err != nil || duration < 0 {
		return 0, fmt.Errorf("%q is not a duration such as 30s, or infinity", text)
	}
	return model.Timeout(duration), nil
}

// SplitList returns the entries of a list with commas, without blanks.
func SplitList(list string) (entries []string) {
	for entry := range strings.SplitSeq(list, ",") {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}
