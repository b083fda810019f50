package mesh

import (
	"encoding/binary"
	"hash/crc32"
	"net/netip"
	"slices"
	"sort"
)

// maxAddresses keeps a Mesh's status within what etcd takes.
const maxAddresses = 5000

// span is the numbers from first to last.
type span struct{ first, last uint32 }

func spanOf(prefix netip.Prefix) span {
	first := numberOf(prefix.Masked().Addr())
	return span{first, first | uint32(1<<(32-prefix.Bits())-1)}
}

func numberOf(address netip.Addr) uint32 { return binary.BigEndian.Uint32(address.AsSlice()) }

// space is the addresses that can be given, as spans in order.
type space []span

// spaceOf leaves out the first and last address of the whole.
func spaceOf(whole netip.Prefix, reserved []netip.Prefix) (free space) {
	all := spanOf(whole)
	next, end := uint64(all.first)+1, uint64(all.last)
	for _, prefix := range slices.SortedFunc(slices.Values(reserved), func(a, b netip.Prefix) int { return a.Addr().Compare(b.Addr()) }) {
		taken := spanOf(prefix)
		if until := min(uint64(taken.first), end); next < until {
			free = append(free, span{uint32(next), uint32(until - 1)})
		}
		next = max(next, uint64(taken.last)+1)
	}
	if next < end {
		free = append(free, span{uint32(next), uint32(end - 1)})
	}
	return free
}

// from returns the first number that is not below n, going round at the end.
func (free space) from(n uint32) uint32 {
	i := sort.Search(len(free), func(i int) bool { return free[i].last >= n })
	if i == len(free) {
		return free[0].first
	}
	return max(n, free[i].first)
}

func (free space) size() (size uint64) {
	for _, s := range free {
		size += uint64(s.last-s.first) + 1
	}
	return size
}

// allocate keeps each stored address that is still free to have. A new one starts from a hash of its
// Service, so that clusters mostly agree, and a deleted Service's address does not go straight to another.
func allocate(whole netip.Prefix, reserved []netip.Prefix, stored map[string]string, services []string) (given map[string]string, unserved int) {
	free, all := spaceOf(whole, reserved), spanOf(whole)
	room, taken := min(free.size(), maxAddresses), map[uint32]bool{}
	given = map[string]string{}
	for _, service := range services {
		if address, err := netip.ParseAddr(stored[service]); err == nil && address.Is4() && room > 0 {
			if n := numberOf(address); free.from(n) == n && !taken[n] {
				given[service], taken[n] = stored[service], true
			}
		}
	}
	for _, service := range services {
		if given[service] != "" || uint64(len(given)) >= room {
			continue
		}
		n := free.from(all.first | crc32.ChecksumIEEE([]byte(service))&(all.last-all.first))
		for taken[n] {
			n = free.from(n + 1)
		}
		given[service], taken[n] = netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint32(nil, n))).String(), true
	}
	return given, len(services) - len(given)
}
