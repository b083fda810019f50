package snapshot

import (
	"crypto/ecdsa"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"slices"
	"strconv"
	"strings"

	xdsmatcherv3 "github.com/cncf/xds/go/xds/type/matcher/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	matcherv3 "github.com/envoyproxy/go-control-plane/envoy/type/matcher/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
)

// check finds the faults in m's own fields that the schema's rules allow and
// Envoy rejects. A running Envoy would hide them behind its last good copy,
// and a restarted one has none.
func check(m proto.Message) *FieldError {
	switch m := m.(type) {
	case *matcherv3.RegexMatcher:
		return checkRegex(m.GetRegex())
	case *xdsmatcherv3.RegexMatcher:
		return checkRegex(m.GetRegex())
	case *routev3.RouteConfiguration:
		return checkDomains(m)
	case *listenerv3.Listener:
		if m.GetFilterChainMatcher() != nil {
			return checkChainNames(m.GetFilterChains())
		}
		return checkChainMatches(m.GetFilterChains())
	case *listenerv3.FilterChain:
		return checkFilterOrder(m.GetFilters())
	case *tlsv3.TlsCertificate:
		return checkKeyPair(m)
	case *tlsv3.CertificateValidationContext:
		if bundle := inline(m.GetTrustedCa()); len(bundle) > 0 && !x509.NewCertPool().AppendCertsFromPEM(bundle) {
			return fieldError("holds no PEM certificate", "trusted_ca")
		}
	}
	return nil
}

func checkDomains(table *routev3.RouteConfiguration) *FieldError {
	owners := map[string]string{}
	for i, host := range table.GetVirtualHosts() {
		for j, domain := range host.GetDomains() {
			key := strings.ToLower(domain)
			if owner, taken := owners[key]; taken {
				return fieldError(fmt.Sprintf("domain %q already belongs to virtual host %q", domain, owner),
					"virtual_hosts", strconv.Itoa(i), "domains", strconv.Itoa(j))
			}
			owners[key] = host.GetName()
		}
	}
	return nil
}

// terminalFilters are the common network filters that pass nothing on to another.
var terminalFilters = []protoreflect.FullName{
	"envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager",
	"envoy.extensions.filters.network.tcp_proxy.v3.TcpProxy",
	"envoy.extensions.filters.network.direct_response.v3.Config",
	"envoy.extensions.filters.network.echo.v3.Echo",
}

func checkFilterOrder(filters []*listenerv3.Filter) *FieldError {
	for i := range len(filters) - 1 {
		if kind := filters[i].GetTypedConfig().MessageName(); slices.Contains(terminalFilters, kind) {
			return fieldError(fmt.Sprintf("the terminal filter %q must be the last of its chain, but %q follows it", filters[i].GetName(), filters[i+1].GetName()),
				"filters", strconv.Itoa(i))
		}
	}
	return nil
}

// checkChainNames applies when a matcher picks filter chains by name.
func checkChainNames(chains []*listenerv3.FilterChain) *FieldError {
	seen := map[string]bool{}
	for i, chain := range chains {
		if chain.GetName() == "" || seen[chain.GetName()] {
			return fieldError("filter_chain_matcher needs a unique name on every filter chain", "filter_chains", strconv.Itoa(i), "name")
		}
		seen[chain.GetName()] = true
	}
	return nil
}

// checkChainMatches refuses two chains that agree on some value of every
// criterion, since neither is then more specific than the other.
func checkChainMatches(chains []*listenerv3.FilterChain) *FieldError {
	// Large listeners differ by server name or port, so grouping by those
	// leaves few pairs to compare.
	type group struct {
		port                  uint32
		serverName, transport string
		source                listenerv3.FilterChainMatch_ConnectionSourceType
	}
	groups := map[group][]int{}
	for i, chain := range chains {
		m := chain.GetFilterChainMatch()
		names := m.GetServerNames()
		if len(names) == 0 {
			names = []string{""}
		}
		for _, name := range names {
			g := group{m.GetDestinationPort().GetValue(), strings.ToLower(name), m.GetTransportProtocol(), m.GetSourceType()}
			for _, j := range groups[g] {
				if overlap(m, chains[j].GetFilterChainMatch()) {
					return fieldError(fmt.Sprintf("matches the same connections as filter chain %d", j),
						"filter_chains", strconv.Itoa(i), "filter_chain_match")
				}
			}
			groups[g] = append(groups[g], i)
		}
	}
	return nil
}

func overlap(a, b *listenerv3.FilterChainMatch) bool {
	sameRange := func(a, b *corev3.CidrRange) bool {
		return a.GetAddressPrefix() == b.GetAddressPrefix() && a.GetPrefixLen().GetValue() == b.GetPrefixLen().GetValue()
	}
	return share(a.GetPrefixRanges(), b.GetPrefixRanges(), sameRange) &&
		share(a.GetSourcePrefixRanges(), b.GetSourcePrefixRanges(), sameRange) &&
		share(a.GetDirectSourcePrefixRanges(), b.GetDirectSourcePrefixRanges(), sameRange) &&
		share(a.GetSourcePorts(), b.GetSourcePorts(), func(a, b uint32) bool { return a == b }) &&
		share(a.GetApplicationProtocols(), b.GetApplicationProtocols(), func(a, b string) bool { return a == b })
}

// share reports whether two criteria are both unset or have a value in common.
func share[T any](a, b []T, equal func(T, T) bool) bool {
	return len(a)+len(b) == 0 || slices.ContainsFunc(a, func(x T) bool {
		return slices.ContainsFunc(b, func(y T) bool { return equal(x, y) })
	})
}

func checkKeyPair(c *tlsv3.TlsCertificate) *FieldError {
	chain, key := inline(c.GetCertificateChain()), inline(c.GetPrivateKey())
	if len(chain) == 0 || len(key) == 0 || c.GetPassword() != nil {
		return nil
	}
	// The library's error can quote its input, so it is left out.
	pair, err := tls.X509KeyPair(chain, key)
	if err != nil {
		return fieldError("is not the PEM key of the first certificate in certificate_chain", "private_key")
	}
	switch public := pair.Leaf.PublicKey.(type) {
	case *rsa.PublicKey:
		if public.N.BitLen() >= 2048 {
			return nil
		}
	case *ecdsa.PublicKey:
		if public.Params().BitSize >= 256 {
			return nil
		}
	default:
		return nil
	}
	return fieldError("is too short for Envoy, which needs 2,048 bits for RSA and 256 for ECDSA", "private_key")
}

func inline(source *corev3.DataSource) []byte {
	if s := source.GetInlineString(); s != "" {
		return []byte(s)
	}
	return source.GetInlineBytes()
}
