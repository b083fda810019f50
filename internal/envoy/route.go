package envoy

import (
	"math"
	"net/http"
	"strings"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

var redirectCodes = map[int]routev3.RedirectAction_RedirectResponseCode{
	http.StatusMovedPermanently:  routev3.RedirectAction_MOVED_PERMANENTLY,
	http.StatusFound:             routev3.RedirectAction_FOUND,
	http.StatusSeeOther:          routev3.RedirectAction_SEE_OTHER,
	http.StatusTemporaryRedirect: routev3.RedirectAction_TEMPORARY_REDIRECT,
	http.StatusPermanentRedirect: routev3.RedirectAction_PERMANENT_REDIRECT,
}

// route takes what checkRoute has passed.
func route(host string, r model.Route) *routev3.Route {
	out := &routev3.Route{Name: r.Source, Match: match(host, r.Match)}
	switch {
	case r.Forward != nil:
		out.Action = &routev3.Route_Route{Route: forward(r.Forward)}
	case r.Redirect != nil:
		out.Action = &routev3.Route_Redirect{Redirect: &routev3.RedirectAction{
			SchemeRewriteSpecifier: &routev3.RedirectAction_SchemeRedirect{SchemeRedirect: r.Redirect.Scheme},
			ResponseCode:           redirectCodes[r.Redirect.Status],
		}}
	default:
		out.Action = respond(r.Respond.Status)
	}
	out.RequestHeadersToAdd, out.RequestHeadersToRemove = headerEdits(r.RequestHeaders)
	out.ResponseHeadersToAdd, out.ResponseHeadersToRemove = headerEdits(r.ResponseHeaders)
	return out
}

func respond(status int) *routev3.Route_DirectResponse {
	return &routev3.Route_DirectResponse{DirectResponse: &routev3.DirectResponseAction{Status: uint32(status)}}
}

func forward(f *model.Forward) *routev3.RouteAction {
	action := &routev3.RouteAction{Timeout: timeout(f.Timeout)}
	if len(f.Backends) == 1 {
		action.ClusterSpecifier = &routev3.RouteAction_Cluster{Cluster: f.Backends[0].Cluster}
	} else {
		shares := &routev3.WeightedCluster{}
		for _, b := range f.Backends {
			shares.Clusters = append(shares.Clusters, &routev3.WeightedCluster_ClusterWeight{Name: b.Cluster, Weight: wrapperspb.UInt32(b.Weight)})
		}
		action.ClusterSpecifier = &routev3.RouteAction_WeightedClusters{WeightedClusters: shares}
	}
	if retry := f.Retry; retry != nil {
		action.RetryPolicy = &routev3.RetryPolicy{
			RetryOn: strings.Join(retry.On, ","), NumRetries: wrapperspb.UInt32(retry.Retries), PerTryTimeout: timeout(retry.PerTry),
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

func headerEdits(edits *model.HeaderEdits) (set []*corev3.HeaderValueOption, remove []string) {
	if edits == nil {
		return nil, nil
	}
	for _, h := range edits.Set {
		set = append(set, &corev3.HeaderValueOption{
			// Envoy reads the value as a format.
			Header:         &corev3.HeaderValue{Key: h.Name, Value: strings.ReplaceAll(h.Value, "%", "%%")},
			AppendAction:   corev3.HeaderValueOption_OVERWRITE_IF_EXISTS_OR_ADD,
			KeepEmptyValue: h.Value == "",
		})
	}
	return set, edits.Remove
}
