package httpproxy

import (
	"fmt"
	"net/netip"
	"reflect"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/internal/model"
)

func (l *lowering) routePolicies(at *field.Path, wish *contourv1.Route) *model.Policies {
	p := model.Policies{
		Addresses: l.addresses(at, wish.IPAllowFilterPolicy, wish.IPDenyFilterPolicy),
		Cookies:   l.cookies(inRoute, at, wish.CookieRewritePolicies, nil), Check: checkOf(wish.AuthPolicy),
	}
	p.LocalLimit, p.GlobalLimit = l.rateLimits(inRoute, at.Child("rateLimitPolicy"), wish.RateLimitPolicy)
	if token := wish.JWTVerificationPolicy; token != nil && *token != (contourv1.JWTVerificationPolicy{}) {
		if p.Token = (&model.Token{Provider: token.Require}); token.Disabled && token.Require != "" {
			l.fail(inJWT, "InvalidJWTVerificationPolicy", at.Child("jwtVerificationPolicy"), "it can have require or disabled, but not both")
		}
	}
	return unlessEmpty(p)
}

func unlessEmpty[T any](value T) *T {
	if reflect.ValueOf(value).IsZero() {
		return nil
	}
	return &value
}

func checkOf(wish *contourv1.AuthorizationPolicy) *model.Check {
	if wish == nil {
		return nil
	}
	return &model.Check{Skip: wish.Disabled, Context: wish.Context}
}

func (l *lowering) addresses(owner *field.Path, allow, deny []contourv1.IPFilterPolicy) *model.AddressFilter {
	filter, at, entries := &model.AddressFilter{Allow: true}, owner.Child("ipAllowPolicy"), allow
	switch {
	case len(allow)+len(deny) == 0:
		return nil
	case len(allow) == 0:
		filter.Allow, at, entries = false, owner.Child("ipDenyPolicy"), deny
	case len(deny) > 0:
		l.fail(inIPFilter, "IncompatibleIPAddressFilters", owner, "it can have ipAllowPolicy or ipDenyPolicy, but not both")
	}
	for i, entry := range entries {
		prefix, err := netip.ParsePrefix(entry.CIDR)
		if address, notBare := netip.ParseAddr(entry.CIDR); notBare == nil {
			prefix, err = netip.PrefixFrom(address, address.BitLen()), nil
		}
		// Envoy sees such a client's address as IPv4.
		if prefix = prefix.Masked(); prefix.Addr().Is4In6() {
			prefix = netip.PrefixFrom(prefix.Addr().Unmap(), prefix.Bits()-96)
		}
		switch {
		case err != nil:
			l.fail(inIPFilter, "InvalidCIDR", at.Index(i).Child("cidr"), fmt.Sprintf("%q is neither a range such as 10.0.0.0/8 nor an address", entry.CIDR))
		case entry.Source == "Peer":
			filter.Peers = append(filter.Peers, prefix)
		default:
			filter.Remotes = append(filter.Remotes, prefix)
		}
	}
	return filter
}

var literalOrigin = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*://([a-zA-Z0-9_.-]+|\[[0-9a-fA-F]*:[0-9a-fA-F:.]+\])(:\d+)?$`)

func (l *lowering) cors(at *field.Path, wish *contourv1.CORSPolicy) *model.CORS {
	if wish == nil {
		return nil
	}
	const reason = "PolicyDidNotParse"
	// Each list is one entry, so that it is sent just as it was written.
	asWritten := func(values []contourv1.CORSHeaderValue) []string {
		texts := make([]string, len(values))
		for i, value := range values {
			texts[i] = string(value)
		}
		return []string{strings.Join(texts, ",")}
	}
	policy := &model.CORS{
		Methods: asWritten(wish.AllowMethods), Headers: asWritten(wish.AllowHeaders), Exposed: asWritten(wish.ExposeHeaders),
		Credentials: wish.AllowCredentials, PrivateNetwork: wish.AllowPrivateNetwork, MaxAge: -1, PassStrangers: true,
	}
	if wish.MaxAge != "" {
		policy.MaxAge = l.duration(inCORS, reason, at.Child("maxAge"), wish.MaxAge)
	}
	for i, origin := range wish.AllowOrigin {
		test := model.Condition{Name: "origin", Value: origin, AnyCase: true}
		if origin != "*" && !literalOrigin.MatchString(origin) {
			test.Kind, test.AnyCase = model.Matches, false
		}
		l.check(inCORS, reason, at.Child("allowOrigin").Index(i), checkMatch(model.Match{Path: everything.Path, Headers: []model.Condition{test}}))
		policy.OriginTests = append(policy.OriginTests, test)
	}
	return policy
}
