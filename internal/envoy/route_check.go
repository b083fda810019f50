package envoy

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/http/httpguts"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// CheckRoute returns nil only if Envoy will accept the route in any host.
// Envoy rejects a table whole, so one bad route would block every other.
func CheckRoute(r model.Route) error {
	if err := checkRoute(r); err != nil {
		return err
	}
	_, err := snapshot.Pack(route(model.AnyHost, r))
	return err
}

// checkRoute leaves regular expressions and limits on size to package snapshot.
func checkRoute(r model.Route) error {
	return cmp.Or(
		checkText("the source", r.Source), checkMatch(r.Match), checkAction(r),
		checkEdits(r.RequestHeaders), checkEdits(r.ResponseHeaders),
	)
}

func checkText(what, text string) error {
	if !utf8.ValidString(text) || !httpguts.ValidHeaderFieldValue(text) {
		return fmt.Errorf("%s holds a control character or is not UTF-8", what)
	}
	return nil
}

func checkMatch(m model.Match) error {
	if path := m.Path.Value; m.Path.Kind == model.SegmentPrefix && (strings.ContainsAny(path, "?#") || strings.HasSuffix(path, "/")) {
		return fmt.Errorf("the prefix %q must not hold ? or #, nor end in a slash", path)
	}
	err := checkText("the path", m.Path.Value)
	for _, c := range m.Headers {
		err = cmp.Or(err, checkHeaderName(strings.TrimPrefix(c.Name, ":")), checkText("a header's value", c.Value))
	}
	for _, c := range m.Query {
		err = cmp.Or(err, checkText("a query parameter's name", c.Name), checkText("a query parameter's value", c.Value))
	}
	return err
}

func checkAction(r model.Route) error {
	switch forwards, redirects, responds := r.Forward != nil, r.Redirect != nil, r.Respond != nil; {
	case forwards && !redirects && !responds:
		return cmp.Or(checkBackends(r.Forward.Backends), checkTimeout(r.Forward.Timeout), checkRetry(r.Forward.Retry))
	case redirects && !forwards && !responds:
		if _, known := redirectCodes[r.Redirect.Status]; !known || r.Redirect.Scheme != "http" && r.Redirect.Scheme != "https" {
			return fmt.Errorf("cannot redirect to scheme %q with status %d", r.Redirect.Scheme, r.Redirect.Status)
		}
	case responds && !forwards && !redirects:
		if r.Respond.Status < 200 || r.Respond.Status > 599 {
			return fmt.Errorf("the status %d is not from 200 to 599", r.Respond.Status)
		}
	default:
		return errors.New("a route must do exactly one of forwarding, redirecting and responding")
	}
	return nil
}

func checkBackends(backends []model.Backend) error {
	var total uint64
	for _, b := range backends {
		if b.Cluster == "" {
			return errors.New("a backend has no name")
		}
		if err := checkText("a backend's name", b.Cluster); err != nil {
			return err
		}
		total += uint64(b.Weight)
	}
	if len(backends) != 1 && (total == 0 || total > math.MaxUint32) {
		return fmt.Errorf("the backends' weights must add up to between 1 and %d", uint32(math.MaxUint32))
	}
	return nil
}

func checkTimeout(t model.Timeout) error {
	if t < 0 && t != model.NoTimeout {
		return errors.New("a timeout is negative")
	}
	return nil
}

func checkRetry(retry *model.Retry) error {
	if retry == nil {
		return nil
	}
	return cmp.Or(checkText("a retry condition", strings.Join(retry.On, ",")), checkTimeout(retry.PerTry))
}

func checkEdits(edits *model.HeaderEdits) (err error) {
	if edits == nil {
		return nil
	}
	names := slices.Clone(edits.Remove)
	for _, h := range edits.Set {
		names, err = append(names, h.Name), cmp.Or(err, checkHeaderValue(h.Value))
	}
	for _, name := range names {
		if strings.HasPrefix(name, ":") || strings.EqualFold(name, "host") {
			return fmt.Errorf("the header %q cannot be edited", name)
		}
		err = cmp.Or(err, checkHeaderName(name))
	}
	return err
}

// rewrittenCommand finds the old commands that Envoy respells in a header's
// value before it looks at escapes.
var rewrittenCommand = regexp.MustCompile(`%(PER_REQUEST_STATE|UPSTREAM_METADATA|DYNAMIC_METADATA)\(`)

func checkHeaderValue(value string) error {
	if command := rewrittenCommand.FindString(value); command != "" {
		return fmt.Errorf("a header's value holds %q, which Envoy would not leave as it is", command)
	}
	return checkText("a header's value", value)
}

func checkHeaderName(name string) error {
	if !httpguts.ValidHeaderFieldName(name) {
		return fmt.Errorf("%q is not a header's name", name)
	}
	return nil
}
