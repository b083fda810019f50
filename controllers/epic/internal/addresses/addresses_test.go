package addresses_test

import (
	"cmp"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/types"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/addresses"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/ipam"
)

// members are LoadBalancers that name their prefixes themselves.
func members(t *testing.T, manifests ...string) (*frontendtest.World, map[string]addresses.Grant) {
	grants := map[string]addresses.Grant{}
	return frontendtest.New(t, frontend.FrontEnd{AddToScheme: epicv1.AddToScheme, Declare: func(b *frontend.Builder) {
		requests := graph.FlatMap(frontend.Watch(b, &epicv1.LoadBalancer{}), graph.Same,
			func(_ *graph.Reader, name frontend.Name, lb *epicv1.LoadBalancer) map[fleet.ID]addresses.Request {
				o := owner(name.Name, "now")
				o.Namespace = name.Namespace
				return map[fleet.ID]addresses.Request{o.ID(): {
					Owner: o, Created: time.Unix(int64(name.Name[0]), 0), Frozen: name.Name == "frozen",
					Prefix: lb.Labels[epicv1.PrefixLabel], Given: lb.Spec.PublicAddress, Stored: lb.Status.PublicAddress,
				}}
			})
		graph.Watch(addresses.Allocate(b, requests), func(id fleet.ID, grant addresses.Grant, _ bool) { grants[id.Name] = grant })
	}}, manifests...), grants
}

func owner(name string, uid types.UID) fleet.Owner {
	return fleet.Owner{APIVersion: "epic.acnodal.io/v1", Kind: "LoadBalancer", Namespace: "default", Name: name, UID: uid}
}

func prefix(name string, year int, pool string) string {
	return fmt.Sprintf(`{apiVersion: epic.acnodal.io/v1, kind: ServicePrefix,
  metadata: {namespace: epic, name: %s, creationTimestamp: "%d-01-01T00:00:00Z"}, spec: {public-pool: {pool: %q}}}`, name, year, pool)
}

// member is older than those later in the alphabet.
func member(name, prefix, given, stored string) string {
	return fmt.Sprintf(`{apiVersion: epic.acnodal.io/v1, kind: LoadBalancer, metadata: {name: %s, labels: {%s: %q}},
  spec: {public-address: %q}, status: {public-address: %q}}`, name, epicv1.PrefixLabel, prefix, given, stored)
}

func claim(address, holder, pool string) ipam.Claim {
	return ipam.Claim{Address: netip.MustParseAddr(address), Holder: owner(holder, "now"), Pool: pool}
}

func TestGrants(t *testing.T) {
	prefixes := []string{
		prefix("p", 2020, "192.0.2.0/30"), prefix("q", 2020, "198.51.100.1-198.51.100.1"), prefix("six", 2020, "2001:db8::/64"),
		prefix("late", 2021, "192.0.2.3-192.0.2.9"), prefix("bad", 2020, "192.0.2.0/40"),
	}
	predecessor := claim("192.0.2.1", "a", "p")
	predecessor.Holder.UID = "earlier"
	for name, c := range map[string]struct {
		members []string
		claims  []ipam.Claim // in the order written
		want    []string
	}{
		"nothing is asked for":     {[]string{member("a", "", "", "192.0.2.1")}, []ipam.Claim{claim("192.0.2.1", "a", "p")}, []string{""}},
		"unclaimed":                {[]string{member("a", "p", "", ""), member("b", "", "203.0.113.1", "")}, nil, []string{"pending", "pending"}},
		"the first of two claims":  {[]string{member("a", "p", "", "")}, []ipam.Claim{claim("192.0.2.2", "a", "p"), claim("192.0.2.1", "a", "p")}, []string{"192.0.2.2"}},
		"the claim that was shown": {[]string{member("a", "p", "", "192.0.2.1")}, []ipam.Claim{claim("192.0.2.2", "a", "p"), claim("192.0.2.1", "a", "p")}, []string{"192.0.2.1"}},
		"restored without claims":  {[]string{member("a", "p", "192.0.2.1", ""), member("b", "p", "", "192.0.2.1")}, nil, []string{"AddressInUse", "192.0.2.1"}},
		"restored with claims":     {[]string{member("a", "p", "", "192.0.2.1")}, []ipam.Claim{predecessor}, []string{"192.0.2.1"}},
		"a predecessor's claim":    {[]string{member("a", "p", "", "")}, []ipam.Claim{predecessor}, []string{"pending"}},
		"a claim outranks status": {
			[]string{member("a", "p", "", "192.0.2.1"), member("b", "p", "", "192.0.2.1")}, []ipam.Claim{claim("192.0.2.1", "b", "p")}, []string{"pending", "192.0.2.1"},
		},
		"given in another spelling": {[]string{member("a", "six", "2001:DB8:0::7", "")}, []ipam.Claim{claim("2001:db8::7", "a", "six")}, []string{"2001:db8::7"}},
		"given twice":               {[]string{member("a", "", "203.0.113.1", ""), member("b", "", "::ffff:203.0.113.1", "")}, nil, []string{"pending", "AddressInUse"}},
		"given but held by a newer": {
			[]string{member("a", "p", "192.0.2.1", "192.0.2.2"), member("b", "p", "", "")},
			[]ipam.Claim{claim("192.0.2.1", "b", "p"), claim("192.0.2.2", "a", "p")}, []string{"192.0.2.2 AddressInUse", "192.0.2.1"},
		},
		"given wrongly": {
			[]string{member("a", "p", "web", ""), member("b", "p", "203.0.113.1", ""), member("c", "", "192.0.2.1", ""), member("d", "p", "192.0.2.1", "")},
			nil, []string{"InvalidSpec", "AddressOutsidePool", "AddressReserved", "pending"},
		},
		"exhausted": {
			[]string{member("a", "q", "", ""), member("b", "q", "", "")}, []ipam.Claim{claim("198.51.100.1", "b", "q")}, []string{"PoolExhausted", "198.51.100.1"},
		},
		"unsound prefixes": {
			[]string{member("a", "late", "", ""), member("b", "bad", "", ""), member("c", "gone", "", "")}, nil, []string{"InvalidPrefix", "InvalidPrefix", "PrefixNotFound"},
		},
		"prefixes edited or deleted": {
			[]string{member("a", "p", "", "203.0.113.1"), member("b", "gone", "", "203.0.113.2"), member("c", "p", "203.0.113.3", "203.0.113.3")},
			[]ipam.Claim{claim("203.0.113.1", "a", "p"), claim("203.0.113.2", "b", "gone"), claim("203.0.113.3", "c", "p")},
			[]string{"203.0.113.1 AddressOutsidePool", "203.0.113.2 PrefixNotFound", "203.0.113.3 AddressOutsidePool"},
		},
		"moving to another prefix": {
			[]string{member("a", "six", "", "192.0.2.1"), member("b", "six", "", "192.0.2.2")},
			[]ipam.Claim{claim("192.0.2.1", "a", "p"), claim("192.0.2.2", "b", "p"), claim("2001:db8::", "b", "six")}, []string{"192.0.2.1", "2001:db8::"},
		},
		"frozen": {[]string{member("frozen", "six", "2001:db8::1", "192.0.2.1")}, []ipam.Claim{claim("192.0.2.1", "frozen", "p")}, []string{"192.0.2.1"}},
	} {
		t.Run(name, func(t *testing.T) {
			w, grants := members(t, append(c.members, prefixes...)...)
			for i, claim := range c.claims {
				object := claim.Object("pennant-system")
				object.ResourceVersion = strconv.Itoa(9 + i) // 10 comes after 9
				w.Sources.Put(object)
			}
			w.Settle()
			var got []string
			for _, object := range w.Parse(c.members...) {
				grant := grants[object.GetName()]
				summary := strings.TrimSpace(grant.Address + " " + grant.Fault.Reason)
				if grant.Pending {
					summary = cmp.Or(summary, "pending")
				}
				got = append(got, summary)
			}
			if diff := gocmp.Diff(c.want, got); diff != "" {
				t.Errorf("(-want +got)\n%s%+v", diff, grants)
			}
		})
	}
}

func TestAHolderIsNamedOnlyToItsOwnTenant(t *testing.T) {
	_, grants := members(t, member("a", "", "203.0.113.1", ""), member("b", "", "203.0.113.1", ""),
		strings.Replace(member("c", "", "203.0.113.1", ""), "name: c", "name: c, namespace: other", 1))
	for name, want := range map[string]string{"b": "loadbalancer/default/a", "c": "a member in another namespace"} {
		if got := grants[name].Fault.Message; got != "spec.public-address: 203.0.113.1 is held by "+want {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestPrefixes(t *testing.T) {
	older := prefix("older", 2020, "192.0.2.0/24")
	w, _ := members(t, older, prefix("newer", 2021, "192.0.2.255-192.0.3.9"), prefix("beside", 2022, "192.0.3.10/32"), prefix("bad", 2020, "x"),
		strings.Replace(prefix("astray", 2019, "192.0.0.0/16"), "namespace: epic", "namespace: tenant", 1),
		`{apiVersion: epic.acnodal.io/v1, kind: ServicePrefix, metadata: {namespace: epic, name: empty}}`,
		`{apiVersion: epic.acnodal.io/v1, kind: ServicePrefix, metadata: {namespace: epic, name: full}, spec: {
  public-pool: {pool: "2001:db8::/64", subnet: "2001:db8::/48", aggregation: /128, multus-bridge: br0}, alt-pool: {pool: 10.0.0.0/8}}}`)
	w.ExpectFault("ServicePrefix/older", "")
	w.ExpectFault("ServicePrefix/beside", "")
	w.ExpectFault("ServicePrefix/newer", "PoolOverlaps", "ServicePrefix older")
	w.ExpectFault("ServicePrefix/bad", "InvalidSpec", "spec.public-pool.pool")
	w.ExpectFault("ServicePrefix/empty", "InvalidSpec", "spec.public-pool")
	w.ExpectFault("ServicePrefix/astray", "WrongNamespace")
	for name, want := range map[string]string{"older": "", "full": "spec.public-pool.subnet spec.public-pool.aggregation spec.public-pool.multus-bridge spec.alt-pool "} {
		var got string
		for _, u := range w.Verdicts["ServicePrefix/"+name].Unsupported {
			got += u.Field + " "
		}
		if got != want {
			t.Errorf("%s: unsupported are %q, want %q", name, got, want)
		}
	}
	w.Remove(older)
	w.ExpectFault("ServicePrefix/newer", "")
}
