package envoy

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	corsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/cors/v3"
	sessionv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/stateful_session/v3"
	cookiev3 "github.com/envoyproxy/go-control-plane/envoy/extensions/http/stateful_session/cookie/v3"
	headerv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/http/stateful_session/header/v3"
	httptypev3 "github.com/envoyproxy/go-control-plane/envoy/type/http/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

// The names of the filters that are idle until a route configures them.
const (
	corsFilter        = "cors"
	authorizeFilter   = "authorize"
	sessionFilter     = "session"
	localLimitFilter  = "rate_limit"
	rbacFilter        = "rbac"
	cookieFilter      = "cookies"
	tokenFilter       = "token"
	checkFilter       = "check"
	globalLimitFilter = "global_limit"
)

func checkPolicies(policies *model.Policies) (err error) {
	if policies == nil {
		return nil
	}
	if c := policies.CORS; c != nil {
		err = checkText("the CORS policy", strings.Join(slices.Concat(c.Origins, c.Methods, c.Headers, c.Exposed), ","))
	}
	for _, a := range policies.Authorize {
		err = cmp.Or(err, checkAuthorize(a))
	}
	if policies.LocalLimit != nil {
		err = cmp.Or(err, checkEdits(&model.HeaderEdits{Set: policies.LocalLimit.Headers}))
	}
	if policies.GlobalLimit != nil {
		err = cmp.Or(err, checkGlobalLimit(policies.GlobalLimit))
	}
	err = cmp.Or(err, checkCookies(policies.Cookies))
	if policies.Session != nil {
		err = cmp.Or(err, checkHeaderName(policies.Session.Name))
	}
	return err
}

func (p *packer) policies(policies *model.Policies) map[string]*anypb.Any {
	if policies == nil {
		return nil
	}
	byFilter := map[string]*anypb.Any{}
	if policies.CORS != nil {
		byFilter[corsFilter] = p.pack(cors(policies.CORS))
	}
	if len(policies.Authorize) > 0 {
		byFilter[authorizeFilter] = p.pack(p.authorizeAll(policies.Authorize))
	}
	if policies.Session != nil {
		byFilter[sessionFilter] = p.pack(p.session(policies.Session))
	}
	if policies.Addresses != nil {
		byFilter[rbacFilter] = p.pack(filterRequests(policies.Addresses))
	}
	if policies.LocalLimit != nil {
		byFilter[localLimitFilter] = p.pack(limitLocally(policies.LocalLimit))
	}
	if policies.GlobalLimit != nil {
		byFilter[globalLimitFilter] = p.pack(limitGlobally(policies.GlobalLimit))
	}
	if len(policies.Cookies) > 0 {
		byFilter[cookieFilter] = p.pack(rewriteCookies(policies.Cookies))
	}
	if policies.Token != nil {
		byFilter[tokenFilter] = p.pack(requireToken(policies.Token))
	}
	if policies.Check != nil {
		byFilter[checkFilter] = p.pack(adjustCheck(policies.Check))
	}
	return byFilter
}

func cors(c *model.CORS) *corsv3.CorsPolicy {
	policy := &corsv3.CorsPolicy{
		AllowMethods: corsList(c.Methods), AllowHeaders: corsList(c.Headers), ExposeHeaders: corsList(c.Exposed),
		AllowCredentials: wrapperspb.Bool(c.Credentials), ForwardNotMatchingPreflights: wrapperspb.Bool(c.PassStrangers),
	}
	if c.MaxAge >= 0 {
		policy.MaxAge = strconv.Itoa(int(c.MaxAge.Seconds()))
	}
	if c.PrivateNetwork {
		policy.AllowPrivateNetworkAccess = wrapperspb.Bool(true)
	}
	for _, test := range c.OriginTests {
		policy.AllowOriginStringMatch = append(policy.AllowOriginStringMatch, matchValue(test))
	}
	for _, origin := range c.Origins {
		test := model.Condition{Value: origin}
		if origin != "*" && strings.Contains(origin, "*") {
			test = model.Condition{Kind: model.Matches, Value: strings.ReplaceAll(regexp.QuoteMeta(origin), `\*`, `[a-z0-9._-]+`)}
		}
		policy.AllowOriginStringMatch = append(policy.AllowOriginStringMatch, matchValue(test))
	}
	return policy
}

// corsList has a * alone, since only then does Envoy answer with what was asked for.
func corsList(values []string) string {
	if slices.Contains(values, "*") {
		return "*"
	}
	return strings.Join(values, ", ")
}

func (p *packer) session(s *model.Session) *sessionv3.StatefulSessionPerRoute {
	var state proto.Message = &cookiev3.CookieBasedSessionState{Cookie: &httptypev3.Cookie{Name: s.Name, Path: "/", Ttl: durationpb.New(s.Lifetime)}}
	name := "envoy.http.stateful_session.cookie"
	if s.InHeader {
		name, state = "envoy.http.stateful_session.header", &headerv3.HeaderBasedSessionState{Name: s.Name}
	}
	return &sessionv3.StatefulSessionPerRoute{Override: &sessionv3.StatefulSessionPerRoute_StatefulSession{
		StatefulSession: &sessionv3.StatefulSession{SessionState: &corev3.TypedExtensionConfig{Name: name, TypedConfig: p.pack(state)}},
	}}
}
