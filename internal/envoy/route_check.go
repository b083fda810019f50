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

// maxBody is the longest that Envoy lets a route answer with.
const maxBody = 4096

// CheckRoute returns nil only if Envoy will accept the route in any host.
// Envoy rejects a table whole, so one bad route would block every other.
func CheckRoute(r model.Route) error {
	_, err := MeasureRoute(r)
	return err
}

// MeasureRoute is [CheckRoute], and returns the bytes that the route adds to a host.
func MeasureRoute(r model.Route) (size int, err error) {
	if err := checkRoute(r); err != nil {
		return 0, err
	}
	var p packer
	for _, route := range p.appendRoute(nil, model.AnyHost, r) {
		packed, err := snapshot.Pack(route)
		if err != nil {
			return 0, err
		}
		size += len(packed.GetValue())
	}
	return size, p.err
}

// checkRoute leaves regular expressions and limits on size to package snapshot.
func checkRoute(r model.Route) error {
	return cmp.Or(
		checkText("the source", r.Source), checkMatch(r.Match), checkAction(r),
		checkEdits(r.RequestHeaders), checkEdits(r.ResponseHeaders), checkPolicies(r.Policies),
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
		return cmp.Or(checkBackends(r.Forward.Backends), checkTimeout(r.Forward.Timeout), checkRetry(r.Forward.Retry),
			checkExtras(r.Forward.Extras, r.Match.Path))
	case redirects && !forwards && !responds:
		if _, known := redirectCodes[r.Redirect.Status]; !known || !slices.Contains([]string{"", "http", "https"}, r.Redirect.Scheme) {
			return fmt.Errorf("cannot redirect to scheme %q with status %d", r.Redirect.Scheme, r.Redirect.Status)
		}
		return cmp.Or(checkHost(r.Redirect.Host), checkRewrite(r.Redirect.Path, r.Match.Path, true))
	case responds && !forwards && !redirects:
		if r.Respond.Status < 200 || r.Respond.Status > 599 {
			return fmt.Errorf("the status %d is not from 200 to 599", r.Respond.Status)
		}
		if len(r.Respond.Body) > maxBody {
			return fmt.Errorf("the body has %d bytes, over the limit of %d", len(r.Respond.Body), maxBody)
		}
	default:
		return errors.New("a route must do exactly one of forwarding, redirecting and responding")
	}
	return nil
}

func checkBackends(backends []model.Backend) error {
	var total uint64
	for _, b := range backends {
		err := checkCluster(b.Cluster)
		if b.Edits != nil {
			err = cmp.Or(err, checkEdits(b.Edits.RequestHeaders), checkEdits(b.Edits.ResponseHeaders), checkHost(b.Edits.Host), checkCookies(b.Edits.Cookies))
		}
		if err != nil {
			return err
		}
		total += uint64(b.Weight)
	}
	if len(backends) != 1 && (total == 0 || total > math.MaxUint32) {
		return fmt.Errorf("the backends' weights must add up to between 1 and %d", uint32(math.MaxUint32))
	}
	return nil
}

func checkCluster(name string) error {
	if name == "" {
		return errors.New("a backend has no name")
	}
	return checkText("a backend's name", name)
}

func checkExtras(extras *model.Extras, matched model.Path) error {
	if extras == nil {
		return nil
	}
	err := cmp.Or(checkHost(extras.Host), checkRewrite(extras.Path, matched, false), checkTimeout(extras.Idle))
	for _, mirror := range extras.Mirrors {
		err = cmp.Or(err, checkCluster(mirror.Cluster))
	}
	return err
}

func checkHost(host string) error {
	if !httpguts.ValidHostHeader(host) {
		return fmt.Errorf("%q is not a host", host)
	}
	return nil
}

func checkRewrite(rewrite *model.PathRewrite, matched model.Path, redirects bool) error {
	if rewrite == nil {
		return nil
	}
	switch path := rewrite.Value; {
	case rewrite.Prefix && !rewrite.Verbatim && matched.Kind != model.SegmentPrefix && matched.Kind != model.StringPrefix:
		return errors.New("a prefix can be replaced only where the path is matched by prefix")
	case path != "" && path[0] != '/' || strings.ContainsAny(path, " \t#"):
		return fmt.Errorf("the new path %q must start with a slash, and hold no space or #", path)
	case strings.Contains(path, "?") && (rewrite.Prefix || !redirects):
		return fmt.Errorf("the new path %q has a query, as only the whole path of a redirect may", path)
	}
	return checkText("the new path", rewrite.Value)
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
	for _, h := range slices.Concat(edits.Set, edits.Add) {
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
