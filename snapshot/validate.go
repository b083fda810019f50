package snapshot

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"google.golang.org/protobuf/proto"
)

// Validate finds the faults that no single resource shows: a reference that
// nothing satisfies, and two listeners with one address or two scopes with one
// key. References of the tolerated types may be missing, such as to clusters
// that a bootstrap defines. A sound snapshot of any size is checked at once.
func (s *Snapshot) Validate(tolerated ...Type) error {
	s = s.orEmpty()
	if missing := s.missingBut(tolerated); len(missing) > 0 {
		referrers := s.find(func(r *Resource) bool { return r.Refers(missing[0]) })
		return fmt.Errorf("%s refers to %s, which does not exist", referrers[0], missing[0])
	}
	if len(s.claims.contested) > 0 {
		claim := s.claims.contested[0]
		rivals := s.find(func(r *Resource) bool { return slices.Contains(r.claims, claim) })
		return fmt.Errorf("%s and %s have the same %s", rivals[0], rivals[1], claim)
	}
	return nil
}

func (s *Snapshot) find(matches func(*Resource) bool) (refs []Ref) {
	for _, t := range Types() {
		for r := range s.All(t) {
			if matches(r) {
				refs = append(refs, r.ref)
			}
		}
	}
	return refs
}

// claimsOf describes what m has that no other resource of its snapshot may.
func claimsOf(m proto.Message) (claims []string) {
	switch m := m.(type) {
	case *listenerv3.Listener:
		claims = appendAddress(claims, m.GetAddress())
		for _, other := range m.GetAdditionalAddresses() {
			claims = appendAddress(claims, other.GetAddress())
		}
	case *routev3.ScopedRouteConfiguration:
		var fragments []string
		for _, fragment := range m.GetKey().GetFragments() {
			fragments = append(fragments, fragment.GetStringKey())
		}
		claims = append(claims, fmt.Sprintf("key %q", fragments))
	}
	slices.Sort(claims)
	return slices.Compact(claims)
}

func appendAddress(claims []string, address *corev3.Address) []string {
	if pipe := address.GetPipe(); pipe != nil {
		return append(claims, fmt.Sprintf("socket path %q", pipe.GetPath()))
	}
	socket := address.GetSocketAddress()
	if socket.GetPortValue() == 0 {
		return claims // The kernel picks a port, or nothing is bound.
	}
	host := socket.GetAddress()
	if ip, err := netip.ParseAddr(host); err == nil {
		host = ip.String()
	}
	claim := fmt.Sprintf("%s address %s", socket.GetProtocol(), net.JoinHostPort(host, strconv.Itoa(int(socket.GetPortValue()))))
	if namespace := socket.GetNetworkNamespaceFilepath(); namespace != "" {
		claim += fmt.Sprintf(" in %q", namespace)
	}
	return append(claims, claim)
}
