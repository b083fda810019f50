package httpproxy

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/model"
)

const reasonBadLimit = "RateLimitPolicyNotValid"

var units = map[string]time.Duration{"second": time.Second, "minute": time.Minute, "hour": time.Hour}

func (l *lowering) rateLimits(part string, at *field.Path, wish *contourv1.RateLimitPolicy) (*model.LocalLimit, *model.GlobalLimit) {
	if wish == nil {
		return nil, nil
	}
	global := l.globalLimit(part, at.Child("global"), wish.Global)
	if global != nil && len(global.Descriptors) > 0 {
		l.needLimitService(part, at.Child("global"))
	}
	return l.localLimit(part, at.Child("local"), wish.Local), global
}

func (l *lowering) localLimit(part string, at *field.Path, wish *contourv1.LocalRateLimitPolicy) *model.LocalLimit {
	if wish == nil {
		return nil
	}
	limit := &model.LocalLimit{Requests: count(wish.Requests), Burst: count(wish.Burst), Per: units[wish.Unit], Status: int(wish.ResponseStatusCode)}
	if limit.Requests == 0 || limit.Per == 0 {
		l.fail(part, reasonBadLimit, at, "it needs at least one request, and a unit of second, minute or hour")
	}
	if limit.Status != 0 && !envoy.CanRefuseWith(limit.Status) {
		l.ignore(true, part, at.Child("responseStatusCode"), fmt.Sprintf("Envoy has no name for %d, so 429 applies", limit.Status))
		limit.Status = 0
	}
	var names []string
	for _, header := range wish.ResponseHeadersToAdd {
		names, limit.Headers = append(names, header.Name), append(limit.Headers, model.Header{Name: header.Name, Value: header.Value, Variables: true})
	}
	l.distinct(part, reasonBadLimit, at.Child("responseHeadersToAdd"), names, strings.ToLower)
	l.check(part, reasonBadLimit, at.Child("responseHeadersToAdd"), envoy.CheckRoute(model.Route{Match: everything, Respond: malformed, ResponseHeaders: &model.HeaderEdits{Set: limit.Headers}}))
	return limit
}

// needLimitService only warns of one that cannot be reached: its failOpen then decides.
func (l *lowering) needLimitService(part string, at *field.Path) {
	if l.server.RateLimits == nil {
		l.fail(part, reasonBadLimit, at, fmt.Sprintf("%s has no rateLimitService", l.server))
		return
	}
	name := frontend.Name(l.server.RateLimits.ExtensionService)
	if service, _ := l.extensions.Get(l.reader, name); !service.speaksGRPC() {
		l.warn(part, reasonNoExtension, at, fmt.Sprintf("ExtensionService %s, which %s asks, is missing, invalid or not of HTTP/2", name, l.server))
	}
}

func (l *lowering) globalLimit(part string, at *field.Path, wish *contourv1.GlobalRateLimitPolicy) *model.GlobalLimit {
	if wish == nil || !wish.Disabled && len(wish.Descriptors) == 0 {
		return nil
	}
	limit := &model.GlobalLimit{}
	if wish.Disabled {
		return limit
	}
	before := l.faults
	for i, descriptor := range wish.Descriptors {
		entries := make([]model.DescriptorEntry, len(descriptor.Entries))
		for j, entry := range descriptor.Entries {
			entries[j] = l.descriptorEntry(part, at.Child("descriptors").Index(i).Child("entries").Index(j), entry)
		}
		limit.Descriptors = append(limit.Descriptors, entries)
	}
	if l.faults == before {
		l.check(part, reasonBadLimit, at, envoy.CheckRoute(model.Route{Match: everything, Respond: malformed, Policies: &model.Policies{GlobalLimit: limit}}))
	}
	return limit
}

func (l *lowering) descriptorEntry(part string, at *field.Path, wish contourv1.RateLimitDescriptorEntry) (entry model.DescriptorEntry) {
	switch test := wish.RequestHeaderValueMatch; {
	case howMany(wish.GenericKey != nil, wish.RequestHeader != nil, test != nil, wish.RemoteAddress != nil) != 1:
		l.fail(part, reasonBadLimit, at, "it must have exactly one field")
	case wish.GenericKey != nil:
		entry = model.DescriptorEntry{Kind: model.FixedEntry, Key: wish.GenericKey.Key, Value: wish.GenericKey.Value}
	case wish.RequestHeader != nil:
		entry = model.DescriptorEntry{Kind: model.HeaderEntry, Key: wish.RequestHeader.DescriptorKey, Value: wish.RequestHeader.HeaderName}
	case wish.RemoteAddress != nil:
		entry.Kind = model.AddressEntry
	default:
		if entry.Kind, entry.Value = model.MatchingEntry, test.Value; !ptr.Deref(test.ExpectMatch, true) {
			entry.Kind = model.NotMatchingEntry
		}
		for i := range test.Headers {
			entry.Headers = append(entry.Headers, l.headerTest(part, reasonBadLimit, at.Child("requestHeaderValueMatch", "headers").Index(i), &test.Headers[i])...)
		}
	}
	return entry
}

// CheckGlobalLimit says what is wrong with a Contour's default policy.
func CheckGlobalLimit(at *field.Path, wish *contourv1.GlobalRateLimitPolicy) error {
	var l lowering
	l.globalLimit(inSpec, at, wish)
	if i := slices.IndexFunc(l.found, func(f finding) bool { return !f.warning }); i >= 0 {
		return errors.New(l.found[i].Message)
	}
	return nil
}
