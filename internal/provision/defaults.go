package provision

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
)

// DefaultEnvoyImage is the stock Envoy that Pennant is tested with.
const DefaultEnvoyImage = "docker.io/envoyproxy/envoy:distroless-v1.40.0"

const (
	// Left to itself, Envoy starts a worker for each of the node's cores.
	defaultWorkers = 2
	maxWorkers     = 256

	defaultDrainDelay   = 10
	defaultDrainTimeout = 300

	// The rest of a memory limit is for code, stacks and the kernel's socket buffers.
	heapPercent = 80
)

var defaultRequests = corev1.ResourceList{
	corev1.ResourceCPU:    resource.MustParse("100m"),
	corev1.ResourceMemory: resource.MustParse("128Mi"),
}

// resources gives each request that is not set its default, or the limit if that is lower.
func (w *Workload) resources() (requests, limits corev1.ResourceList) {
	set := ptr.Deref(w.Proxies.Resources, pennantv1.Resources{})
	requests, limits = resourceList(set.Requests), resourceList(set.Limits)
	if whole := w.Container.Resources; whole != nil {
		// As in a Pod, a limit alone is the request too.
		requests, limits = rounded(whole.Limits), rounded(whole.Limits)
		maps.Copy(requests, rounded(whole.Requests))
	}
	for name, request := range defaultRequests {
		if limit, ok := limits[name]; ok && limit.Cmp(request) < 0 {
			request = limit
		}
		if _, ok := requests[name]; !ok {
			requests[name] = request
		}
	}
	return requests, limits
}

func resourceList(amounts *pennantv1.ResourceAmounts) corev1.ResourceList {
	list := corev1.ResourceList{}
	if amounts == nil {
		return list
	}
	for name, amount := range map[corev1.ResourceName]*resource.Quantity{
		corev1.ResourceCPU:              amounts.CPU,
		corev1.ResourceMemory:           amounts.Memory,
		corev1.ResourceEphemeralStorage: amounts.EphemeralStorage,
	} {
		if amount != nil {
			list[name] = *amount
		}
	}
	return rounded(list)
}

// rounded returns a copy with the precision that the API server keeps.
func rounded(amounts corev1.ResourceList) corev1.ResourceList {
	list := corev1.ResourceList{}
	for name, amount := range amounts {
		amount = amount.DeepCopy()
		amount.RoundUp(resource.Milli)
		list[name] = amount
	}
	return list
}

var oneAtATime = Budget{MaxUnavailable: ptr.To(intstr.FromInt32(1))}

func (w *Workload) budget() Budget {
	switch {
	case w.Budget != nil:
		return *w.Budget
	case w.DaemonSet || w.Replicas <= 1:
		return Budget{} // One for a single Pod could only block the draining of its node.
	default:
		return oneAtATime
	}
}

func (w *Workload) workers() int64 {
	if w.Proxies.Workers != nil {
		return int64(*w.Proxies.Workers)
	}
	_, limits := w.resources()
	return min(cmp.Or(limits.Cpu().Value(), defaultWorkers), maxWorkers)
}

func (w *Workload) heapLimit() uint64 {
	_, limits := w.resources()
	return HeapLimit(limits)
}

// HeapLimit returns the size near which an Envoy in a container with some limits is to shed load, or zero.
func HeapLimit(limits corev1.ResourceList) uint64 {
	return uint64(limits.Memory().Value() / 100 * heapPercent)
}

func (w *Workload) drainSeconds() (delay, timeout int32) {
	drain := ptr.Deref(w.Proxies.Drain, pennantv1.Drain{})
	return ptr.Deref(drain.DelaySeconds, defaultDrainDelay), ptr.Deref(drain.TimeoutSeconds, defaultDrainTimeout)
}

func (w *Workload) service() pennantv1.Service {
	service := ptr.Deref(w.Proxies.Service, pennantv1.Service{})
	service.Type = cmp.Or(service.Type, corev1.ServiceTypeLoadBalancer)
	return service
}

func (w *Workload) healthPort() uint16 { return cmp.Or(w.HealthPort, bootstrap.HealthPort) }

func (p Port) target() int32 { return cmp.Or(p.Target, p.Number) }

func (p Port) protocol() corev1.Protocol { return cmp.Or(p.Protocol, corev1.ProtocolTCP) }

// plainName is valid, and differs from port to port.
func (p Port) plainName() string {
	return fmt.Sprintf("%s-%d", strings.ToLower(string(p.protocol())), p.Number)
}
