// Package v1 holds the kinds of the API group epic.acnodal.io.
//
// +kubebuilder:object:generate=true
// +groupName=epic.acnodal.io
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The labels that tie objects together. Each names an object in the same namespace.
const (
	// GroupLabel names the LBServiceGroup of a LoadBalancer or a GWProxy.
	GroupLabel = "epic.acnodal.io/owning-lbservicegroup"
	// LoadBalancerLabel names the LoadBalancer of a RemoteEndpoint or of an Envoy Pod.
	LoadBalancerLabel = "epic.acnodal.io/owning-loadbalancer"
	// ProxyLabel names the GWProxy of an Envoy Pod.
	ProxyLabel = "epic.acnodal.io/owning-proxy"
	// AccountLabel names the Account of a group or a member.
	AccountLabel = "epic.acnodal.io/owning-account"
)

// PrefixLabel names the ServicePrefix, in [Namespace], from which a group's members get addresses.
const PrefixLabel = "epic.acnodal.io/owning-serviceprefix"

// Namespace holds the EPIC object, which has the same name, and the ServicePrefixes.
const Namespace = "epic"

// GroupVersion is the group and version of these kinds.
var GroupVersion = schema.GroupVersion{Group: "epic.acnodal.io", Version: "v1"}

// AddToScheme registers these kinds.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion,
		&Account{}, &AccountList{},
		&EPIC{}, &EPICList{},
		&GWEndpointSlice{}, &GWEndpointSliceList{},
		&GWProxy{}, &GWProxyList{},
		&GWRoute{}, &GWRouteList{},
		&LBServiceGroup{}, &LBServiceGroupList{},
		&LoadBalancer{}, &LoadBalancerList{},
		&RemoteEndpoint{}, &RemoteEndpointList{},
		&ServicePrefix{}, &ServicePrefixList{},
	)
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
