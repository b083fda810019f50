package envoy

import (
	"math"
	"strings"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

// appendRoute takes what checkRoute has passed.
func (p *packer) appendRoute(routes []*routev3.Route, host string, r model.Route) []*routev3.Route {
	r = withEditsOnBackends(r)
	out := p.withoutAction(host, r)
	switch {
	case r.Forward != nil:
		out.Action = &routev3.Route_Route{Route: p.forward(r.Forward, r.Match.Path)}
	case r.Redirect != nil:
		out.Action = &routev3.Route_Redirect{Redirect: redirect(r.Redirect, r.Match.Path)}
		if keepsStrayPort(r.Redirect) {
			routes = append(routes, p.replacePort(host, r))
		}
	default:
		out.Action = respond(*r.Respond)
	}
	return append(routes, out)
}

func (p *packer) withoutAction(host string, r model.Route) *routev3.Route {
	out := &routev3.Route{Name: r.Source, Match: match(host, r.Match), TypedPerFilterConfig: p.policies(r.Policies)}
	out.RequestHeadersToAdd, out.RequestHeadersToRemove = headerEdits(r.RequestHeaders)
	out.ResponseHeadersToAdd, out.ResponseHeadersToRemove = headerEdits(r.ResponseHeaders)
	return out
}

func respond(r model.Respond) *routev3.Route_DirectResponse {
	action := &routev3.DirectResponseAction{Status: uint32(r.Status)}
	if r.Body != "" {
		action.Body = inline(r.Body)
	}
	return &routev3.Route_DirectResponse{DirectResponse: action}
}

func (p *packer) forward(f *model.Forward, matched model.Path) *routev3.RouteAction {
	action := &routev3.RouteAction{Timeout: timeout(f.Timeout)}
	p.shareRequests(action, f.Backends)
	if f.Extras != nil {
		p.addExtras(action, f.Extras, matched)
	}
	if retry := f.Retry; retry != nil {
		action.RetryPolicy = &routev3.RetryPolicy{
			RetryOn: strings.Join(retry.On, ","), NumRetries: wrapperspb.UInt32(retry.Retries), PerTryTimeout: timeout(retry.PerTry),
			RetriableStatusCodes: retry.Statuses,
		}
		if retry.Backoff > 0 {
			action.RetryPolicy.RetryBackOff = &routev3.RetryPolicy_RetryBackOff{BaseInterval: timeout(model.Timeout(retry.Backoff))}
		}
	}
	if f.WebSocket {
		action.UpgradeConfigs = []*routev3.RouteAction_UpgradeConfig{{UpgradeType: "websocket"}}
	}
	return action
}

func timeout(t model.Timeout) *durationpb.Duration {
	switch t {
	case 0:
		return nil
	case model.NoTimeout:
		return durationpb.New(0)
	}
	// Envoy reads less than a millisecond as no limit, and rejects Go's longest durations.
	return durationpb.New(min(max(time.Duration(t), time.Millisecond), math.MaxInt32*time.Second))
}

// untilLongest is for the fields in which zero does not mean for ever.
func untilLongest(t model.Timeout) *durationpb.Duration {
	if t == model.NoTimeout {
		t = math.MaxInt64
	}
	return timeout(t)
}

func (p *packer) addExtras(action *routev3.RouteAction, extras *model.Extras, matched model.Path) {
	if extras.Host != "" {
		action.HostRewriteSpecifier = &routev3.RouteAction_HostRewriteLiteral{HostRewriteLiteral: extras.Host}
	} else if extras.HostFrom != "" {
		action.HostRewriteSpecifier = &routev3.RouteAction_HostRewriteHeader{HostRewriteHeader: extras.HostFrom}
	}
	action.IdleTimeout = timeout(extras.Idle)
	for _, hash := range extras.Hashes {
		action.HashPolicy = append(action.HashPolicy, hashPolicy(hash))
	}
	if extras.Follow != nil {
		action.InternalRedirectPolicy = p.follow(extras.Follow)
	}
	if extras.Path != nil {
		action.PrefixRewrite, action.RegexRewrite = rewritePath(extras.Path, matched)
	}
	for _, mirror := range extras.Mirrors {
		policy := &routev3.RouteAction_RequestMirrorPolicy{Cluster: mirror.Cluster, DisableShadowHostSuffixAppend: !mirror.Marked}
		if mirror.Share != 0 {
			policy.RuntimeFraction = ofAMillion(mirror.Share)
		}
		action.RequestMirrorPolicies = append(action.RequestMirrorPolicies, policy)
	}
}

func headerEdits(edits *model.HeaderEdits) (add []*corev3.HeaderValueOption, remove []string) {
	if edits == nil {
		return nil, nil
	}
	for _, h := range edits.Set {
		add = append(add, headerOption(h, corev3.HeaderValueOption_OVERWRITE_IF_EXISTS_OR_ADD))
	}
	for _, h := range edits.Add {
		add = append(add, headerOption(h, corev3.HeaderValueOption_APPEND_IF_EXISTS_OR_ADD))
	}
	return add, edits.Remove
}

func headerOption(h model.Header, action corev3.HeaderValueOption_HeaderAppendAction) *corev3.HeaderValueOption {
	return &corev3.HeaderValueOption{
		Header:         &corev3.HeaderValue{Key: h.Name, Value: headerFormat(h.Value, h.Variables)},
		AppendAction:   action,
		KeepEmptyValue: h.Value == "",
	}
}
