package bench_test

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
)

const certificateName = "certificate"

func inDefault(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: name}
}

func controllerName(class string) string { return "example.com/" + class }

// gatewayContour serves the class that has its name.
func gatewayContour(name string) *operatorv1.Contour {
	c := contourObject()
	c.Name, c.Spec.Namespace.Name, c.Spec.GatewayControllerName = name, name, controllerName(name)
	return c
}

func gatewayClass(name string) *gatewayv1.GatewayClass {
	return &gatewayv1.GatewayClass{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec:       gatewayv1.GatewayClassSpec{ControllerName: gatewayv1.GatewayController(controllerName(name))},
	}
}

func gatewayObject(name, class string, listener gatewayv1.Listener) *gatewayv1.Gateway {
	return &gatewayv1.Gateway{ObjectMeta: inDefault(name), Spec: gatewayv1.GatewaySpec{
		GatewayClassName: gatewayv1.ObjectName(class), Listeners: []gatewayv1.Listener{listener},
		AllowedListeners: &gatewayv1.AllowedListeners{Namespaces: &gatewayv1.ListenerNamespaces{From: new(gatewayv1.NamespacesFromSame)}},
	}}
}

func httpListener(port int) gatewayv1.Listener {
	return gatewayv1.Listener{
		Name: "http", Protocol: gatewayv1.HTTPProtocolType, Port: gatewayv1.PortNumber(port),
		AllowedRoutes: &gatewayv1.AllowedRoutes{Namespaces: &gatewayv1.RouteNamespaces{From: new(gatewayv1.NamespacesFromAll)}},
	}
}

func httpsListener(name, host string, port int) gatewayv1.Listener {
	return gatewayv1.Listener{
		Name: gatewayv1.SectionName(name), Hostname: new(gatewayv1.Hostname(host)), Protocol: gatewayv1.HTTPSProtocolType, Port: gatewayv1.PortNumber(port),
		TLS: &gatewayv1.ListenerTLSConfig{CertificateRefs: []gatewayv1.SecretObjectReference{{Name: certificateName}}},
	}
}

func parentRef(kind gatewayv1.Kind, name string) gatewayv1.ParentReference {
	return gatewayv1.ParentReference{
		Group: new(gatewayv1.Group(gatewayv1.GroupName)), Kind: &kind, Namespace: new(gatewayv1.Namespace(metav1.NamespaceDefault)), Name: gatewayv1.ObjectName(name),
	}
}

// httpRoute spells out the API server's defaults, for the benchmarks that bypass it.
func (a app) httpRoute(change int, service string, port gatewayv1.PortNumber, parents ...gatewayv1.ParentReference) *gatewayv1.HTTPRoute {
	backend := gatewayv1.BackendObjectReference{Group: new(gatewayv1.Group("")), Kind: new(gatewayv1.Kind("Service")), Name: gatewayv1.ObjectName(service), Port: &port}
	return &gatewayv1.HTTPRoute{ObjectMeta: a.meta(), Spec: gatewayv1.HTTPRouteSpec{
		CommonRouteSpec: gatewayv1.CommonRouteSpec{ParentRefs: parents}, Hostnames: []gatewayv1.Hostname{gatewayv1.Hostname(a.host())},
		Rules: []gatewayv1.HTTPRouteRule{{
			Matches:     []gatewayv1.HTTPRouteMatch{{Path: &gatewayv1.HTTPPathMatch{Type: new(gatewayv1.PathMatchPathPrefix), Value: new(pathAfter(change))}}},
			BackendRefs: []gatewayv1.HTTPBackendRef{{BackendRef: gatewayv1.BackendRef{BackendObjectReference: backend, Weight: new(int32(1))}}},
		}},
	}}
}
