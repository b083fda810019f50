package lbtemplate

import (
	"net/http"
	"slices"
	"strings"
	texttemplate "text/template"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/template"
)

var funcs = template.Funcs{
	Text: map[string]func(string) string{
		"ToUpper":            strings.ToUpper,
		"DerefStr":           func(s string) string { return s },
		"StripTrailingSlash": func(s string) string { return strings.TrimSuffix(s, "/") },
	},
	Other: texttemplate.FuncMap{
		"HTTPRoutes":         specs(func(s routeSpec) *httpSpec { return s.HTTP }),
		"TCPRoutes":          specs(func(s routeSpec) *tcpSpec { return s.TCP }),
		"HostnameOrDefault":  hostnameOrDefault,
		"StatusToResponse":   statusToResponse,
		"RefWeightsTotal":    refWeightsTotal,
		"RuleRedirect":       ruleRedirect,
		"PathTypeExact":      isType(epicv1.MatchExact),
		"PathTypePathPrefix": isType(epicv1.MatchPathPrefix),
		"HeaderTypeExact":    isType(epicv1.MatchExact),
		"HeaderTypeRegex":    isType(epicv1.MatchRegex),
	},
}

func specs[Spec any](pick func(routeSpec) *Spec) func([]route) []*Spec {
	return func(routes []route) []*Spec {
		var picked []*Spec
		for i := range routes {
			if spec := pick(routes[i].Spec); spec != nil {
				picked = append(picked, spec)
			}
		}
		return slices.Clip(picked)
	}
}

func hostnameOrDefault(hostnames []string) []string {
	if len(hostnames) == 0 {
		return []string{"*"}
	}
	return hostnames
}

func statusToResponse(status int) string {
	if status == http.StatusMovedPermanently {
		return "MOVED_PERMANENTLY"
	}
	return "FOUND"
}

func refWeightsTotal(refs []backendRef) int {
	total := 0
	for i := range refs {
		total += int(*refs[i].Weight)
	}
	return total
}

func ruleRedirect(rule httpRule) bool {
	return slices.ContainsFunc(rule.Filters, func(f filter) bool { return f.RequestRedirect != nil })
}

func isType(want epicv1.MatchType) func(*epicv1.MatchType) bool {
	return func(t *epicv1.MatchType) bool { return t != nil && *t == want }
}
