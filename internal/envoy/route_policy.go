package envoy

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	xdsmatcherv3 "github.com/cncf/xds/go/xds/type/matcher/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	compositev3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/composite/v3"
	corsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/cors/v3"
	authzv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/ext_authz/v3"
	sessionv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/stateful_session/v3"
	cookiev3 "github.com/envoyproxy/go-control-plane/envoy/extensions/http/stateful_session/cookie/v3"
	headerv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/http/stateful_session/header/v3"
	httptypev3 "github.com/envoyproxy/go-control-plane/envoy/type/http/v3"
	matcherv3 "github.com/envoyproxy/go-control-plane/envoy/type/matcher/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

// The names of the filters that are idle until a route configures them.
const (
	corsFilter      = "cors"
	authorizeFilter = "authorize"
	sessionFilter   = "session"
)

const authorizeTimeout = 10 * time.Second

func checkPolicies(policies *model.Policies) (err error) {
	if policies == nil {
		return nil
	}
	if c := policies.CORS; c != nil {
		err = checkText("the CORS policy", strings.Join(slices.Concat(c.Origins, c.Methods, c.Headers, c.Exposed), ","))
	}
	for _, a := range policies.Authorize {
		err = cmp.Or(err, checkCluster(a.Cluster), checkText("the authorization server's path", a.PathPrefix))
		for _, name := range slices.Concat(a.Ask, a.Copy) {
			err = cmp.Or(err, checkHeaderName(name))
		}
		if a.PathPrefix != "" && a.PathPrefix[0] != '/' {
			err = cmp.Or(err, errors.New("the authorization server's path must start with a slash"))
		}
	}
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
	return byFilter
}

func cors(c *model.CORS) *corsv3.CorsPolicy {
	policy := &corsv3.CorsPolicy{
		AllowMethods: corsList(c.Methods), AllowHeaders: corsList(c.Headers), ExposeHeaders: corsList(c.Exposed),
		MaxAge: strconv.Itoa(int(c.MaxAge.Seconds())), AllowCredentials: wrapperspb.Bool(c.Credentials),
		ForwardNotMatchingPreflights: wrapperspb.Bool(false),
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

// authorizeAll gives a route filters of its own. The settings that a route may
// override in a listener's filter do not include which headers are sent.
func (p *packer) authorizeAll(servers []model.Authorize) *compositev3.CompositePerRoute {
	chain := &compositev3.FilterChainConfiguration{}
	for i, server := range servers {
		chain.TypedConfig = append(chain.TypedConfig, &corev3.TypedExtensionConfig{Name: "server-" + strconv.Itoa(i), TypedConfig: p.pack(authorize(server))})
	}
	return &compositev3.CompositePerRoute{Matcher: &xdsmatcherv3.Matcher{OnNoMatch: &xdsmatcherv3.Matcher_OnMatch{
		OnMatch: &xdsmatcherv3.Matcher_OnMatch_Action{Action: p.extension(authorizeFilter, &compositev3.ExecuteFilterAction{FilterChain: chain})},
	}}}
}

func authorize(a model.Authorize) *authzv3.ExtAuthz {
	filter := &authzv3.ExtAuthz{TransportApiVersion: corev3.ApiVersion_V3, AllowedHeaders: headerNames(a.Ask)}
	if a.MaxBody > 0 {
		filter.WithRequestBody = &authzv3.BufferSettings{MaxRequestBytes: a.MaxBody, PackAsBytes: a.GRPC}
	}
	if a.GRPC {
		filter.Services = &authzv3.ExtAuthz_GrpcService{GrpcService: &corev3.GrpcService{
			// The default authority is the cluster's name, which is no host.
			TargetSpecifier: &corev3.GrpcService_EnvoyGrpc_{EnvoyGrpc: &corev3.GrpcService_EnvoyGrpc{ClusterName: a.Cluster, Authority: authorizeFilter}},
			Timeout:         durationpb.New(authorizeTimeout),
		}}
		return filter
	}
	filter.Services = &authzv3.ExtAuthz_HttpService{HttpService: &authzv3.HttpService{
		PathPrefix: a.PathPrefix,
		ServerUri: &corev3.HttpUri{
			Uri: "http://" + authorizeFilter, HttpUpstreamType: &corev3.HttpUri_Cluster{Cluster: a.Cluster}, Timeout: durationpb.New(authorizeTimeout),
		},
		AuthorizationResponse: &authzv3.AuthorizationResponse{AllowedUpstreamHeaders: cmp.Or(headerNames(a.Copy), allButFraming)},
	}}
	return filter
}

// allButFraming leaves out the headers that describe the authorization server's
// own answer, and would misdescribe the request. RE2 cannot negate, so it lists
// the ways in which a name differs from each of them.
var allButFraming = &matcherv3.ListStringMatcher{Patterns: []*matcherv3.StringMatcher{matchValue(model.Condition{
	Kind: model.Matches, Value: without("", []string{":", "content-", "transfer-encoding", "connection", "host", "date"}),
})}}

// without returns an expression for the texts that start with a stem, and with none of some prefixes.
func without(stem string, prefixes []string) string {
	var next []byte
	for _, prefix := range prefixes {
		if prefix == stem {
			return ""
		}
		if strings.HasPrefix(prefix, stem) && !slices.Contains(next, prefix[len(stem)]) {
			next = append(next, prefix[len(stem)])
		}
	}
	options := []string{stem + "(?:[^" + string(next) + "].*)?"}
	for _, b := range next {
		if longer := without(stem+string(b), prefixes); longer != "" {
			options = append(options, longer)
		}
	}
	return strings.Join(options, "|")
}

func headerNames(names []string) *matcherv3.ListStringMatcher {
	if len(names) == 0 {
		return nil
	}
	list := &matcherv3.ListStringMatcher{}
	for _, name := range names {
		list.Patterns = append(list.Patterns, matchValue(model.Condition{Value: strings.ToLower(name)}))
	}
	return list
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
