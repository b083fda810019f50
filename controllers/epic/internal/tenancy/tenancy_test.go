package tenancy_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/controllers/epic/internal/tenancy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/frontend/frontendtest"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

func object(kind, namespace, name, rest string) string {
	return fmt.Sprintf("{apiVersion: epic.acnodal.io/v1, kind: %s, metadata: {namespace: %s, name: %s}, %s}", kind, namespace, name, rest)
}

func proxy(name string, second int) string {
	return fmt.Sprintf(`{apiVersion: epic.acnodal.io/v1, kind: GWProxy, spec: {}, metadata: {name: %s, creationTimestamp: %q}}`,
		name, time.Unix(int64(second), 0).UTC().Format(time.RFC3339))
}

func TestLimit(t *testing.T) {
	refused, changes := map[string]bool{}, 0
	w := frontendtest.New(t, frontend.FrontEnd{AddToScheme: epicv1.AddToScheme, Declare: func(b *frontend.Builder) {
		applicants := graph.FlatMap(frontend.Watch(b, &epicv1.GWProxy{}), graph.Same,
			func(_ *graph.Reader, name frontend.Name, p *epicv1.GWProxy) map[fleet.ID]tenancy.Applicant {
				return map[fleet.ID]tenancy.Applicant{{Namespace: name.Namespace, Name: name.Name}: {Created: p.CreationTimestamp.Time, Serving: name.Name == "serving"}}
			})
		graph.Watch(tenancy.Limit(b, applicants), func(id fleet.ID, fault status.Fault, _ bool) {
			changes++
			if refused[id.Name] = true; !fault.Exists() {
				delete(refused, id.Name)
			}
		})
	}})
	expect := func(want string) {
		t.Helper()
		if got := strings.Join(slices.Sorted(maps.Keys(refused)), " "); got != want {
			t.Fatalf("refused are %q, want %q", got, want)
		}
	}
	for i := 1; i <= 20; i++ {
		w.Apply(proxy(fmt.Sprint("p", i), i))
	}
	w.Apply(proxy("serving", 20), object("Account", "other", "strict", "spec: {proxyLimit: 0}"))
	expect("")
	w.Apply(object("Account", "default", "plain", ""), object("Account", "default", "ample", "spec: {proxyLimit: 100}"))
	expect("p20")

	changes = 0
	w.Apply(proxy("late", 30))
	if expect("late p20"); changes != 1 {
		t.Errorf("one new proxy changed %d verdicts", changes)
	}
	w.Remove(proxy("p1", 1))
	expect("late")
	w.Apply(object("Account", "default", "plain", "spec: {proxyLimit: 0}"))
	if len(refused) != 21 {
		t.Errorf("a limit of 0 refuses %d of 21", len(refused))
	}
	w.Remove(object("Account", "default", "plain", ""))
	expect("")
}

func TestOnlyOneEPICCounts(t *testing.T) {
	var image string
	w := frontendtest.New(t, frontend.FrontEnd{AddToScheme: epicv1.AddToScheme, Declare: func(b *frontend.Builder) {
		read := tenancy.DefaultImage(b)
		graph.Map(frontend.Watch(b, &epicv1.GWProxy{}), graph.Same, func(r *graph.Reader, _ frontend.Name, _ *epicv1.GWProxy) (string, bool) {
			image = read(r)
			return image, true
		})
	}}, proxy("reader", 0), object("EPIC", "epic", "other", "spec: {envoy-image: a}"))
	w.ExpectFault("EPIC/other", "WrongName")

	for _, c := range []struct{ namespace, spec, reason, image, unsupported string }{
		{"tenant", "envoy-image: b", "WrongName", "", ""},
		{"epic", "envoy-image: c, base: {gue-endpoint: {}}", "", "c", ""},
		{
			"epic", "envoy-image: e, eds-image: x, xds-image: x, service-cidr: 10.0.0.0/8, base: {gue-ingress-nics: [eth0], gue-endpoint: {epic-port: {port: 1}}}",
			"", "e", "spec.eds-image spec.xds-image spec.service-cidr spec.base.gue-ingress-nics spec.base.gue-endpoint ",
		},
	} {
		w.Apply(object("EPIC", c.namespace, "epic", "spec: {"+c.spec+"}"))
		w.ExpectFault("EPIC/epic", c.reason)
		var unsupported string
		for _, u := range w.Verdicts["EPIC/epic"].Unsupported {
			unsupported += u.Field + " "
		}
		if image != c.image || unsupported != c.unsupported {
			t.Errorf("%s: the image is %q, and unsupported are %q", c.spec, image, unsupported)
		}
	}
}
