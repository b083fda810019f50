package snapshot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
)

// ledger counts the claimants of what only one resource of a snapshot, or one
// part of a resource, may have.
type ledger struct {
	counts    *node[int]
	contested []string // sorted
}

// with returns the ledger given the change in the number of each claim's claimants.
func (l ledger) with(changes map[string]int) ledger {
	if len(changes) == 0 {
		return l
	}
	counts := add(l.counts, changes)
	contested := slices.DeleteFunc(slices.Clone(l.contested), func(claim string) bool { return changes[claim] != 0 })
	for claim, by := range changes {
		if by != 0 && counts.get(keyOf(claim)) > 1 {
			contested = append(contested, claim)
		}
	}
	slices.Sort(contested)
	return ledger{counts, contested}
}

func add(counts *node[int], changes map[string]int) *node[int] {
	var edits []edit[int]
	for name, by := range changes {
		if by != 0 {
			k := keyOf(name)
			edits = append(edits, setCount(k, counts.get(k)+by))
		}
	}
	return counts.apply(edits)
}

func setCount(k key, count int) edit[int] {
	if count == 0 {
		return edit[int]{key: k}
	}
	return set(k, count, Hash{})
}

func domainClaims(host *routev3.VirtualHost) ([]string, *FieldError) {
	claims := make([]string, len(host.GetDomains()))
	for i, domain := range host.GetDomains() {
		claims[i] = "domain " + strconv.Quote(strings.ToLower(domain))
	}
	return distinct(claims, "domains")
}

// maxCombinations bounds the claims of one filter chain. Envoy too makes an
// entry for every combination of a chain's criteria.
const maxCombinations = 1 << 16

// connectionClaims lists the combinations of one value of each criterion. Two
// chains match the same connections exactly if they share one.
func connectionClaims(chain *listenerv3.FilterChain) ([]string, *FieldError) {
	m := chain.GetFilterChainMatch()
	cidr := func(r *corev3.CidrRange) string {
		return fmt.Sprintf("%q/%d", r.GetAddressPrefix(), r.GetPrefixLen().GetValue())
	}
	number := func(n uint32) string { return strconv.FormatUint(uint64(n), 10) }
	claims := []string{"match"}
	for _, values := range [][]string{
		describe("server name", m.GetServerNames(), func(name string) string { return strconv.Quote(strings.ToLower(name)) }),
		describe("port", ifSet(m.GetDestinationPort().GetValue()), number),
		describe("destination", m.GetPrefixRanges(), cidr),
		describe("transport", ifSet(m.GetTransportProtocol()), strconv.Quote),
		describe("protocol", m.GetApplicationProtocols(), strconv.Quote),
		describe("direct source", m.GetDirectSourcePrefixRanges(), cidr),
		describe("source type", ifSet(m.GetSourceType()), listenerv3.FilterChainMatch_ConnectionSourceType.String),
		describe("source", m.GetSourcePrefixRanges(), cidr),
		describe("source port", m.GetSourcePorts(), number),
	} {
		if len(values) == 0 {
			continue
		}
		if len(claims)*len(values) > maxCombinations {
			return nil, fieldError(fmt.Sprintf("has more than %d combinations of criteria", maxCombinations), "filter_chain_match")
		}
		combined := make([]string, 0, len(claims)*len(values))
		for _, claim := range claims {
			for _, value := range values {
				combined = append(combined, claim+", "+value)
			}
		}
		claims = combined
	}
	return distinct(claims, "filter_chain_match")
}

func describe[T any](criterion string, values []T, format func(T) string) (described []string) {
	for _, value := range values {
		described = append(described, criterion+" "+format(value))
	}
	return described
}

func ifSet[T comparable](value T) []T {
	var zero T
	if value == zero {
		return nil
	}
	return []T{value}
}

func distinct(claims []string, field string) ([]string, *FieldError) {
	slices.Sort(claims)
	for i := 1; i < len(claims); i++ {
		if claims[i] == claims[i-1] {
			return nil, fieldError("has twice the "+claims[i], field)
		}
	}
	return claims, nil
}
