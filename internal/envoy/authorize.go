package envoy

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	xdsmatcherv3 "github.com/cncf/xds/go/xds/type/matcher/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	compositev3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/composite/v3"
	authzv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/ext_authz/v3"
	matcherv3 "github.com/envoyproxy/go-control-plane/envoy/type/matcher/v3"

	"github.com/pennant/pennant/internal/model"
)

// defaultCheckTimeout is what Envoy gives a gRPC server. For one of HTTP it has none.
const defaultCheckTimeout = model.Timeout(200 * time.Millisecond)

// CheckGate returns nil only if Envoy will accept a gate. It rejects a listener whole.
func CheckGate(gate *model.Gate) error {
	if gate.Authorize != nil {
		if err := checkAuthorize(*gate.Authorize); err != nil {
			return err
		}
	}
	_, err := TLSChain("any", model.AnyHost, model.TLS{Certificate: "any", Gate: gate}, model.Settings{})
	return err
}

func checkAuthorize(a model.Authorize) error {
	err := cmp.Or(checkCluster(a.Cluster), checkText("the authorization server's path", a.PathPrefix))
	for _, test := range slices.Concat(a.Ask, a.Copy) {
		err = cmp.Or(err, checkHeaderName(test.Value))
	}
	if a.PathPrefix != "" && a.PathPrefix[0] != '/' {
		err = cmp.Or(err, errors.New("the authorization server's path must start with a slash"))
	}
	return err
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
	filter := &authzv3.ExtAuthz{TransportApiVersion: corev3.ApiVersion_V3, AllowedHeaders: headerNames(a.Ask), FailureModeAllow: a.FailOpen}
	if a.Body.Max > 0 {
		filter.WithRequestBody = &authzv3.BufferSettings{MaxRequestBytes: a.Body.Max, AllowPartialMessage: a.Body.Partial, PackAsBytes: a.Body.AsBytes}
	}
	limit := untilLongest(cmp.Or(a.Timeout, defaultCheckTimeout))
	if a.GRPC {
		service := grpcService(a.Cluster, cmp.Or(a.Authority, authorizeFilter))
		service.Timeout, filter.Services = limit, &authzv3.ExtAuthz_GrpcService{GrpcService: service}
		return filter
	}
	copied := headerNames(a.Copy)
	if a.CopyAll {
		copied = allButFraming
	}
	filter.Services = &authzv3.ExtAuthz_HttpService{HttpService: &authzv3.HttpService{
		PathPrefix:            a.PathPrefix,
		ServerUri:             &corev3.HttpUri{Uri: "http://" + authorizeFilter, HttpUpstreamType: &corev3.HttpUri_Cluster{Cluster: a.Cluster}, Timeout: limit},
		AuthorizationResponse: &authzv3.AuthorizationResponse{AllowedUpstreamHeaders: copied},
	}}
	return filter
}

// grpcService needs an authority: the default is the cluster's name, which is no host.
func grpcService(cluster, authority string) *corev3.GrpcService {
	return &corev3.GrpcService{TargetSpecifier: &corev3.GrpcService_EnvoyGrpc_{EnvoyGrpc: &corev3.GrpcService_EnvoyGrpc{ClusterName: cluster, Authority: authority}}}
}

func adjustCheck(check *model.Check) *authzv3.ExtAuthzPerRoute {
	if check.Skip {
		return &authzv3.ExtAuthzPerRoute{Override: &authzv3.ExtAuthzPerRoute_Disabled{Disabled: true}}
	}
	return &authzv3.ExtAuthzPerRoute{Override: &authzv3.ExtAuthzPerRoute_CheckSettings{CheckSettings: &authzv3.CheckSettings{ContextExtensions: check.Context}}}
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

func headerNames(tests []model.Condition) *matcherv3.ListStringMatcher {
	if len(tests) == 0 {
		return nil
	}
	list := &matcherv3.ListStringMatcher{}
	for _, test := range tests {
		list.Patterns = append(list.Patterns, matchValue(test))
	}
	return list
}
