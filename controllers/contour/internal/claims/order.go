package claims

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pennant/pennant/internal/model"
)

// acmePrefix starts the paths at which a certificate authority checks a host over HTTP.
const acmePrefix = "/.well-known/acme-challenge/"

// CompareMatches puts the more specific first. Each has its conditions in the order of [CompareConditions].
func CompareMatches(a, b model.Match) int {
	if order := comparePaths(a.Path, b.Path); order != 0 {
		return order
	}
	return cmp.Or(
		cmp.Compare(methodTests(b), methodTests(a)), cmp.Compare(len(b.Headers), len(a.Headers)), cmp.Compare(len(b.Query), len(a.Query)),
		slices.CompareFunc(a.Headers, b.Headers, CompareConditions), slices.CompareFunc(a.Query, b.Query, CompareConditions),
	)
}

var kindOrder = [...]int{model.Equals: 0, model.Matches: 1, model.HasPrefix: 2, model.HasSuffix: 3, model.Contains: 4, model.Present: 5}

// CompareConditions goes by name, and then puts the narrower kind first.
func CompareConditions(a, b model.Condition) int {
	return cmp.Or(
		cmp.Compare(a.Name, b.Name), cmp.Compare(kindOrder[a.Kind], kindOrder[b.Kind]), cmp.Compare(a.Value, b.Value),
		cmp.Compare(one(a.Invert), one(b.Invert)), cmp.Compare(one(a.AnyCase), one(b.AnyCase)), cmp.Compare(one(a.MissingIsEmpty), one(b.MissingIsEmpty)),
	)
}

func methodTests(m model.Match) int {
	return one(slices.ContainsFunc(m.Headers, func(c model.Condition) bool { return c.Name == ":method" }))
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// liftGuards moves a guard on /admin ahead of an expression such as /.*, which would come first.
func liftGuards(routes []*Route) {
	for i, guard := range routes {
		if !guard.Guard {
			continue
		}
		first := slices.IndexFunc(routes[:i], func(route *Route) bool {
			return !route.Guard && route.Match.Path.Kind == model.RegexPath && !IsChallenge(route.Match.Path) &&
				strings.HasPrefix(guard.Match.Path.Value, LiteralPrefix(route.Match.Path.Value))
		})
		if first >= 0 {
			copy(routes[first+1:i+1], routes[first:i])
			routes[first] = guard
		}
	}
}

// LiteralPrefix returns what an expression has before its first operator.
func LiteralPrefix(expression string) string {
	if i := strings.IndexAny(expression, `.$*+?|\()[{`); i >= 0 {
		return expression[:i]
	}
	return expression
}

// comparePaths puts the more specific path first.
func comparePaths(a, b model.Path) int {
	return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(len(b.Value), len(a.Value)), cmp.Compare(b.Value, a.Value), cmp.Compare(a.Kind, b.Kind))
}

func rank(path model.Path) int {
	switch {
	case path.Kind == model.ExactPath:
		return 0
	case IsChallenge(path): // or an expression such as /.* would take it
		return 1
	case path.Kind == model.RegexPath:
		return 2
	default:
		return 3
	}
}

// IsChallenge says whether a certificate authority checks a host at this path.
func IsChallenge(path model.Path) bool {
	if path.Kind == model.SegmentPrefix {
		path.Value += "/"
	}
	return strings.HasPrefix(path.Value, acmePrefix)
}
