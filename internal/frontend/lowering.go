package frontend

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/model"
)

// ToBackends returns the PROXY header that a fleet's backends are sent.
func ToBackends(wish *pennantv1.ProxyProtocol) model.ProxyProtocol {
	switch ptr.Deref(wish, pennantv1.ProxyProtocol{}).ToBackends {
	case pennantv1.ProxyProtocolV1:
		return model.ProxyProtocolV1
	case pennantv1.ProxyProtocolV2:
		return model.ProxyProtocolV2
	default:
		return model.NoProxyProtocol
	}
}

// IsDualStack says whether a fleet's Service asks for both address families.
func IsDualStack(proxies pennantv1.Proxies) bool {
	policy := ptr.Deref(proxies.Service, pennantv1.Service{}).IPFamilyPolicy
	return cmp.Or(policy, corev1.IPFamilyPolicySingleStack) != corev1.IPFamilyPolicySingleStack
}
