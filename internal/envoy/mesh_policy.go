package envoy

import (
	"strconv"

	xdsmatcherv3 "github.com/cncf/xds/go/xds/type/matcher/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	rbacconfigv3 "github.com/envoyproxy/go-control-plane/envoy/config/rbac/v3"
	networkrbacv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/rbac/v3"
	networkinputsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/matching/common_inputs/network/v3"
	sslinputsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/matching/common_inputs/ssl/v3"
	fractionv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/matching/input_matchers/runtime_fraction/v3"
	runtimev3 "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// A policy is no part of a chain, since changing that would drain the connections of callers who are
// still admitted, and leave those of the others open for minutes. New connections get the grants by
// ECDS. Open ones keep theirs, but each is checked with every read against a switch in the runtime.

type (
	predicate       = xdsmatcherv3.Matcher_MatcherList_Predicate
	singlePredicate = xdsmatcherv3.Matcher_MatcherList_Predicate_SinglePredicate
)

func policyFilter(name string) *listenerv3.Filter {
	return &listenerv3.Filter{Name: name, ConfigType: &listenerv3.Filter_ConfigDiscovery{ConfigDiscovery: &corev3.ExtensionConfigSource{
		ConfigSource: untilAnswered, TypeUrls: []string{"type.googleapis.com/" + string(proto.MessageName(&networkrbacv3.RBAC{}))},
	}}}
}

// Policy returns the resource that a [model.Passage] or a sidecar names. It refuses every caller that has no grant.
func Policy(name string, grants []model.Grant, entrances ...model.Entrance) (*snapshot.Resource, error) {
	var p packer
	admitted := p.granted(grants)
	for _, entrance := range entrances {
		var addresses []*predicate
		for _, at := range entrance.At {
			addresses = append(addresses, allOf(
				p.has(&networkinputsv3.DestinationIPInput{}, model.Condition{Value: at.Addr().String()}),
				p.has(&networkinputsv3.DestinationPortInput{}, model.Condition{Value: strconv.Itoa(int(at.Port()))})))
		}
		if len(addresses) > 0 && len(entrance.Grants) > 0 {
			admitted = append(admitted, allOf(anyOf(addresses), anyOf(p.granted(entrance.Grants))))
		}
	}
	return p.resource(&corev3.TypedExtensionConfig{Name: name, TypedConfig: p.pack(p.admitting(admitted...))})
}

func (p *packer) admitting(admitted ...*predicate) *networkrbacv3.RBAC {
	verdict := func(action rbacconfigv3.RBAC_Action) *xdsmatcherv3.Matcher_OnMatch {
		return &xdsmatcherv3.Matcher_OnMatch{OnMatch: &xdsmatcherv3.Matcher_OnMatch_Action{
			Action: p.extension("action", &rbacconfigv3.Action{Name: action.String(), Action: action}),
		}}
	}
	list := &xdsmatcherv3.Matcher_MatcherList{}
	for _, test := range admitted {
		list.Matchers = append(list.Matchers, &xdsmatcherv3.Matcher_MatcherList_FieldMatcher{Predicate: test, OnMatch: verdict(rbacconfigv3.RBAC_ALLOW)})
	}
	matcher := &xdsmatcherv3.Matcher{OnNoMatch: verdict(rbacconfigv3.RBAC_DENY)}
	if len(admitted) > 0 {
		matcher.MatcherType = &xdsmatcherv3.Matcher_MatcherList_{MatcherList: list}
	}
	return &networkrbacv3.RBAC{StatPrefix: "mesh", Matcher: matcher, EnforcementType: networkrbacv3.RBAC_CONTINUOUS}
}

func (p *packer) granted(grants []model.Grant) (tests []*predicate) {
	for _, grant := range grants {
		caller := &sslinputsv3.UriSanInput{}
		tests = append(tests, allOf(p.has(caller, grant.Callers), p.isOn(caller, grant.Switch)))
	}
	return tests
}

// has takes a condition of equality or of a prefix.
func (p *packer) has(input proto.Message, want model.Condition) *predicate {
	text := &xdsmatcherv3.StringMatcher{MatchPattern: &xdsmatcherv3.StringMatcher_Exact{Exact: want.Value}}
	if want.Kind == model.HasPrefix {
		text.MatchPattern = &xdsmatcherv3.StringMatcher_Prefix{Prefix: want.Value}
	}
	return p.test(input, &singlePredicate{Matcher: &xdsmatcherv3.Matcher_MatcherList_Predicate_SinglePredicate_ValueMatch{ValueMatch: text}})
}

// isOn needs an input that has a value, though any will do.
func (p *packer) isOn(input proto.Message, name string) *predicate {
	off := ofAMillion(0)
	off.RuntimeKey = name
	return p.test(input, &singlePredicate{Matcher: &xdsmatcherv3.Matcher_MatcherList_Predicate_SinglePredicate_CustomMatch{
		CustomMatch: p.extension("switch", &fractionv3.RuntimeFraction{RuntimeFraction: off}),
	}})
}

func (p *packer) test(input proto.Message, test *singlePredicate) *predicate {
	test.Input = p.extension("caller", input)
	return &predicate{MatchType: &xdsmatcherv3.Matcher_MatcherList_Predicate_SinglePredicate_{SinglePredicate: test}}
}

func allOf(tests ...*predicate) *predicate {
	return &predicate{MatchType: &xdsmatcherv3.Matcher_MatcherList_Predicate_AndMatcher{AndMatcher: &xdsmatcherv3.Matcher_MatcherList_Predicate_PredicateList{Predicate: tests}}}
}

func anyOf(tests []*predicate) *predicate {
	if len(tests) == 1 {
		return tests[0] // a list needs two
	}
	return &predicate{MatchType: &xdsmatcherv3.Matcher_MatcherList_Predicate_OrMatcher{OrMatcher: &xdsmatcherv3.Matcher_MatcherList_Predicate_PredicateList{Predicate: tests}}}
}

// Switches returns the runtime layer in which some switches are on.
func Switches(layer string, on []string) (*snapshot.Resource, error) {
	percents := make(map[string]*structpb.Value, len(on))
	for _, name := range on {
		percents[name] = structpb.NewNumberValue(100)
	}
	return snapshot.NewResource(&runtimev3.Runtime{Name: layer, Layer: &structpb.Struct{Fields: percents}})
}
