// Package ipam gives each IP address to at most one holder.
//
// An address is held by a claim: a ConfigMap in Pennant's namespace that is
// named after it. Creating that is the one atomic step, so it does not matter
// who believes itself the leader, or how late a write lands. Every replica
// watches the claims, and derives from them who holds what.
package ipam

import (
	"fmt"
	"math/big"
	"net/netip"
	"strings"
)

// Range is the addresses from First to Last, of one family. The zero value has none.
type Range struct{ First, Last netip.Addr }

// ParseAddress reads an address at which a load balancer can be reached.
func ParseAddress(text string) (netip.Addr, error) {
	address, err := netip.ParseAddr(strings.TrimSpace(text))
	if err != nil || address.Zone() != "" {
		return netip.Addr{}, fmt.Errorf("%q is not an IP address", text)
	}
	address = address.Unmap()
	return address, Range{address, address}.check()
}

// ParseRange reads a CIDR, or two addresses joined by a hyphen.
func ParseRange(text string) (Range, error) {
	first, last, isRange := strings.Cut(text, "-")
	if !isRange {
		prefix, err := netip.ParsePrefix(strings.TrimSpace(text))
		if err != nil {
			return Range{}, fmt.Errorf("%q is neither a CIDR nor a range such as 192.0.2.10-192.0.2.19", text)
		}
		r := rangeOf(prefix)
		return r, r.check()
	}
	var r Range
	var err error
	if r.First, err = ParseAddress(first); err != nil {
		return Range{}, err
	}
	if r.Last, err = ParseAddress(last); err != nil {
		return Range{}, err
	}
	switch {
	case r.First.Is4() != r.Last.Is4():
		return Range{}, fmt.Errorf("%q mixes IPv4 and IPv6", text)
	case r.Last.Less(r.First):
		return Range{}, fmt.Errorf("%q ends before it starts", text)
	}
	return r, r.check()
}

func rangeOf(prefix netip.Prefix) Range {
	first := prefix.Masked().Addr()
	bytes := first.AsSlice()
	for bit := prefix.Bits(); bit < first.BitLen(); bit++ {
		bytes[bit/8] |= 0x80 >> (bit % 8)
	}
	last, _ := netip.AddrFromSlice(bytes)
	return Range{first, last}
}

// unusable are the unspecified, loopback, link-local, multicast and broadcast addresses,
// and the IPv6 spelling of IPv4, under which one address could be claimed twice.
var unusable = []string{
	"0.0.0.0/32", "127.0.0.0/8", "169.254.0.0/16", "224.0.0.0/4", "255.255.255.255/32",
	"::/128", "::1/128", "::ffff:0.0.0.0/96", "fe80::/10", "ff00::/8",
}

// Usable reports whether a Service may ask for an address.
func Usable(address netip.Addr) bool {
	return address.IsValid() && address.Zone() == "" && Range{address, address}.check() == nil
}

func (r Range) check() error {
	for _, block := range unusable {
		if r.Overlaps(rangeOf(netip.MustParsePrefix(block))) {
			return fmt.Errorf("no load balancer can have an address in %s", block)
		}
	}
	return nil
}

// Contains reports whether an address is in the range.
func (r Range) Contains(address netip.Addr) bool { return r.Overlaps(Range{address, address}) }

// Overlaps reports whether the ranges have an address in common.
func (r Range) Overlaps(other Range) bool {
	return r.First.IsValid() && other.First.IsValid() && !r.Last.Less(other.First) && !other.Last.Less(r.First)
}

// Size returns the number of addresses.
func (r Range) Size() *big.Int {
	if !r.First.IsValid() {
		return new(big.Int)
	}
	size := new(big.Int).SetBytes(r.Last.AsSlice())
	size.Sub(size, new(big.Int).SetBytes(r.First.AsSlice()))
	return size.Add(size, big.NewInt(1))
}

// All yields the addresses, the lowest first.
func (r Range) All(yield func(netip.Addr) bool) {
	for address := r.First; r.Contains(address) && yield(address); {
		address = address.Next()
	}
}
