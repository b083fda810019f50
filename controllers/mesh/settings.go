package mesh

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
)

const (
	defaultPort = 8443
	notEnvoy    = "that image is no Envoy, so the default applies"
	noWireGuard = "a gateway is an Envoy, with no WireGuard, Raft or API of its own"
)

var logLevels = []string{"debug", "info", "warn", "error"}

// settings is a group's config, laid over its preset.
type settings struct {
	logLevel     string
	noIPv6       bool
	port         uint16       // of mutual TLS
	metrics, dns model.Socket // with no port if they are off
	metricsPath  string
	advertised   netip.AddrPort
}

func settingsOf(spec *meshv1.NodeGroupSpec, mesh *meshv1.MeshSpec, at *field.Path) (s settings, faults field.ErrorList) {
	preset, known := mesh.ConfigGroups[spec.ConfigGroup]
	if spec.ConfigGroup != "" && !known {
		faults = append(faults, field.NotFound(at.Child("configGroup"), spec.ConfigGroup))
	}
	socket := func(at *field.Path, text string) model.Socket {
		parsed, err := parseSocket(text)
		if err != nil {
			faults = append(faults, field.Invalid(at, text, "must be :PORT or IP:PORT"))
		}
		return parsed
	}
	lay := func(config meshv1.NodeGroupConfig, at *field.Path) {
		if config.LogLevel != "" && !slices.Contains(logLevels, config.LogLevel) {
			faults = append(faults, field.NotSupported(at.Child("logLevel"), config.LogLevel, logLevels))
		}
		s.logLevel, s.noIPv6 = cmp.Or(config.LogLevel, s.logLevel), s.noIPv6 || config.NoIPv6
		services := ptr.Deref(config.Services, meshv1.NodeServicesConfig{})
		if metrics, at := services.Metrics, at.Child("services", "metrics"); metrics != nil {
			s.metrics, s.metricsPath = socket(at.Child("listenAddress"), cmp.Or(metrics.ListenAddress, ":8080")), cmp.Or(metrics.Path, "/metrics")
			if s.metricsPath[0] != '/' || envoy.CheckRoute(metricsRoute(s.metricsPath)) != nil {
				faults = append(faults, field.Invalid(at.Child("path"), metrics.Path, "must be a path that starts with a slash"))
			}
		}
		if services.MeshDNS != nil {
			s.dns = socket(at.Child("services", "meshDNS", "listenUDP"), cmp.Or(services.MeshDNS.ListenUDP, ":5353"))
		}
	}
	lay(preset, field.NewPath("the Mesh's spec", "configGroups").Key(spec.ConfigGroup))
	lay(ptr.Deref(spec.Config, meshv1.NodeGroupConfig{}), at.Child("config"))
	return s, append(faults, s.readService(exposureOf(spec), at)...)
}

func exposureOf(spec *meshv1.NodeGroupSpec) *meshv1.NodeGroupLBConfig {
	return ptr.Deref(spec.Cluster, meshv1.NodeGroupClusterConfig{}).Service
}

func (s *settings) readService(wish *meshv1.NodeGroupLBConfig, group *field.Path) (faults field.ErrorList) {
	service, at := ptr.Deref(wish, meshv1.NodeGroupLBConfig{}), group.Child("cluster", "service")
	s.port = uint16(cmp.Or(service.GRPCPort, defaultPort))
	if s.port == bootstrap.HealthPort || s.metrics.Port == bootstrap.HealthPort || s.metrics.Port == s.port {
		faults = append(faults, field.Invalid(group, field.OmitValueType{}, fmt.Sprintf("grpcPort, the port of metrics and %d, which serves readiness, must differ", bootstrap.HealthPort)))
	}
	if service.ExternalURL == "" {
		return faults
	}
	text := service.ExternalURL
	if _, rest, isURL := strings.Cut(text, "://"); isURL {
		text = strings.TrimSuffix(rest, "/")
	}
	var err error
	if ip, notBare := netip.ParseAddr(strings.Trim(text, "[]")); notBare == nil {
		s.advertised = netip.AddrPortFrom(ip, s.port)
	} else if s.advertised, err = netip.ParseAddrPort(text); err != nil || s.advertised.Port() == 0 {
		faults = append(faults, field.Invalid(at.Child("externalURL"), service.ExternalURL, "must be an IP address, with or without a port"))
	}
	return faults
}

func parseSocket(text string) (model.Socket, error) {
	port, isAny := strings.CutPrefix(text, ":")
	if isAny {
		text = "0.0.0.0:" + port
	}
	parsed, err := netip.ParseAddrPort(text)
	switch {
	case err != nil:
		return model.Socket{}, err
	case parsed.Port() == 0 || parsed.Addr().Zone() != "":
		return model.Socket{}, errors.New("no port, or a zone")
	case parsed.Addr().IsUnspecified():
		return model.Socket{Port: parsed.Port()}, nil
	}
	return model.Socket{IP: parsed.Addr(), Port: parsed.Port()}, nil
}

// refusalOf refuses what would be run in the wrong place if it were ignored.
func refusalOf(spec *meshv1.NodeGroupSpec, at *field.Path) status.Fault {
	switch {
	case spec.GoogleCloud != nil:
		return status.Faultf(reasonUnsupported, "%s: gateways run only as Pods of this cluster", at.Child("googleCloud"))
	case spec.Cluster != nil && spec.Cluster.Kubeconfig != nil:
		return status.Faultf(reasonUnsupported, "%s: gateways run only as Pods of this cluster; give the other a Mesh of its own", at.Child("cluster", "kubeconfig"))
	}
	return status.Fault{}
}

func unsupportedInGroup(spec *meshv1.NodeGroupSpec, at *field.Path) status.Unsupported {
	fields, cluster := unsupportedInConfig(spec.Config, at.Child("config")), ptr.Deref(spec.Cluster, meshv1.NodeGroupClusterConfig{})
	fields.Note(spec.Image == originalImage, at.Child("image").String(), notEnvoy)
	fields.Note(cluster.PVCSpec != nil, at.Child("cluster", "pvcSpec").String(), "a gateway keeps no state")
	fields.Note(cluster.Service != nil && cluster.Service.WireGuardPort != 0, at.Child("cluster", "service", "wireGuardPort").String(), noWireGuard)
	return fields
}

func unsupportedInConfig(config *meshv1.NodeGroupConfig, at *field.Path) (fields status.Unsupported) {
	if config == nil {
		return nil
	}
	services, under := ptr.Deref(config.Services, meshv1.NodeServicesConfig{}), at.Child("services")
	fields.Note(config.Voter, at.Child("voter").String(), noWireGuard)
	fields.Note(services.MeshDNS != nil && services.MeshDNS.ListenTCP != "", under.Child("meshDNS", "listenTCP").String(), "Envoy answers DNS only over UDP")
	fields.Note(services.WebRTC != nil, under.Child("webRTC").String(), noWireGuard)
	fields.Note(services.EnableLeaderProxy, under.Child("enableLeaderProxy").String(), noWireGuard)
	fields.Note(services.EnableMeshAPI, under.Child("enableMeshAPI").String(), noWireGuard)
	fields.Note(services.EnablePeerDiscoveryAPI, under.Child("enablePeerDiscoveryAPI").String(), noWireGuard)
	fields.Note(services.EnableAdminAPI, under.Child("enableAdminAPI").String(), noWireGuard)
	return fields
}
