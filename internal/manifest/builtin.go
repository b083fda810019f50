package manifest

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// clusterScoped lists the kinds, other than ours, that have no namespace. A
// scheme does not know, and there is no server to ask.
var clusterScoped = sets.New(
	"ComponentStatus", "Namespace", "Node", "PersistentVolume",
	"APIService.apiregistration.k8s.io",
	"CustomResourceDefinition.apiextensions.k8s.io",
	"MutatingAdmissionPolicy.admissionregistration.k8s.io",
	"MutatingAdmissionPolicyBinding.admissionregistration.k8s.io",
	"MutatingWebhookConfiguration.admissionregistration.k8s.io",
	"ValidatingAdmissionPolicy.admissionregistration.k8s.io",
	"ValidatingAdmissionPolicyBinding.admissionregistration.k8s.io",
	"ValidatingWebhookConfiguration.admissionregistration.k8s.io",
	"CertificateSigningRequest.certificates.k8s.io", "ClusterTrustBundle.certificates.k8s.io",
	"FlowSchema.flowcontrol.apiserver.k8s.io", "PriorityLevelConfiguration.flowcontrol.apiserver.k8s.io",
	"GatewayClass.gateway.networking.k8s.io",
	"IngressClass.networking.k8s.io", "IPAddress.networking.k8s.io", "ServiceCIDR.networking.k8s.io",
	"RuntimeClass.node.k8s.io",
	"ClusterRole.rbac.authorization.k8s.io", "ClusterRoleBinding.rbac.authorization.k8s.io",
	"DeviceClass.resource.k8s.io", "ResourceSlice.resource.k8s.io",
	"PriorityClass.scheduling.k8s.io",
	"CSIDriver.storage.k8s.io", "CSINode.storage.k8s.io", "StorageClass.storage.k8s.io",
	"VolumeAttachment.storage.k8s.io", "VolumeAttributesClass.storage.k8s.io",
)

func namespaced(kind schema.GroupVersionKind, custom *customKind) bool {
	if custom != nil {
		return custom.namespaced
	}
	return !clusterScoped.Has(kind.GroupKind().String())
}

// applyDefaults sets those of the API server's defaults that translation reads.
// The code for all of them is in Kubernetes itself, which cannot be imported.
func applyDefaults(object client.Object) {
	switch object := object.(type) {
	case *corev1.Service:
		object.Spec.Type = cmp.Or(object.Spec.Type, corev1.ServiceTypeClusterIP)
		for i := range object.Spec.Ports {
			port := &object.Spec.Ports[i]
			port.Protocol = cmp.Or(port.Protocol, corev1.ProtocolTCP)
			if port.TargetPort == intstr.FromInt32(0) || port.TargetPort == intstr.FromString("") {
				port.TargetPort = intstr.FromInt32(port.Port)
			}
		}
	case *discoveryv1.EndpointSlice:
		for i := range object.Ports {
			port := &object.Ports[i]
			port.Name = cmp.Or(port.Name, new(""))
			port.Protocol = cmp.Or(port.Protocol, new(corev1.ProtocolTCP))
		}
	case *corev1.Secret:
		object.Type = cmp.Or(object.Type, corev1.SecretTypeOpaque)
		for key, value := range object.StringData {
			if object.Data == nil {
				object.Data = map[string][]byte{}
			}
			object.Data[key] = []byte(value)
		}
		object.StringData = nil
	}
}
