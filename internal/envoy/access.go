package envoy

import (
	"net/netip"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	rbacconfigv3 "github.com/envoyproxy/go-control-plane/envoy/config/rbac/v3"
	rbacv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/http/rbac/v3"
	networkrbacv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/rbac/v3"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/pennant/pennant/internal/model"
)

func filterRequests(filter *model.AddressFilter) *rbacv3.RBACPerRoute {
	return &rbacv3.RBACPerRoute{Rbac: &rbacv3.RBAC{Rules: addressRules(filter)}}
}

func (p *packer) filterConnections(listener string, rules *rbacconfigv3.RBAC) *listenerv3.Filter {
	return &listenerv3.Filter{Name: rbacFilter, ConfigType: &listenerv3.Filter_TypedConfig{
		TypedConfig: p.pack(&networkrbacv3.RBAC{StatPrefix: listener, Rules: rules}),
	}}
}

func addressRules(filter *model.AddressFilter) *rbacconfigv3.RBAC {
	var clients []*rbacconfigv3.Principal
	for _, peer := range filter.Peers {
		clients = append(clients, &rbacconfigv3.Principal{Identifier: &rbacconfigv3.Principal_DirectRemoteIp{DirectRemoteIp: cidr(peer)}})
	}
	for _, remote := range filter.Remotes {
		clients = append(clients, &rbacconfigv3.Principal{Identifier: &rbacconfigv3.Principal_RemoteIp{RemoteIp: cidr(remote)}})
	}
	return rulesFor(clients, filter.Allow)
}

// rulesFor admits only some clients, or all but those.
func rulesFor(clients []*rbacconfigv3.Principal, allow bool) *rbacconfigv3.RBAC {
	rules := &rbacconfigv3.RBAC{Action: rbacconfigv3.RBAC_DENY}
	if allow {
		rules.Action = rbacconfigv3.RBAC_ALLOW
	}
	if len(clients) > 0 {
		rules.Policies = map[string]*rbacconfigv3.Policy{"clients": {
			Principals: clients, Permissions: []*rbacconfigv3.Permission{{Rule: &rbacconfigv3.Permission_Any{Any: true}}},
		}}
	}
	return rules
}

func cidr(prefix netip.Prefix) *corev3.CidrRange {
	return &corev3.CidrRange{AddressPrefix: prefix.Addr().String(), PrefixLen: wrapperspb.UInt32(uint32(prefix.Bits()))}
}
