package mesh

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/identity"
	"github.com/pennant/pennant/internal/model"
)

func policyFor(service, byDefault, allow string) policy {
	return policyOf(&mesh{Mesh: identity.Mesh{Domain: "d"}, spec: meshv1.MeshSpec{DefaultNetworkPolicy: byDefault}},
		frontend.Name{Namespace: "shop", Name: service}, &endpoints.Service{Annotations: map[string]string{"pennant.dev/allow": allow}})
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
		if got, ignored := admitted(p.grants, p.on), strings.Join(p.ignored, " "); got != test.want || ignored != test.ignored {
			t.Errorf("%+v: admits %q, and ignores %q", test, got, ignored)
		}
	}
}

// An open connection has the grants that it began with, and the switches of now.
func TestAnOpenConnectionFollowsTheSwitchesOfItsOwnService(t *testing.T) {
	grants := policyFor("web", "deny", "a/x").grants
	for _, test := range []struct {
		service, allow string
		stays          bool
	}{{"web", "a/x,b", true}, {"web", "a", true}, {"web", "*", true}, {"web", "a/xx", false}, {"web", "", false}, {"db", "*,a,a/x", false}} {
		if got := admitted(grants, policyFor(test.service, "deny", test.allow).on); strings.Contains(got+" ", "d/a/x ") != test.stays {
			t.Errorf("%+v: admits %q", test, got)
		}
	}
}
