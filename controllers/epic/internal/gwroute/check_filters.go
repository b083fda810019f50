package gwroute

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
)

// The types of filter.
const (
	requestHeaders  = "RequestHeaderModifier"
	responseHeaders = "ResponseHeaderModifier"
	mirror          = "RequestMirror"
	redirect        = "RequestRedirect"
	rewrite         = "URLRewrite"
	extension       = "ExtensionRef"
)

// filters says whether a rule's filters are sound, each by itself, together,
// and with all of its matches.
func (c *checker) filters(field string, filters []epicv1.HTTPRouteFilter, matches []epicv1.HTTPRouteMatch) bool {
	// A filter depends on a match only through its path.
	match := epicv1.HTTPRouteMatch{}
	for _, m := range matches {
		if match.Path == nil || *m.Path.Type != epicv1.MatchPathPrefix {
			match.Path = m.Path
		}
	}
	for i, f := range filters {
		field := item(field, i)
		if !c.passes(field, checkShape(f)) || !c.passes(field, checkCompany(f, filters[:i])) || !c.passes(field, checkFilter(f, match)) {
			return false
		}
	}
	return true
}

func (c *checker) backendFilters(field string, filters []epicv1.HTTPRouteFilter) bool {
	for i, f := range filters {
		if f.Type != requestHeaders && f.Type != responseHeaders && f.Type != extension {
			return c.passes(item(field, i), fmt.Errorf("%s is a filter of a rule, and cannot be one of a backend", f.Type))
		}
	}
	return c.filters(field, filters, nil)
}

func checkShape(f epicv1.HTTPRouteFilter) error {
	set := map[string]bool{
		requestHeaders: f.RequestHeaderModifier != nil, responseHeaders: f.ResponseHeaderModifier != nil, mirror: f.RequestMirror != nil,
		redirect: f.RequestRedirect != nil, rewrite: f.URLRewrite != nil, extension: f.ExtensionRef != nil,
	}
	sound := set[f.Type]
	for kind, isSet := range set {
		sound = sound && (!isSet || kind == f.Type)
	}
	if !sound {
		return fmt.Errorf("a filter of type %s must have the field of that name, and no other", f.Type)
	}
	return nil
}

func checkCompany(f epicv1.HTTPRouteFilter, earlier []epicv1.HTTPRouteFilter) error {
	for _, other := range earlier {
		switch {
		case other.Type == f.Type && f.Type != mirror && f.Type != extension:
			return fmt.Errorf("there is a filter of type %s already", f.Type)
		case other.Type == redirect && f.Type == rewrite, other.Type == rewrite && f.Type == redirect:
			return fmt.Errorf("a rule cannot have both %s and %s", redirect, rewrite)
		}
	}
	return nil
}

// checkFilter takes one that has the right shape.
func checkFilter(f epicv1.HTTPRouteFilter, match epicv1.HTTPRouteMatch) (err error) {
	switch f.Type {
	case requestHeaders:
		err = checkHeaderFilter(f.RequestHeaderModifier)
	case responseHeaders:
		err = checkHeaderFilter(f.ResponseHeaderModifier)
	case mirror:
		err = checkBackendName(f.RequestMirror.BackendRef.Name)
	case redirect:
		err = checkURL(f.RequestRedirect.Hostname, f.RequestRedirect.Path)
	case rewrite:
		err = checkURL(f.URLRewrite.Hostname, f.URLRewrite.Path)
	}
	if err != nil {
		return err
	}
	sample := Lowering{Scheme: "http", Port: model.DefaultPort("http"), Cluster: func(backend string) string { return "sample/" + backend }}
	return envoy.CheckRoute(sample.Route(Rule{Match: match, Filters: []epicv1.HTTPRouteFilter{f}, Backends: []epicv1.HTTPBackendRef{{}}}))
}

// checkHeaderFilter refuses edits that would undo one another.
func checkHeaderFilter(f *epicv1.HTTPHeaderFilter) error {
	for i, h := range f.Set {
		same := func(other epicv1.HTTPHeader) bool { return strings.EqualFold(other.Name, h.Name) }
		if slices.ContainsFunc(f.Set[:i], same) || slices.ContainsFunc(f.Add, same) {
			return fmt.Errorf("the header %q is set, and given another value too", h.Name)
		}
	}
	return nil
}

func checkURL(host *string, path *epicv1.HTTPPathModifier) error {
	if host != nil && (*host == "" || strings.Contains(*host, "*")) {
		return fmt.Errorf("the hostname %q must name one host", *host)
	}
	if path == nil {
		return nil
	}
	if (path.Type == "ReplaceFullPath") != (path.ReplaceFullPath != nil) || (path.Type == "ReplacePrefixMatch") != (path.ReplacePrefixMatch != nil) {
		return errors.New("its path must have the field that the path's type names, and not the other")
	}
	return nil
}
