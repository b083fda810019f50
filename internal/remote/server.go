package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	apiversion "k8s.io/apimachinery/pkg/version"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/version"
)

var (
	errUnsafe       = errors.New("the kubeconfig is refused")
	errNoKubeconfig = errors.New(NoKubeconfig)
)

// NoKubeconfig is the problem of a target that has none.
const NoKubeconfig = "there is no kubeconfig"

// apiServer reads the few kinds that a link needs, with no discovery.
type apiServer struct {
	client.WithWatch
	raw rest.Interface
}

var kinds = sync.OnceValues(func() (*runtime.Scheme, meta.RESTMapper) {
	scheme, mapper := runtime.NewScheme(), meta.NewDefaultRESTMapper(nil)
	all := runtime.NewSchemeBuilder(corev1.AddToScheme, discoveryv1.AddToScheme, networkingv1.AddToScheme, clusterv1.AddToScheme, meshv1.AddToScheme)
	utilruntime.Must(all.AddToScheme(scheme))
	for _, kind := range []schema.GroupVersionKind{
		corev1.SchemeGroupVersion.WithKind("Namespace"), corev1.SchemeGroupVersion.WithKind("Node"),
		networkingv1.SchemeGroupVersion.WithKind("ServiceCIDR"), clusterv1.GroupVersion.WithKind("Cluster"),
	} {
		mapper.Add(kind, meta.RESTScopeRoot)
	}
	mapper.Add(corev1.SchemeGroupVersion.WithKind("Service"), meta.RESTScopeNamespace)
	mapper.Add(discoveryv1.SchemeGroupVersion.WithKind("EndpointSlice"), meta.RESTScopeNamespace)
	mapper.AddSpecific(meshv1.GroupVersion.WithKind("Mesh"), meshv1.GroupVersion.WithResource("meshes"), meshv1.GroupVersion.WithResource("mesh"), meta.RESTScopeNamespace)
	return scheme, mapper
})

func (k *link) dial() (_ *apiServer, err error) {
	config := k.options.Own
	if k.name != Self {
		if config, err = configOf(k.target); err != nil {
			return nil, err
		}
	}
	config = rest.CopyConfig(config)
	config.QPS, config.UserAgent, config.WarningHandler = -1, "pennant/"+version.Get(), rest.NoWarnings{}
	// With a dialler of its own, a link shares no connection with an earlier one that may have hung.
	config.Dial = (&net.Dialer{Timeout: probeTimeout, KeepAlive: probeInterval}).DialContext
	transport, err := rest.HTTPClientFor(config)
	if err != nil {
		return nil, err
	}
	scheme, mapper := kinds()
	typed, err := client.NewWithWatch(config, client.Options{Scheme: scheme, Mapper: mapper, HTTPClient: transport})
	if err != nil {
		return nil, err
	}
	untyped, err := discovery.NewDiscoveryClientForConfigAndClient(config, transport)
	if err != nil {
		return nil, err
	}
	return &apiServer{typed, untyped.RESTClient()}, nil
}

func configOf(target Target) (*rest.Config, error) {
	if target.Kubeconfig == "" {
		return nil, errNoKubeconfig
	}
	// The library's error can quote its input, which holds credentials.
	file, err := clientcmd.Load([]byte(target.Kubeconfig))
	if err != nil {
		return nil, errors.New("the kubeconfig cannot be parsed")
	}
	if err := checkSafe(file); err != nil {
		return nil, err
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*file, "", &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("the kubeconfig: %w", err)
	}
	if target.Server != "" {
		config.Host = serverURL(target.Server)
	}
	if target.Authorities != "" {
		config.CAData, config.Insecure = []byte(target.Authorities), false
	}
	return config, nil
}

func serverURL(address string) string {
	if ip, err := netip.ParseAddr(address); err == nil && ip.Is6() {
		address = "[" + address + "]"
	}
	if !strings.Contains(address, "://") {
		return "https://" + address
	}
	return address
}

// checkSafe refuses whatever would run a program, or send a file of Pennant's own to a server that the author chose.
func checkSafe(file *clientcmdapi.Config) error {
	for _, name := range slices.Sorted(maps.Keys(file.AuthInfos)) {
		switch user := file.AuthInfos[name]; {
		case user.Exec != nil:
			return fmt.Errorf("%w: the user %q has an exec plug-in", errUnsafe, name)
		case user.AuthProvider != nil:
			return fmt.Errorf("%w: the user %q has an auth provider", errUnsafe, name)
		case user.TokenFile+user.ClientCertificate+user.ClientKey != "":
			return fmt.Errorf("%w: the user %q names a file", errUnsafe, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(file.Clusters)) {
		if file.Clusters[name].CertificateAuthority != "" {
			return fmt.Errorf("%w: the cluster %q names a file", errUnsafe, name)
		}
	}
	return nil
}

func (s *apiServer) identity(ctx context.Context) (types.UID, error) {
	var system corev1.Namespace
	err := s.Get(ctx, client.ObjectKey{Name: metav1.NamespaceSystem}, &system)
	return system.UID, err
}

// survey is what changes too seldom to be worth a watch.
type survey struct {
	version       string
	clusters      []Registration
	meshes        []endpoints.PeerMesh
	serviceRanges []string
}

func (s *apiServer) survey(ctx context.Context, isSelf bool) (seen survey, err error) {
	var info apiversion.Info
	text, err := s.raw.Get().AbsPath("/version").DoRaw(ctx)
	if err != nil {
		return seen, err
	}
	if err := json.Unmarshal(text, &info); err != nil {
		return seen, err
	}
	if seen.version = info.GitVersion; isSelf {
		var ranges networkingv1.ServiceCIDRList
		err = s.listIfServed(ctx, &ranges)
		for _, r := range ranges.Items {
			seen.serviceRanges = append(seen.serviceRanges, r.Spec.CIDRs...)
		}
		return seen, err
	}
	var clusters clusterv1.ClusterList
	var meshes meshv1.MeshList
	err = errors.Join(s.listIfServed(ctx, &clusters), s.listIfServed(ctx, &meshes))
	for _, c := range clusters.Items {
		_, disabled := c.Annotations[clusterv1.DisabledAnnotation]
		seen.clusters = append(seen.clusters, Registration{c.Name, c.Spec.ClusterID, c.Status.State == clusterv1.StateReady, disabled})
	}
	for i := range meshes.Items {
		if mesh := &meshes.Items[i]; mesh.Status.Root != nil && mesh.Annotations[meshv1.StandaloneAnnotation] != "true" {
			seen.meshes = append(seen.meshes, publicPartOf(mesh))
		}
	}
	return seen, err
}

// listIfServed takes a kind that the cluster lacks, or does not show, for one with no objects.
func (s *apiServer) listIfServed(ctx context.Context, list client.ObjectList) error {
	if err := s.List(ctx, list); !apierrors.IsNotFound(err) && !apierrors.IsForbidden(err) {
		return err
	}
	return nil
}

func publicPartOf(mesh *meshv1.Mesh) endpoints.PeerMesh {
	public := endpoints.PeerMesh{Namespace: mesh.Namespace, Name: mesh.Name, Domain: mesh.Status.TrustDomain, Root: mesh.Status.Root.Certificate}
	for _, gateway := range mesh.Status.Gateways {
		if address, err := netip.ParseAddrPort(gateway.Address); err == nil {
			public.Gateways = append(public.Gateways, address)
		}
	}
	return public
}
