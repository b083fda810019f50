package ipam

import (
	"fmt"
	"net/netip"
	"runtime"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pennant/pennant/internal/graph"
)

func TestParseRange(t *testing.T) {
	for text, want := range map[string]string{
		"192.0.2.0/24":               "192.0.2.0 to 192.0.2.255: 256",
		"192.0.2.77/29":              "192.0.2.72 to 192.0.2.79: 8",
		"192.0.2.7/32":               "192.0.2.7 to 192.0.2.7: 1",
		"192.0.2.250 - 192.0.3.1":    "192.0.2.250 to 192.0.3.1: 8",
		"2001:DB8::/64":              "2001:db8:: to 2001:db8::ffff:ffff:ffff:ffff: 18446744073709551616",
		"2001:db8::ff-2001:db8::101": "2001:db8::ff to 2001:db8::101: 3",

		"":                      "neither a CIDR nor a range",
		"192.0.2.1":             "neither a CIDR nor a range",
		"192.0.2.0/33":          "neither a CIDR nor a range",
		"192.0.2.1-9":           `"9" is not an IP address`,
		"192.0.2.9-192.0.2.1":   "ends before it starts",
		"192.0.2.1-2001:db8::1": "mixes IPv4 and IPv6",
		"fe80::1%eth0-fe80::2":  "is not an IP address",
		"127.0.0.1-127.0.0.2":   "in 127.0.0.0/8",
		"169.0.0.0/8":           "in 169.254.0.0/16",
		"255.255.255.254/31":    "in 255.255.255.255/32",
		"::1/128":               "in ::1/128",
		"fe80::/64":             "in fe80::/10",
		"0.0.0.0/8":             "in 0.0.0.0/32",
		"223.0.0.1-240.0.0.1":   "in 224.0.0.0/4",
		"::ffff:192.0.2.0/120":  "in ::ffff:0.0.0.0/96",
	} {
		r, err := ParseRange(text)
		got := fmt.Sprintf("%s to %s: %s", r.First, r.Last, r.Size())
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestARangeEndsWithTheAddressSpace(t *testing.T) {
	r := rangeOf(netip.MustParsePrefix("255.255.255.254/31"))
	var all []netip.Addr
	for address := range r.All {
		all = append(all, address)
	}
	if got := fmt.Sprint(all); got != "[255.255.255.254 255.255.255.255]" {
		t.Error(got)
	}
}

func TestClaimsHaveValidAndDistinctNames(t *testing.T) {
	names := map[string]bool{}
	for _, text := range []string{"1.2.3.4", "1:2:3:4::", "::1:2:3:4", "2001:db8::"} {
		name := claimName(netip.MustParseAddr(text))
		if faults := validation.IsDNS1123Subdomain(name); len(faults) > 0 || names[name] {
			t.Errorf("%s: %s %v", text, name, faults)
		}
		names[name] = true
	}
	copied := Claim{Address: netip.MustParseAddr("192.0.2.1")}.Object("pennant-system")
	copied.Name += "-copy"
	if _, ok := claimOf(copied); ok {
		t.Error("a copy passes for a claim")
	}
}

func TestALargePoolCostsNoMoreThanASmallOne(t *testing.T) {
	bytesFor := func(pool string) uint64 {
		registry := NewRegistry("", graph.NewInput[types.NamespacedName](graph.New(), graph.Same[*corev1.ConfigMap]).Collection)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r, err := ParseRange(pool)
		if err != nil {
			t.Fatal(err)
		}
		for want, n := r.First, 0; n < 200; want, n = want.Next(), n+1 {
			if got, _ := registry.pick(r); got != want {
				t.Fatalf("picked %s, want %s", got, want)
			}
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	// The margin is for the runtime's own allocations.
	if small, large := bytesFor("192.0.2.0/24"), bytesFor("2001:db8::/64"); large > small+small/2 {
		t.Errorf("200 addresses took %d bytes in a /24 and %d in a /64", small, large)
	}
}
