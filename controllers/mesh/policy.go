package mesh

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
)

// maxCallers bounds the annotation of one Service. Each is tested on every read of a connection.
const maxCallers = 256

// policy is who may call one Service through one mesh.
type policy struct {
	// grants also have the broader form of each entry, switched off. A connection keeps the grants
	// that it began with, and so stays open when its entry gives way to one that covers it.
	grants []model.Grant
	on     []string
	// ignored has the entries that name no caller.
	ignored []string
}

func policyName(service frontend.Name) string { return "policy:" + service.String() }

func callersOf(domain string) string { return "spiffe://" + domain + "/ns/" }

func policyOf(m *mesh, name frontend.Name, service *endpoints.Service) (p policy) {
	on := map[model.Condition]bool{}
	everyone := model.Condition{Kind: model.HasPrefix, Value: callersOf(m.Domain)}
	on[everyone] = m.spec.DefaultNetworkPolicy == meshv1.PolicyAccept
	for i, entry := range splitList(service.Annotations[meshv1.AllowAnnotation]) {
		namespace, account, hasAccount := strings.Cut(entry, "/")
		whole := model.Condition{Kind: model.HasPrefix, Value: everyone.Value + namespace + "/sa/"}
		switch {
		case entry == "*":
			on[everyone] = true
		case i >= maxCallers || len(validation.IsDNS1123Label(namespace)) > 0 || hasAccount && account != "*" && len(validation.IsDNS1123Subdomain(account)) > 0:
			p.ignored = append(p.ignored, entry)
		case !hasAccount || account == "*":
			on[whole] = true
		default:
			if on[model.Condition{Value: whole.Value + account}] = true; !on[whole] {
				on[whole] = false
			}
		}
	}
	for _, callers := range slices.SortedFunc(maps.Keys(on), func(a, b model.Condition) int { return cmp.Compare(a.Value, b.Value) }) {
		grant := model.Grant{Callers: callers, Switch: "mesh.grant." + envoy.Digest([]string{name.String(), callers.Value})}
		if p.grants = append(p.grants, grant); on[callers] {
			p.on = append(p.on, grant.Switch)
		}
	}
	return p
}
