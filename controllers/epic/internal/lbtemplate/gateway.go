package lbtemplate

import (
	"fmt"
	"slices"

	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"

	"github.com/pennant/pennant/controllers/epic/internal/gwroute"
	"github.com/pennant/pennant/snapshot"
)

// wholeWeight is .ClusterWeight and .TotalWeight of a GWProxy.
const wholeWeight = 100

// addGateway adds what is rendered for the ports of a GWProxy, even those with no routes.
func (t *Template) addGateway(s set, m *Member, b *budget) error {
	for _, port := range m.Gateway {
		name := fmt.Sprintf("%s-%d", port.Protocol, port.Number)
		transport, known := gwroute.Transport(port.Protocol)
		for _, e := range t.listeners {
			from := origin{field: e.Field, kind: "port", name: name}
			if !known {
				return fmt.Errorf("%s: the listener's protocol must be HTTP, HTTPS, TLS, TCP or UDP", from)
			}
			r, err := e.render(m, from, &listenerVariables{
				ServiceName: m.Name, ServiceNamespace: m.Namespace, PureLBServiceName: m.DisplayName,
				PortName: name, Port: port.Number, Protocol: transport,
				ClusterWeight: wholeWeight, TotalWeight: wholeWeight,
				Routes: routesOf(port, e.template.Mentions("RuleRedirect") || e.template.Mentions("RequestRedirect")),
			}, b)
			if err != nil {
				return err
			}
			if err := s.add(r); err != nil {
				return err
			}
			if err := s.supplyNoBackend(r); err != nil {
				return err
			}
		}
	}
	return nil
}

// supplyNoBackend adds the cluster without backends if a listener names it:
// Envoy refuses a route table within a listener over an unknown cluster.
func (s set) supplyNoBackend(listener made) error {
	ref := snapshot.Ref{Type: snapshot.Cluster, Name: gwroute.NoBackend}
	if _, supplied := s[ref]; supplied || listener.Resource == nil || !slices.Contains(listener.References(), ref) {
		return nil
	}
	cluster, err := snapshot.NewResource(&clusterv3.Cluster{Name: ref.Name})
	if err != nil {
		return fmt.Errorf("%s: %w", listener.origin, err)
	}
	s[ref] = made{Resource: cluster, origin: listener.origin}
	return nil
}
