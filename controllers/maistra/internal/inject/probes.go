package inject

import (
	"cmp"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/jsonpatch"
)

// rewriteProbes has the kubelet ask the agent, for each probe and hook that dials the Pod. It returns what the agent is to do.
func rewriteProbes(patch *jsonpatch.Patch, pod *corev1.Pod) (probes []agent.Probe) {
	eachContainer(pod, func(c *corev1.Container, path ...string) {
		viaAgent := func(handler corev1.ProbeHandler) *corev1.HTTPGetAction {
			probe := probeOf(c, handler)
			if probe.Port == 0 {
				return nil
			}
			probes = append(probes, probe)
			return askAgent(agent.ProbePath + strconv.Itoa(len(probes)-1))
		}
		check := func(name string, probe *corev1.Probe) {
			if probe == nil {
				return
			}
			if get := viaAgent(probe.ProbeHandler); get != nil {
				rewritten := *probe
				rewritten.ProbeHandler = corev1.ProbeHandler{HTTPGet: get}
				jsonpatch.Add(patch, rewritten, append(slices.Clip(path), name)...)
			}
		}
		hook := func(name string, handler *corev1.LifecycleHandler) {
			if handler == nil {
				return
			}
			if get := viaAgent(corev1.ProbeHandler{HTTPGet: handler.HTTPGet}); get != nil {
				jsonpatch.Add(patch, get, append(slices.Clip(path), "lifecycle", name, "httpGet")...)
			}
		}
		check("startupProbe", c.StartupProbe)
		check("readinessProbe", c.ReadinessProbe)
		check("livenessProbe", c.LivenessProbe)
		if c.Lifecycle != nil {
			hook("postStart", c.Lifecycle.PostStart)
			hook("preStop", c.Lifecycle.PreStop)
		}
	})
	return probes
}

// probeOf has no port for a handler that does not dial the Pod.
func probeOf(c *corev1.Container, handler corev1.ProbeHandler) agent.Probe {
	switch get, socket := handler.HTTPGet, handler.TCPSocket; {
	case get != nil && get.Host == "":
		probe := agent.Probe{Scheme: strings.ToLower(string(cmp.Or(get.Scheme, corev1.URISchemeHTTP))), Port: portOf(c, get.Port), Path: get.Path, Headers: http.Header{}}
		for _, header := range get.HTTPHeaders {
			probe.Headers.Add(header.Name, header.Value)
		}
		return probe
	case socket != nil && socket.Host == "":
		return agent.Probe{Scheme: "tcp", Port: portOf(c, socket.Port)}
	case handler.GRPC != nil:
		return agent.Probe{Scheme: "grpc", Port: portOf(c, intstr.FromInt32(handler.GRPC.Port)), Path: ptr.Deref(handler.GRPC.Service, "")}
	}
	return agent.Probe{}
}

// portOf returns zero for one that is invalid, which is left for the API server or the kubelet to report.
func portOf(c *corev1.Container, port intstr.IntOrString) uint16 {
	number := port.IntVal
	for _, declared := range c.Ports {
		if port.Type == intstr.String && declared.Name == port.StrVal {
			number = declared.ContainerPort
		}
	}
	if number < 0 || number > math.MaxUint16 {
		return 0
	}
	return uint16(number)
}
