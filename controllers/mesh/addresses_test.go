package mesh

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAddressesAreFreeDistinctAndStable(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// At the ends of the address space too, where a sum would wrap.
		start := rapid.SampledFrom([][4]byte{{0, 0, 0}, {172, 16, 0}, {255, 255, 255}}).Draw(t, "start")
		ranges := func(widest, narrowest int) *rapid.Generator[netip.Prefix] {
			return rapid.Custom(func(t *rapid.T) netip.Prefix {
				address := [4]byte{start[0], start[1], start[2], 192 + rapid.ByteRange(0, 63).Draw(t, "last")}
				return netip.PrefixFrom(netip.AddrFrom4(address), rapid.IntRange(widest, narrowest).Draw(t, "bits")).Masked()
			})
		}
		whole := ranges(27, 30).Draw(t, "whole")
		var stored map[string]string
		t.Repeat(map[string]func(*rapid.T){"allocate": func(t *rapid.T) {
			reserved := rapid.SliceOfN(ranges(26, 32), 0, 3).Draw(t, "reserved")
			services := rapid.SliceOfDistinct(rapid.StringMatching(`s/[a-p]`), rapid.ID).Draw(t, "services")
			free := map[string]bool{}
			for a := whole.Addr().Next(); whole.Contains(a.Next()); a = a.Next() {
				if !slices.ContainsFunc(reserved, func(p netip.Prefix) bool { return p.Contains(a) }) {
					free[a.String()] = true
				}
			}
			given, unserved := allocate(whole, reserved, stored, services)
			if want := min(len(free), len(services)); len(given) != want || unserved != len(services)-want {
				t.Fatalf("%v and %d unserved, want %d addresses", given, unserved, want)
			}
			for _, service := range services {
				if free[stored[service]] && given[service] != stored[service] {
					t.Fatalf("%s has moved from %s to %q", service, stored[service], given[service])
				}
			}
			for service, address := range given {
				if !free[address] || !slices.Contains(services, service) {
					t.Fatalf("%s has %s, which is reserved, outside, taken or not wanted", service, address)
				}
				delete(free, address)
			}
			stored = given
		}})
	})
}

func TestANewServiceDisplacesNoneAtTheLimit(t *testing.T) {
	whole, services := netip.MustParsePrefix("172.16.0.0/12"), make([]string, 5001)
	for i := range services {
		services[i] = fmt.Sprintf("shop/s-%04d", i)
	}
	stored, _ := allocate(whole, nil, nil, services[1:])
	if given, unserved := allocate(whole, nil, stored, services); len(given) != 5000 || unserved != 1 || !maps.Equal(given, stored) {
		t.Errorf("%d addresses and %d unserved, want the same 5,000 and one", len(given), unserved)
	}
}
