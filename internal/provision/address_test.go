package provision_test

import (
	"net/netip"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/provision"
)

func at(address string) *provision.Workload {
	w := workload(1)
	w.Address = address
	return w
}

func (w *world) assign(ingress ...corev1.LoadBalancerIngress) {
	w.Helper()
	service := awaitObject(w, func(*corev1.Service) bool { return true })
	service.Status.LoadBalancer.Ingress = ingress
	w.must(w.cluster.Client.Status().Update(w.Context(), service))
}

func TestAnotherAddressThanTheRequestedOneIsAFault(t *testing.T) {
	w := newWorld(t)
	w.want(at("192.0.2.1"))
	w.report(available(1))
	w.await("", "")
	other := corev1.LoadBalancerIngress{IP: "192.0.2.9"}
	for _, sound := range [][]corev1.LoadBalancerIngress{{other, {IP: "192.0.2.1"}}, {{Hostname: "lb.example.com"}}} {
		w.assign(other)
		w.await("AddressNotAssigned", "asks for 192.0.2.1, but the load balancer gave it 192.0.2.9")
		w.assign(sound...)
		w.await("", "")
	}
}

func TestAnIPv6AddressOnAnIPv4ClusterIsAFault(t *testing.T) {
	w, six := newWorld(t), at("2001:db8::1")
	w.want(six)
	w.await("ApplyRefused", "not configured on this cluster")

	six = at("2001:db8::1")
	six.Proxies = proxies(t, "service: {ipFamilyPolicy: PreferDualStack}")
	w.want(six)
	w.report(available(1))
	w.await("AddressNotAssigned", "no IPv6")
}

func TestWithNoBalancerAnyAddressWillDo(t *testing.T) {
	w := newWorld(t)
	w.options.NoBalancer = true
	w.want(at("2001:db8::1"))
	w.report(available(1))
	w.assign(corev1.LoadBalancerIngress{IP: "127.0.0.1"})
	w.awaitObserved(w.owner.ID(), func(o provision.Observed) bool { return o.Address == "127.0.0.1" && o.Reason == "" })
}

func TestADualStackServiceCanKeepOnlyItsFirstFamily(t *testing.T) {
	for address, movable := range map[string]bool{"192.0.2.1": true, "2001:db8::1": false} {
		live := &corev1.Service{Spec: corev1.ServiceSpec{
			Type: corev1.ServiceTypeLoadBalancer, LoadBalancerIP: address, IPFamilies: []corev1.IPFamily{"IPv4", "IPv6"},
		}}
		if obstacle := at(address).AddressTerms().Obstacle(live, netip.MustParseAddr(address)); (obstacle == "") != movable {
			t.Errorf("%s: the obstacle is %q", address, obstacle)
		}
	}
}
