package ingress

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pennant/pennant/controllers/contour/internal/annotation"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
)

const nginxPrefix = "nginx.ingress.kubernetes.io/"

// The annotations by which other controllers restrict who may send a request.
var (
	// guardPrefixes start those for passwords, tokens, external checks, client certificates and denied addresses.
	guardPrefixes = []string{
		nginxPrefix + "auth-", nginxPrefix + "denylist-source-range",
		"ingress.kubernetes.io/auth-", "ingress.kubernetes.io/denylist-source-range",
		"nginx.org/basic-auth-", "nginx.com/jwt-",
		"haproxy.org/auth-", "haproxy.org/deny-list", "haproxy.org/blacklist",
	}
	allowLists = []string{
		nginxPrefix + "whitelist-source-range", nginxPrefix + "allowlist-source-range",
		"ingress.kubernetes.io/whitelist-source-range", "ingress.kubernetes.io/allowlist-source-range",
		"haproxy.org/allow-list", "haproxy.org/whitelist",
	}
)

func concernsAccess(name string) bool {
	return slices.Contains(allowLists, name) || slices.ContainsFunc(guardPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// accessControl refuses an Ingress whose author counts on a check that would not be made.
func accessControl(annotations map[string]string) status.Fault {
	var guards []string
	for name, value := range annotations {
		if concernsAccess(name) && !admitsEveryone(name, value) {
			guards = append(guards, name)
		}
	}
	if len(guards) == 0 {
		return status.Fault{}
	}
	slices.Sort(guards)
	fault := status.Faultf("UnsupportedAccessControl",
		"metadata.annotations: every path answers 403, since Pennant cannot enforce %s", strings.Join(guards, ", "))
	if slices.ContainsFunc(guards, func(name string) bool { return strings.Contains(name, "/auth-tls-") }) {
		fault.Message += "; other Ingresses' paths for these hosts are served with no client certificate"
	}
	return fault
}

// admitsEveryone knows the allow list that cert-manager puts on each of its solvers.
func admitsEveryone(name, value string) bool {
	entries := annotation.SplitList(value)
	return len(entries) == 0 || slices.Contains(allowLists, name) && slices.Contains(entries, "0.0.0.0/0")
}

// guarded returns all that another controller may have taken a path to cover.
// ingress-nginx reads an expression, of any pathType, as a prefix in either case.
func guarded(path model.Path) model.Path {
	const operators = `^$*+?|\()[]{}`
	if !strings.ContainsAny(path.Value, operators) {
		return path
	}
	whole := model.Path{Kind: model.RegexPath, Value: "(?i)(?:" + path.Value + ").*"}
	if envoy.CheckRoute(model.Route{Match: model.Match{Path: whole}, Respond: forbidden}) == nil {
		return whole
	}
	// It needs more than RE2, so all under the segments before its first operator is covered.
	literal := path.Value[:strings.IndexAny(path.Value, operators+".")]
	return model.Path{Kind: model.RegexPath, Value: "(?i)" + regexp.QuoteMeta(literal[:strings.LastIndex(literal, "/")+1]) + ".*"}
}
