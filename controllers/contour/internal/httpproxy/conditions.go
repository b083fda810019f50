package httpproxy

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
	"k8s.io/apimachinery/pkg/util/validation/field"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
)

var (
	everything = model.Match{Path: model.Path{Kind: model.StringPrefix, Value: "/"}}
	// noPath differs from the prefix / under an include: it adds no slash to /team.
	noPath  = model.Path{Kind: model.StringPrefix}
	slashes = regexp.MustCompile(`//+`)
)

// conditions returns one match, unless it fails. It then returns matches that
// between them take all that the author can have meant, and little else.
func (l *lowering) conditions(part string, at *field.Path, wishes []contourv1.MatchCondition) (matches []model.Match) {
	var headers, query []model.Condition
	for i, wish := range wishes {
		for _, path := range []model.Path{{Kind: model.StringPrefix, Value: wish.Prefix}, {Kind: model.ExactPath, Value: wish.Exact}, {Kind: model.RegexPath, Value: wish.Regex}} {
			if path.Value != "" {
				matches = append(matches, model.Match{Path: l.path(part, at.Index(i), path)})
			}
		}
		if wish.Header != nil {
			headers = append(headers, l.headerTest(part, reasonBadHeaders, at.Index(i).Child("header"), wish.Header)...)
		}
		if wish.QueryParameter != nil {
			query = append(query, l.queryTest(part, at.Index(i).Child("queryParameter"), wish.QueryParameter)...)
		}
	}
	switch {
	case len(matches) == 0:
		matches = []model.Match{{Path: noPath}}
	case len(matches) > 1:
		l.fail(part, reasonBadPath, at, "there can be only one prefix, exact or regex")
	}
	slices.SortFunc(headers, claims.CompareConditions)
	slices.SortFunc(query, claims.CompareConditions)
	for i := range matches {
		matches[i].Headers, matches[i].Query = headers, query
	}
	return matches
}

func (l *lowering) path(part string, at *field.Path, path model.Path) model.Path {
	if path.Value[0] != '/' {
		l.fail(part, reasonBadPath, at, fmt.Sprintf("%q must start with a slash", path.Value))
		path.Value = "/" + strings.TrimPrefix(path.Value, "^")
	}
	path.Value = slashes.ReplaceAllString(path.Value, "/")
	if l.check(part, reasonBadPath, at, checkMatch(model.Match{Path: path})) {
		return path
	}
	sound := claims.LiteralPrefix(path.Value)
	if end := strings.IndexFunc(sound, func(r rune) bool { return r <= ' ' || r > '~' }); end >= 0 {
		sound = sound[:end]
	}
	if path.Kind == model.RegexPath {
		return model.Path{Kind: model.RegexPath, Value: regexp.QuoteMeta(sound) + ".*"}
	}
	return model.Path{Kind: model.StringPrefix, Value: sound}
}

// checkMatch spares the usual match the cost of being encoded.
func checkMatch(m model.Match) error {
	if len(m.Headers)+len(m.Query) == 0 && m.Path.Kind != model.RegexPath && httpguts.ValidHeaderFieldValue(m.Path.Value) {
		return nil
	}
	return envoy.CheckRoute(model.Route{Match: m, Respond: malformed})
}

func (l *lowering) headerTest(part, reason string, at *field.Path, h *contourv1.HeaderMatchCondition) []model.Condition {
	tests := setTests(h.Present, h.IgnoreCase, strings.ToLower(h.Name),
		model.Condition{Kind: model.Equals, Value: h.Exact}, model.Condition{Kind: model.Contains, Value: h.Contains}, model.Condition{Kind: model.Matches, Value: h.Regex},
		model.Condition{Kind: model.Equals, Value: h.NotExact, Invert: true, MissingIsEmpty: h.TreatMissingAsEmpty},
		model.Condition{Kind: model.Contains, Value: h.NotContains, Invert: true, MissingIsEmpty: h.TreatMissingAsEmpty})
	if h.NotPresent {
		tests = append(tests, model.Condition{Name: strings.ToLower(h.Name), Kind: model.Present, Invert: true})
	}
	l.ignore(h.IgnoreCase && h.Regex != "", part, at.Child("ignoreCase"), "start the regex with (?i) instead")
	return l.onlyTest(part, reason, at, tests, func(tests []model.Condition) model.Match { return model.Match{Path: everything.Path, Headers: tests} })
}

func (l *lowering) queryTest(part string, at *field.Path, q *contourv1.QueryParameterMatchCondition) []model.Condition {
	tests := setTests(q.Present, q.IgnoreCase, q.Name,
		model.Condition{Kind: model.Equals, Value: q.Exact}, model.Condition{Kind: model.Contains, Value: q.Contains}, model.Condition{Kind: model.Matches, Value: q.Regex},
		model.Condition{Kind: model.HasPrefix, Value: q.Prefix}, model.Condition{Kind: model.HasSuffix, Value: q.Suffix})
	l.ignore(q.IgnoreCase && q.Regex != "", part, at.Child("ignoreCase"), "start the regex with (?i) instead")
	return l.onlyTest(part, reasonBadQuery, at, tests, func(tests []model.Condition) model.Match { return model.Match{Path: everything.Path, Query: tests} })
}

// setTests returns those that have a value.
func setTests(present, anyCase bool, name string, all ...model.Condition) (tests []model.Condition) {
	for _, test := range all {
		if test.Value != "" {
			test.Name, test.AnyCase = name, anyCase && test.Kind != model.Matches
			tests = append(tests, test)
		}
	}
	if present {
		tests = append(tests, model.Condition{Name: name, Kind: model.Present})
	}
	return tests
}

// onlyTest returns the one test of an entry, or fails and returns a looser one, if any is sound.
func (l *lowering) onlyTest(part, reason string, at *field.Path, tests []model.Condition, matchOf func([]model.Condition) model.Match) []model.Condition {
	if len(tests) != 1 {
		l.fail(part, reason, at, fmt.Sprintf("it has %d tests, and must have one", len(tests)))
	} else if l.check(part, reason, at, checkMatch(matchOf(tests))) {
		return tests
	}
	if tests = loosen(tests); checkMatch(matchOf(tests)) != nil {
		return nil
	}
	return tests
}

// loosen returns what holds wherever any of the tests of one name does.
func loosen(tests []model.Condition) []model.Condition {
	if len(tests) == 0 || slices.ContainsFunc(tests, func(c model.Condition) bool { return c.Invert }) {
		return nil
	}
	return []model.Condition{{Name: tests[0].Name, Kind: model.Present}}
}

// contradictions fails where the tests of a name, which are in order, exclude each other, and loosens those.
func (all *findings) contradictions(part string, at *field.Path, m *model.Match) {
	sound := func(reason string, tests []model.Condition) (kept []model.Condition) {
		for len(tests) > 0 {
			end := 1
			for end < len(tests) && tests[end].Name == tests[0].Name {
				end++
			}
			if problem := contradiction(tests[:end]); problem != "" {
				all.fail(part, reason, at, fmt.Sprintf("counting those of includes, %q has %s", tests[0].Name, problem))
				kept = append(kept, loosen(tests[:end])...)
			} else {
				kept = append(kept, tests[:end]...)
			}
			tests = tests[end:]
		}
		return kept
	}
	m.Headers, m.Query = sound(reasonBadHeaders, m.Headers), sound(reasonBadQuery, m.Query)
}

func contradiction(tests []model.Condition) string {
	exact := 0
	for i, test := range tests {
		if exact += howMany(test.Kind == model.Equals && !test.Invert); exact > 1 {
			return "two exact tests"
		}
		if i > 0 && tests[i-1].Kind == test.Kind && tests[i-1].Value == test.Value && tests[i-1].Invert != test.Invert {
			return "a test and its own negation"
		}
	}
	return ""
}

// needsSlash says whether all that an expression matches starts with one, as the expression does.
func needsSlash(expression string) bool {
	if !strings.Contains(expression, "|") {
		return strings.IndexAny(expression, "?*{") != 1
	}
	literal, _ := literalOf(expression)
	return literal != ""
}

// within returns the match of a route or an include under the includes that lead to it.
func within(outer, inner model.Match) model.Match {
	prefix := strings.TrimSuffix(outer.Path.Value, "/")
	switch path := &inner.Path; {
	case *path == noPath:
		*path = outer.Path
	case prefix == "":
	case path.Kind != model.RegexPath:
		path.Value = prefix + path.Value
	case prefix != outer.Path.Value && !needsSlash(path.Value): // or /team/ would lose its slash, and take /teammate
		rest := path.Value[1:]
		if strings.IndexAny(rest, "?*{+") == 0 {
			rest = path.Value
		}
		path.Value = regexp.QuoteMeta(outer.Path.Value) + "(?:" + rest + ")"
	case strings.Contains(path.Value, "|"): // no alternative may escape the prefix
		path.Value = regexp.QuoteMeta(prefix) + "(?:" + path.Value + ")"
	default:
		path.Value = regexp.QuoteMeta(prefix) + path.Value
	}
	merge := func(a, b []model.Condition) []model.Condition {
		return slices.SortedFunc(slices.Values(slices.Concat(a, b)), claims.CompareConditions)
	}
	inner.Headers, inner.Query = merge(outer.Headers, inner.Headers), merge(outer.Query, inner.Query)
	return inner
}
