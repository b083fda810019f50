package xds

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	matcherv3 "github.com/envoyproxy/go-control-plane/envoy/type/matcher/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// matchNodes returns a test for the nodes that any of the matchers accepts, or
// for all nodes if there are no matchers.
func matchNodes(matchers []*matcherv3.NodeMatcher) (func(*node) bool, error) {
	var c compiler
	var tests []func(*node) bool
	for _, m := range matchers {
		if err := m.Validate(); err != nil {
			return nil, err
		}
		tests = append(tests, c.node(m))
	}
	return func(n *node) bool { return len(tests) == 0 || anyOf(tests, n) }, c.err
}

func anyOf[T any](tests []func(T) bool, value T) bool {
	return slices.ContainsFunc(tests, func(test func(T) bool) bool { return test(value) })
}

// compiler turns valid matchers into functions, which are useless if err is set.
type compiler struct{ err error }

func (c *compiler) node(m *matcherv3.NodeMatcher) func(*node) bool {
	id := func(string) bool { return true }
	if m.GetNodeId() != nil {
		id = c.text(m.GetNodeId())
	}
	var values []func(*structpb.Value) bool
	for _, field := range m.GetNodeMetadatas() {
		values = append(values, c.value(field.GetValue()))
	}
	return func(n *node) bool {
		var metadata structpb.Struct
		if !id(n.id) || len(values) > 0 && proto.Unmarshal(n.metadata, &metadata) != nil {
			return false
		}
		for i, field := range m.GetNodeMetadatas() {
			v := structpb.NewStructValue(&metadata)
			for _, segment := range field.GetPath() {
				v = v.GetStructValue().GetFields()[segment.GetKey()]
			}
			if !values[i](v) {
				return false
			}
		}
		return true
	}
}

func (c *compiler) text(m *matcherv3.StringMatcher) func(string) bool {
	var compare func(text, pattern string) bool
	var pattern string
	switch p := m.GetMatchPattern().(type) {
	case *matcherv3.StringMatcher_Exact:
		compare, pattern = func(a, b string) bool { return a == b }, p.Exact
	case *matcherv3.StringMatcher_Prefix:
		compare, pattern = strings.HasPrefix, p.Prefix
	case *matcherv3.StringMatcher_Suffix:
		compare, pattern = strings.HasSuffix, p.Suffix
	case *matcherv3.StringMatcher_Contains:
		compare, pattern = strings.Contains, p.Contains
	case *matcherv3.StringMatcher_SafeRegex:
		re, err := regexp.Compile(p.SafeRegex.GetRegex())
		if err != nil {
			c.err = err
			return nil
		}
		re.Longest() // Envoy's expressions match the whole text.
		return func(text string) bool { return slices.Equal(re.FindStringIndex(text), []int{0, len(text)}) }
	default:
		c.err = errors.New("a custom string matcher is not supported")
		return nil
	}
	if m.GetIgnoreCase() {
		return func(text string) bool { return compare(strings.ToLower(text), strings.ToLower(pattern)) }
	}
	return func(text string) bool { return compare(text, pattern) }
}

// value returns a test that is given nil for an absent value.
func (c *compiler) value(m *matcherv3.ValueMatcher) func(*structpb.Value) bool {
	switch p := m.GetMatchPattern().(type) {
	case *matcherv3.ValueMatcher_NullMatch_:
		return ofKind(func(*structpb.Value_NullValue) bool { return true })
	case *matcherv3.ValueMatcher_BoolMatch:
		return ofKind(func(v *structpb.Value_BoolValue) bool { return v.BoolValue == p.BoolMatch })
	case *matcherv3.ValueMatcher_DoubleMatch:
		return ofKind(func(v *structpb.Value_NumberValue) bool {
			if r := p.DoubleMatch.GetRange(); r != nil {
				return r.GetStart() <= v.NumberValue && v.NumberValue < r.GetEnd()
			}
			return v.NumberValue == p.DoubleMatch.GetExact()
		})
	case *matcherv3.ValueMatcher_StringMatch:
		text := c.text(p.StringMatch)
		return ofKind(func(v *structpb.Value_StringValue) bool { return text(v.StringValue) })
	case *matcherv3.ValueMatcher_ListMatch:
		element := c.value(p.ListMatch.GetOneOf())
		return func(v *structpb.Value) bool { return slices.ContainsFunc(v.GetListValue().GetValues(), element) }
	case *matcherv3.ValueMatcher_OrMatch:
		var tests []func(*structpb.Value) bool
		for _, alternative := range p.OrMatch.GetValueMatchers() {
			tests = append(tests, c.value(alternative))
		}
		return func(v *structpb.Value) bool { return anyOf(tests, v) }
	}
	// The presence of a structure or a list matches neither way.
	return func(v *structpb.Value) bool {
		return v.GetStructValue() == nil && v.GetListValue() == nil && (v != nil) == m.GetPresentMatch()
	}
}

func ofKind[Kind any](test func(Kind) bool) func(*structpb.Value) bool {
	return func(v *structpb.Value) bool {
		kind, ok := v.GetKind().(Kind)
		return ok && test(kind)
	}
}
