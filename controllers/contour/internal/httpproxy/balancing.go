package httpproxy

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/internal/model"
)

// maxHealthTimeout is in seconds. A new cluster waits for its first checks, and Envoy takes no other tenant's until then.
const maxHealthTimeout = 10

var strategies = map[string]model.Strategy{
	"": model.RoundRobin, "RoundRobin": model.RoundRobin, "WeightedLeastRequest": model.LeastRequest, "Random": model.Random,
	"Cookie": model.RingHash, "RequestHash": model.RingHash,
}

var sessionCookie = []model.Hash{{Kind: model.HashCookie, Name: "X-Contour-Session-Affinity"}}

func (l *lowering) strategy(part string, at *field.Path, wish *contourv1.LoadBalancerPolicy, canHash bool) (model.Strategy, []model.Hash) {
	if wish == nil {
		return model.RoundRobin, nil
	}
	strategy, known := strategies[wish.Strategy]
	l.ignore(!known, part, at.Child("strategy"), fmt.Sprintf("%q is not known, so RoundRobin applies", wish.Strategy))
	l.ignore(len(wish.RequestHashPolicies) > 0 && wish.Strategy != "RequestHash", part, at.Child("requestHashPolicies"), "the strategy is not RequestHash")
	switch {
	case strategy != model.RingHash:
		return strategy, nil
	case !canHash:
		l.ignore(true, part, at.Child("strategy"), "only a route can hash, so RoundRobin applies")
		return model.RoundRobin, nil
	case wish.Strategy == "Cookie":
		return strategy, sessionCookie
	}
	hashes := l.hashes(at.Child("requestHashPolicies"), wish.RequestHashPolicies)
	if len(hashes) == 0 {
		l.ignore(true, part, at.Child("strategy"), "there is nothing to hash, so RoundRobin applies")
		return model.RoundRobin, nil
	}
	return strategy, hashes
}

func (l *lowering) hashes(at *field.Path, wishes []contourv1.RequestHashPolicy) (hashes []model.Hash) {
	seen := map[model.Hash]bool{}
	for i, wish := range wishes {
		hash := model.Hash{Kind: model.HashSource}
		sound := howMany(wish.HashSourceIP, wish.HeaderHashOptions != nil, wish.QueryParameterHashOptions != nil) == 1
		if header := wish.HeaderHashOptions; header != nil {
			hash, sound = model.Hash{Kind: model.HashHeader, Name: strings.ToLower(header.HeaderName)}, sound && httpguts.ValidHeaderFieldName(header.HeaderName)
		}
		if query := wish.QueryParameterHashOptions; query != nil {
			hash, sound = model.Hash{Kind: model.HashQuery, Name: query.ParameterName}, sound && query.ParameterName != ""
		}
		l.ignore(!sound, inRoute, at.Index(i), "it must name one header, one query parameter or the source address")
		l.ignore(sound && seen[hash], inRoute, at.Index(i), "an earlier entry hashes the same")
		if sound && !seen[hash] {
			seen[hash], hash.Terminal = true, wish.Terminal
			hashes = append(hashes, hash)
		}
	}
	return hashes
}

func (l *lowering) slowStart(at *field.Path, wish *contourv1.SlowStartPolicy, strategy model.Strategy) model.SlowStart {
	if wish == nil {
		return model.SlowStart{}
	}
	const reason = "SlowStartInvalid"
	if strategy != model.RoundRobin && strategy != model.LeastRequest {
		l.fail(inService, reason, at, "it needs the strategy RoundRobin or WeightedLeastRequest")
	}
	aggression, err := strconv.ParseFloat(cmp.Or(wish.Aggression, "1"), 64)
	if err != nil || !(aggression > 0) || math.IsInf(aggression, 0) {
		l.fail(inService, reason, at.Child("aggression"), fmt.Sprintf("%q is not a number above 0", wish.Aggression))
		aggression = 1
	}
	return model.SlowStart{
		Window: l.duration(inService, reason, at.Child("window"), wish.Window), Aggression: aggression,
		MinPercent: uint8(min(count(ptr.Deref(wish.MinimumWeightPercent, 10)), 100)),
	}
}

const reasonBadHealth = "HealthCheckPolicyInvalid"

func (l *lowering) health(part string, at *field.Path, wish *contourv1.TCPHealthCheckPolicy) model.HealthCheck {
	if wish == nil {
		return model.HealthCheck{}
	}
	if wish.IntervalSeconds < 0 || wish.TimeoutSeconds < 0 {
		l.fail(part, reasonBadHealth, at, "a number of seconds is negative")
	}
	if wish.TimeoutSeconds > maxHealthTimeout {
		l.warn(part, reasonBadHealth, at.Child("timeoutSeconds"), fmt.Sprintf("the limit of %d applies", maxHealthTimeout))
	}
	return model.HealthCheck{
		Interval:  time.Duration(cmp.Or(count(wish.IntervalSeconds), 10)) * time.Second,
		Timeout:   time.Duration(min(cmp.Or(count(wish.TimeoutSeconds), 2), maxHealthTimeout)) * time.Second,
		Unhealthy: cmp.Or(count(wish.UnhealthyThresholdCount), 3), Healthy: cmp.Or(count(wish.HealthyThresholdCount), 2),
	}
}

func (l *lowering) httpHealth(at *field.Path, wish *contourv1.HTTPHealthCheckPolicy) model.HealthCheck {
	if wish == nil {
		return model.HealthCheck{}
	}
	check := l.health(inRoute, at, &contourv1.TCPHealthCheckPolicy{
		IntervalSeconds: wish.IntervalSeconds, TimeoutSeconds: wish.TimeoutSeconds,
		UnhealthyThresholdCount: wish.UnhealthyThresholdCount, HealthyThresholdCount: wish.HealthyThresholdCount,
	})
	check.Path, check.Host = wish.Path, cmp.Or(wish.Host, "contour-envoy-healthcheck")
	if check.Path == "" || !httpguts.ValidHeaderFieldValue(check.Path) || !httpguts.ValidHostHeader(check.Host) {
		l.fail(inRoute, reasonBadHealth, at, "it needs a path, and any host must be one")
	}
	for i, statuses := range wish.ExpectedStatuses {
		if statuses.Start < 100 || statuses.End > 600 || statuses.Start >= statuses.End {
			l.fail(inRoute, reasonBadHealth, at.Child("expectedStatuses").Index(i), "start must be below end, and both from 100 to 600")
		} else {
			check.Expected.Add(int(statuses.Start), int(statuses.End))
		}
	}
	return check
}
