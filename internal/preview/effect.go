package preview

import (
	"fmt"
	"strconv"
	"strings"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/snapshot"
)

// namedChains bounds a line of output. The difference shows them all.
const namedChains = 5

func drains(format string, args ...any) Effect {
	return Effect{Drains: true, Description: fmt.Sprintf(format, args...)}
}

// effectOf says what Envoy does when it is sent one resource in place of another.
// It swaps those of the other types under its open connections.
func effectOf(before, after *snapshot.Resource) (Effect, error) {
	switch {
	case before == nil:
		return Effect{}, nil
	case before.Ref().Type == snapshot.Cluster && after == nil:
		return Effect{Description: "its upstream connections close after the removal grace"}, nil
	case before.Ref().Type == snapshot.Cluster:
		return Effect{Description: "its upstream connections are replaced as they fall idle"}, nil
	case before.Ref().Type != snapshot.Listener:
		return Effect{}, nil
	case after == nil:
		return drains("the whole listener"), nil
	}
	was, err := before.Message()
	if err != nil {
		return Effect{}, err
	}
	will, err := after.Message()
	if err != nil {
		return Effect{}, err
	}
	return effectOnListener(was.(*listenerv3.Listener), will.(*listenerv3.Listener))
}

// effectOnListener takes both listeners apart. Envoy updates one in place if only
// its chains or their matcher change, and some chain other than the default is left.
// It then keeps each chain that the new listener has too, wherever in the list.
func effectOnListener(before, after *listenerv3.Listener) (Effect, error) {
	chains, defaultChain := takeChains(before)
	nextChains, nextDefault := takeChains(after)
	if len(nextChains) == 0 || before.GetFcdsConfig() != nil || !proto.Equal(before, after) {
		return drains("the whole listener"), nil
	}
	encoding, kept := proto.MarshalOptions{Deterministic: true}, map[string]bool{}
	for _, chain := range nextChains {
		content, err := encoding.Marshal(chain)
		if err != nil {
			return Effect{}, err
		}
		kept[string(content)] = true
	}
	var drained []string
	for i, chain := range chains {
		content, err := encoding.Marshal(chain)
		if err != nil {
			return Effect{}, err
		}
		if !kept[string(content)] {
			drained = append(drained, chainName(i, chain))
		}
	}
	if defaultChain != nil && !proto.Equal(defaultChain, nextDefault) {
		drained = append(drained, "default_filter_chain")
	}
	if len(drained) == 0 {
		return Effect{}, nil
	}
	total := len(chains)
	if defaultChain != nil {
		total++
	}
	names := strings.Join(drained[:min(len(drained), namedChains)], ", ")
	if len(drained) > namedChains {
		names += ", ..."
	}
	return drains("%d of %d filter chains: %s", len(drained), total, names), nil
}

func takeChains(l *listenerv3.Listener) (chains []*listenerv3.FilterChain, defaultChain *listenerv3.FilterChain) {
	chains, defaultChain = l.GetFilterChains(), l.GetDefaultFilterChain()
	l.FilterChains, l.DefaultFilterChain, l.FilterChainMatcher = nil, nil, nil
	return chains, defaultChain
}

func chainName(index int, chain *listenerv3.FilterChain) string {
	if chain.GetName() == "" {
		return fmt.Sprintf("filter_chains[%d]", index)
	}
	return strconv.Quote(chain.GetName())
}

func effectOnPods(before, after provision.Outlook, fleetStays bool) Effect {
	switch {
	case before.Pods == "":
		return Effect{}
	case !fleetStays:
		return drains("every Pod, as they are deleted")
	case after.Pods != "" && after.Pods != before.Pods:
		return drains("every Pod, as they roll")
	case before.Replicas != nil && after.Replicas != nil && *after.Replicas < *before.Replicas:
		return drains("%d of %d Pods, as they are deleted", *before.Replicas-*after.Replicas, *before.Replicas)
	default:
		return Effect{}
	}
}
