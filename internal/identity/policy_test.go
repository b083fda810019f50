package identity

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/model"
)

func policyFor(service, byDefault, allow string) Policy {
	return Terms{Domains: []string{"d"}, Open: byDefault == "accept"}.PolicyOf(types.NamespacedName{Namespace: "shop", Name: service}, allow)
}

// admitted tries some callers as a gateway would, given the switches that are on.
func admitted(grants []model.Grant, on []string) string {
	return strings.Join(slices.DeleteFunc([]string{"d/a/x", "d/a/xx", "d/aa/x", "d/b/x", "dd/a/x"}, func(caller string) bool {
		parts := strings.Split(caller, "/")
		uri := fmt.Sprintf("spiffe://%s/ns/%s/sa/%s", parts[0], parts[1], parts[2])
		return !slices.ContainsFunc(grants, func(g model.Grant) bool {
			return slices.Contains(on, g.Switch) && (uri == g.Callers.Value || g.Callers.Kind == model.HasPrefix && strings.HasPrefix(uri, g.Callers.Value))
		})
	}), " ")
}

func TestWhomAnAnnotationAdmits(t *testing.T) {
	const everyone = "d/a/x d/a/xx d/aa/x d/b/x"
	for _, test := range []struct{ byDefault, allow, want, ignored string }{
		{"deny", "", "", ""},
		{"", "", "", ""},
		{"accept", "", everyone, ""},
		{"accept", "a/x", everyone, ""},
		{"deny", "*", everyone, ""},
		{"deny", "a", "d/a/x d/a/xx", ""},
		{"deny", "a/*", "d/a/x d/a/xx", ""},
		{"deny", "a/x", "d/a/x", ""},
		{"deny", "a, a/x", "d/a/x d/a/xx", ""},
		{"deny", "a/x,a", "d/a/x d/a/xx", ""},
		{"deny", " a/x,\n b,", "d/a/x d/b/x", ""},
		{"deny", "a/ /x A a* */x a/x/y b", "d/b/x", "a/ /x A a* */x a/x/y"},
		{"deny", strings.Repeat("c,", 255) + "a/x,b", "d/a/x", "b"},
	} {
		p := policyFor("web", test.byDefault, test.allow)
		if got, ignored := admitted(p.Grants, p.On), strings.Join(p.Ignored, " "); got != test.want || ignored != test.ignored {
			t.Errorf("%+v: admits %q, and ignores %q", test, got, ignored)
		}
	}
}

// An open connection has the grants that it began with, and the switches of now.
func TestAnOpenConnectionFollowsTheSwitchesOfItsOwnService(t *testing.T) {
	grants := policyFor("web", "deny", "a/x").Grants
	for _, test := range []struct {
		service, allow string
		stays          bool
	}{{"web", "a/x,b", true}, {"web", "a", true}, {"web", "*", true}, {"web", "a/xx", false}, {"web", "", false}, {"db", "*,a,a/x", false}} {
		if got := admitted(grants, policyFor(test.service, "deny", test.allow).On); strings.Contains(got+" ", "d/a/x ") != test.stays {
			t.Errorf("%+v: admits %q", test, got)
		}
	}
}

func TestMembersAndAliases(t *testing.T) {
	one, aliased, members := []string{"d"}, []string{"d", "dd"}, []string{"a", "c"}
	for _, test := range []struct {
		Terms
		allow, want string
	}{
		{Terms{Domains: one, Open: true, Within: members}, "", "d/a/x d/a/xx"},
		{Terms{Domains: one, Open: true, Within: members}, "b", "d/a/x d/a/xx"},
		{Terms{Domains: one, Within: members}, "", ""},
		{Terms{Domains: one, Within: members}, "*", "d/a/x d/a/xx"},
		{Terms{Domains: one, Within: members}, "a/x, aa, b/x", "d/a/x"},
		{Terms{Domains: aliased}, "a/x", "d/a/x dd/a/x"},
		{Terms{Domains: aliased, Open: true}, "", "d/a/x d/a/xx d/aa/x d/b/x dd/a/x"},
		{Terms{Domains: aliased, Open: true, Within: members}, "", "d/a/x d/a/xx dd/a/x"},
		{Terms{Domains: aliased, Within: members}, "b", ""},
	} {
		if p := test.PolicyOf(types.NamespacedName{}, test.allow); admitted(p.Grants, p.On) != test.want || len(p.Ignored) > 0 {
			t.Errorf("%+v: admits %q, and ignores %q", test, admitted(p.Grants, p.On), p.Ignored)
		}
	}
}

func TestAnOpenConnectionEndsWithItsMembershipOrItsAlias(t *testing.T) {
	open := func(domains, members string) Policy {
		return Terms{Domains: strings.Fields(domains), Open: true, Within: strings.Fields(members)}.PolicyOf(types.NamespacedName{}, "")
	}
	grants := open("d dd", "a b").Grants
	for _, test := range []struct{ domains, members, want string }{
		{"d dd", "a aa b", "d/a/x d/a/xx d/b/x dd/a/x"},
		{"d dd", "b", "d/b/x"},
		{"d", "a b", "d/a/x d/a/xx d/b/x"},
	} {
		if got := admitted(grants, open(test.domains, test.members).On); got != test.want {
			t.Errorf("%+v: admits %q", test, got)
		}
	}
}
