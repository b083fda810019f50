package envoy

import (
	"cmp"
	"math"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	serviceconfigv3 "github.com/envoyproxy/go-control-plane/envoy/config/ratelimit/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	localratelimitv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/local_ratelimit/v3"
	ratelimitv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/ratelimit/v3"
	typev3 "github.com/envoyproxy/go-control-plane/envoy/type/v3"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

// CanRefuseWith says whether Envoy has a name for a status, as a [model.LocalLimit] needs.
func CanRefuseWith(status int) bool { return typev3.StatusCode_name[int32(status)] != "" }

func limitLocally(limit *model.LocalLimit) *localratelimitv3.LocalRateLimit {
	policy := &localratelimitv3.LocalRateLimit{
		StatPrefix: "http", FilterEnabled: ofAMillion(model.Million), FilterEnforced: ofAMillion(model.Million),
		TokenBucket: &typev3.TokenBucket{
			MaxTokens:     uint32(min(uint64(limit.Requests)+uint64(limit.Burst), math.MaxUint32)),
			TokensPerFill: wrapperspb.UInt32(limit.Requests), FillInterval: durationpb.New(limit.Per),
		},
	}
	if limit.Status != 0 {
		policy.Status = &typev3.HttpStatus{Code: typev3.StatusCode(limit.Status)}
	}
	policy.ResponseHeadersToAdd, _ = headerEdits(&model.HeaderEdits{Set: limit.Headers})
	return policy
}

func askLimitService(service model.LimitService) *ratelimitv3.RateLimit {
	filter := &ratelimitv3.RateLimit{
		Domain: service.Domain, Timeout: timeout(service.Timeout),
		FailureModeDeny: !service.FailOpen, RateLimitedAsResourceExhausted: service.Exhausted,
		RateLimitService: &serviceconfigv3.RateLimitServiceConfig{
			TransportApiVersion: corev3.ApiVersion_V3, GrpcService: grpcService(service.Cluster, service.Authority),
		},
	}
	if service.QuotaHeaders {
		filter.EnableXRatelimitHeaders = ratelimitv3.RateLimit_DRAFT_VERSION_03
	}
	return filter
}

// limitGlobally serves a host or a route: Envoy reads only the more specific of the two.
func limitGlobally(limit *model.GlobalLimit) *ratelimitv3.RateLimitPerRoute {
	policy := &ratelimitv3.RateLimitPerRoute{}
	for _, entries := range limit.Descriptors {
		descriptor := &routev3.RateLimit{}
		for _, entry := range entries {
			descriptor.Actions = append(descriptor.Actions, descriptorEntry(entry))
		}
		policy.RateLimits = append(policy.RateLimits, descriptor)
	}
	return policy
}

func descriptorEntry(entry model.DescriptorEntry) *routev3.RateLimit_Action {
	action := &routev3.RateLimit_Action{}
	switch entry.Kind {
	case model.FixedEntry:
		action.ActionSpecifier = &routev3.RateLimit_Action_GenericKey_{
			GenericKey: &routev3.RateLimit_Action_GenericKey{DescriptorKey: entry.Key, DescriptorValue: entry.Value},
		}
	case model.HeaderEntry:
		action.ActionSpecifier = &routev3.RateLimit_Action_RequestHeaders_{
			RequestHeaders: &routev3.RateLimit_Action_RequestHeaders{DescriptorKey: entry.Key, HeaderName: entry.Value},
		}
	case model.AddressEntry:
		action.ActionSpecifier = &routev3.RateLimit_Action_RemoteAddress_{RemoteAddress: &routev3.RateLimit_Action_RemoteAddress{}}
	default:
		test := &routev3.RateLimit_Action_HeaderValueMatch{DescriptorValue: entry.Value, ExpectMatch: wrapperspb.Bool(entry.Kind == model.MatchingEntry)}
		for _, c := range entry.Headers {
			test.Headers = append(test.Headers, matchHeader(c))
		}
		action.ActionSpecifier = &routev3.RateLimit_Action_HeaderValueMatch_{HeaderValueMatch: test}
	}
	return action
}

func checkGlobalLimit(limit *model.GlobalLimit) (err error) {
	for _, entries := range limit.Descriptors {
		for _, entry := range entries {
			err = cmp.Or(err, checkText("a descriptor's key", entry.Key), checkText("a descriptor's value", entry.Value), checkMatch(model.Match{Headers: entry.Headers}))
		}
	}
	return err
}
