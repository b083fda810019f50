package envoy

import (
	"cmp"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"

	"github.com/pennant/pennant/snapshot"
)

// untilAnswered fetches by ADS with no time limit. When a limit passes, Envoy
// turns ready, or puts a listener or cluster to use, without what it asked for.
var untilAnswered = &corev3.ConfigSource{
	ResourceApiVersion:    corev3.ApiVersion_V3,
	ConfigSourceSpecifier: &corev3.ConfigSource_Ads{Ads: &corev3.AggregatedConfigSource{}},
	InitialFetchTimeout:   durationpb.New(0),
}

// packer keeps the first error, so that configuration can be written as literals.
type packer struct{ err error }

// pack only wraps. What it returns is validated and put in canonical form
// once, with the resource or part that holds it.
func (p *packer) pack(m proto.Message) *anypb.Any {
	packed, err := anypb.New(m)
	p.err = cmp.Or(p.err, err)
	return packed
}

func (p *packer) resource(m proto.Message) (*snapshot.Resource, error) {
	if p.err != nil {
		return nil, p.err
	}
	return snapshot.NewResource(m)
}

func (p *packer) part(m proto.Message) (*snapshot.Part, error) {
	if p.err != nil {
		return nil, p.err
	}
	return snapshot.NewPart(m)
}

func (p *packer) listenerFilter(name string, config proto.Message) *listenerv3.ListenerFilter {
	return &listenerv3.ListenerFilter{Name: name, ConfigType: &listenerv3.ListenerFilter_TypedConfig{TypedConfig: p.pack(config)}}
}

func (p *packer) tlsSocket(context proto.Message) *corev3.TransportSocket {
	return &corev3.TransportSocket{
		Name: "envoy.transport_sockets.tls", ConfigType: &corev3.TransportSocket_TypedConfig{TypedConfig: p.pack(context)},
	}
}
