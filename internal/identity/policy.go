package identity

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
)

// MaxCallers bounds the annotation of one Service. Each is tested on every read of a connection.
const MaxCallers = 256

// Terms are what holds for all the Services of a mesh.
type Terms struct {
	Domains []string
	// Open admits those whom a Service does not name.
	Open bool
	// Within, if any, are the only namespaces that can be admitted, sorted.
	Within []string
}

// Policy is who may call one Service through one mesh.
type Policy struct {
	// Grants also have the broader form of each entry, switched off. A connection keeps the grants
	// that it began with, and so stays open when its entry gives way to one that covers it.
	Grants []model.Grant
	On     []string
	// Ignored has the entries that name no caller.
	Ignored []string
}

// PolicyOf reads the list of a Service's callers.
func (t Terms) PolicyOf(service types.NamespacedName, allowed string) (p Policy) {
	on := map[model.Condition]bool{}
	grant := func(namespace, account string, isOn bool) {
		if _, admissible := slices.BinarySearch(t.Within, namespace); !admissible && len(t.Within) > 0 {
			return
		}
		for _, domain := range t.Domains {
			callers := callersOf(domain, namespace, account)
			on[callers] = on[callers] || isOn
		}
	}
	everyone := t.Open
	for i, entry := range SplitList(allowed) {
		namespace, account, hasAccount := strings.Cut(entry, "/")
		switch {
		case entry == "*":
			everyone = true
		case i >= MaxCallers || len(validation.IsDNS1123Label(namespace)) > 0 || hasAccount && account != "*" && len(validation.IsDNS1123Subdomain(account)) > 0:
			p.Ignored = append(p.Ignored, entry)
		case !hasAccount || account == "*":
			grant(namespace, "", true)
		default:
			grant(namespace, account, true)
			grant(namespace, "", false)
		}
	}
	if grant("", "", everyone); everyone {
		for _, namespace := range t.Within {
			grant(namespace, "", true)
		}
	}
	for _, callers := range slices.SortedFunc(maps.Keys(on), func(a, b model.Condition) int { return cmp.Compare(a.Value, b.Value) }) {
		grant := model.Grant{Callers: callers, Switch: "mesh.grant." + envoy.Digest([]string{service.String(), callers.Value})}
		if p.Grants = append(p.Grants, grant); on[callers] {
			p.On = append(p.On, grant.Switch)
		}
	}
	return p
}

// callersOf reads an empty namespace or account as any.
func callersOf(domain, namespace, account string) model.Condition {
	switch {
	case namespace == "":
		return model.Condition{Kind: model.HasPrefix, Value: model.Identities(domain)}
	case account == "":
		return model.Condition{Kind: model.HasPrefix, Value: model.IdentitiesIn(domain, namespace)}
	}
	return model.Condition{Value: model.IdentitiesIn(domain, namespace) + account}
}

// SplitList returns the entries of a mesh's annotation, which has commas or spaces between them.
func SplitList(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}
