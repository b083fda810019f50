package envoy

import (
	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	typev3 "github.com/envoyproxy/go-control-plane/envoy/type/v3"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

var strategies = map[model.Strategy]clusterv3.Cluster_LbPolicy{
	model.LeastRequest: clusterv3.Cluster_LEAST_REQUEST, model.Random: clusterv3.Cluster_RANDOM, model.RingHash: clusterv3.Cluster_RING_HASH,
}

func balance(cluster *clusterv3.Cluster, c model.HTTPCluster) {
	b := c.Balancing
	cluster.LbPolicy = strategies[b.Strategy]
	if b.ByGroup {
		cluster.CommonLbConfig.LocalityConfigSpecifier = &clusterv3.Cluster_CommonLbConfig_LocalityWeightedLbConfig_{
			LocalityWeightedLbConfig: &clusterv3.Cluster_CommonLbConfig_LocalityWeightedLbConfig{},
		}
	}
	if slow := b.SlowStart; slow.Window > 0 {
		config := &clusterv3.Cluster_SlowStartConfig{
			SlowStartWindow:  timeout(model.Timeout(slow.Window)),
			Aggression:       &corev3.RuntimeDouble{DefaultValue: slow.Aggression, RuntimeKey: "slow_start.aggression"},
			MinWeightPercent: &typev3.Percent{Value: float64(slow.MinPercent)},
		}
		if b.Strategy == model.LeastRequest {
			cluster.LbConfig = &clusterv3.Cluster_LeastRequestLbConfig_{LeastRequestLbConfig: &clusterv3.Cluster_LeastRequestLbConfig{SlowStartConfig: config}}
		} else {
			cluster.LbConfig = &clusterv3.Cluster_RoundRobinLbConfig_{RoundRobinLbConfig: &clusterv3.Cluster_RoundRobinLbConfig{SlowStartConfig: config}}
		}
	}
	if b.Health.Interval > 0 {
		// Envoy would otherwise keep an endpoint that has been removed for as long as it passes.
		cluster.HealthChecks, cluster.IgnoreHealthOnHostRemoval = []*corev3.HealthCheck{healthCheck(b.Health, c.HTTP2)}, true
	}
}

func healthCheck(h model.HealthCheck, http2 bool) *corev3.HealthCheck {
	interval := timeout(model.Timeout(h.Interval))
	check := &corev3.HealthCheck{
		// By default a cluster that has had no request is checked once a minute.
		Interval: interval, NoTrafficInterval: interval, Timeout: timeout(model.Timeout(h.Timeout)),
		UnhealthyThreshold: wrapperspb.UInt32(h.Unhealthy), HealthyThreshold: wrapperspb.UInt32(h.Healthy),
		HealthChecker: &corev3.HealthCheck_TcpHealthCheck_{TcpHealthCheck: &corev3.HealthCheck_TcpHealthCheck{}},
	}
	if h.Path == "" {
		return check
	}
	request := &corev3.HealthCheck_HttpHealthCheck{Path: h.Path, Host: h.Host}
	if http2 {
		request.CodecClientType = typev3.CodecClientType_HTTP2
	}
	for start, end := range h.Expected.Ranges() {
		request.ExpectedStatuses = append(request.ExpectedStatuses, &typev3.Int64Range{Start: int64(start), End: int64(end)})
	}
	check.HealthChecker = &corev3.HealthCheck_HttpHealthCheck_{HttpHealthCheck: request}
	return check
}

func hashPolicy(h model.Hash) *routev3.RouteAction_HashPolicy {
	policy := &routev3.RouteAction_HashPolicy{Terminal: h.Terminal}
	switch h.Kind {
	case model.HashHeader:
		policy.PolicySpecifier = &routev3.RouteAction_HashPolicy_Header_{Header: &routev3.RouteAction_HashPolicy_Header{HeaderName: h.Name}}
	case model.HashQuery:
		policy.PolicySpecifier = &routev3.RouteAction_HashPolicy_QueryParameter_{QueryParameter: &routev3.RouteAction_HashPolicy_QueryParameter{Name: h.Name}}
	case model.HashSource:
		policy.PolicySpecifier = &routev3.RouteAction_HashPolicy_ConnectionProperties_{
			ConnectionProperties: &routev3.RouteAction_HashPolicy_ConnectionProperties{SourceIp: true},
		}
	case model.HashCookie:
		policy.PolicySpecifier = &routev3.RouteAction_HashPolicy_Cookie_{Cookie: &routev3.RouteAction_HashPolicy_Cookie{Name: h.Name, Path: "/", Ttl: durationpb.New(0)}}
	}
	return policy
}
