package httpproxy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/routing"
)

func (l *lowering) rewrites(at *field.Path, wish *contourv1.PathRewritePolicy, matched model.Path) []contourv1.ReplacePrefix {
	if wish == nil || len(wish.ReplacePrefix) == 0 {
		return nil
	}
	if matched.Kind != model.StringPrefix {
		l.fail(inRewrite, "MustHavePrefix", at, "it needs a route that matches by prefix")
	}
	seen := map[string]bool{}
	for i, entry := range wish.ReplacePrefix {
		at := at.Child("replacePrefix").Index(i)
		switch {
		case !seen[entry.Prefix]:
		case entry.Prefix == "":
			l.fail(inRewrite, "AmbiguousReplacement", at, "an earlier entry has no prefix either")
		default:
			l.fail(inRewrite, "DuplicateReplacement", at, fmt.Sprintf("an earlier entry has the prefix %q too", entry.Prefix))
		}
		seen[entry.Prefix] = true
		trial := route{Route: claims.Route{Route: model.Route{Match: everything, Forward: &model.Forward{Backends: []model.Backend{{Cluster: model.NoCluster}}}}}}
		l.check(inRewrite, routing.ReasonInvalidRoute, at, envoy.CheckRoute(trial.withRewrite(&model.PathRewrite{Prefix: true, Value: entry.Replacement})))
	}
	return wish.ReplacePrefix
}

func longestRewrite(entries []contourv1.ReplacePrefix) *model.PathRewrite {
	if len(entries) == 0 {
		return nil
	}
	longest := slices.MaxFunc(entries, func(a, b contourv1.ReplacePrefix) int { return cmp.Compare(len(a.Replacement), len(b.Replacement)) })
	return &model.PathRewrite{Prefix: true, Value: longest.Replacement}
}

// rewrite returns the one for the route's whole prefix, if it has any.
func (r *route) rewrite() *model.PathRewrite {
	for _, prefix := range []string{r.Match.Path.Value, ""} {
		if i := slices.IndexFunc(r.rewrites, func(entry contourv1.ReplacePrefix) bool { return entry.Prefix == prefix }); i >= 0 {
			return &model.PathRewrite{Prefix: true, Value: r.rewrites[i].Replacement}
		}
	}
	return nil
}

func (r *route) withRewrite(rewrite *model.PathRewrite) model.Route {
	out := r.Route.Route
	if rewrite != nil {
		forward, extras := *out.Forward, ptr.Deref(out.Forward.Extras, model.Extras{})
		extras.Path, forward.Extras, out.Forward = rewrite, &extras, &forward
	}
	return out
}

// applyRewrites takes routes in order, no two with one match. Where a route for /p/ or /p has
// its twin, each replaces just what it matched. Otherwise one for /p/ also takes /p.
func applyRewrites(routes []route) []route {
	var twins []route
	for i := range routes {
		r := &routes[i]
		rewrite := r.rewrite()
		if rewrite == nil {
			continue
		}
		twin := *r
		bare, hasSlash := strings.CutSuffix(r.Match.Path.Value, "/")
		if twin.Match.Path.Value = bare; !hasSlash {
			twin.Match.Path.Value += "/"
		}
		_, rewrite.Verbatim = slices.BinarySearchFunc(routes, twin, byMatch)
		r.Route.Route = r.withRewrite(rewrite)
		if hasSlash && bare != "" && !rewrite.Verbatim {
			twin.Forward = r.Forward
			twins = append(twins, twin)
		}
	}
	return append(routes, twins...)
}

func byMatch(a, b route) int { return claims.CompareMatches(a.Match, b.Match) }
