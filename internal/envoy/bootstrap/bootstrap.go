// Package bootstrap makes the files with which an Envoy starts and finds Pennant.
package bootstrap

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	bootstrapv3 "github.com/envoyproxy/go-control-plane/envoy/config/bootstrap/v3"
	clusterv3 "github.com/envoyproxy/go-control-plane/envoy/config/cluster/v3"
	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	metricsv3 "github.com/envoyproxy/go-control-plane/envoy/config/metrics/v3"
	internallistenerv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/bootstrap/internal_listener/v3"
	matcherv3 "github.com/envoyproxy/go-control-plane/envoy/type/matcher/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"

	"github.com/pennant/pennant/internal/agent"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
	"github.com/pennant/pennant/snapshot"
)

// File is the name of the file that Envoy is started with.
const File = "envoy.yaml"

// The readiness and statistics listener.
const (
	HealthPort = 19001 // in Pods
	ReadyPath  = "/ready"
	StatsPath  = "/stats/prometheus"
)

// The names of the bootstrap's own resources, which xDS cannot replace.
const (
	XDSCluster     = "pennant_xds"
	AdminCluster   = "pennant_admin"
	AdminListener  = "pennant_admin"
	HealthListener = agent.HealthListener
)

// Defines says whether a bootstrap has a resource of that name, which xDS cannot replace.
func Defines(ref snapshot.Ref) bool {
	return ref.Type == snapshot.Cluster && (ref.Name == XDSCluster || ref.Name == AdminCluster) ||
		ref.Type == snapshot.Listener && (ref.Name == HealthListener || ref.Name == AdminListener)
}

// RuntimeLayer names the Runtime resource that Envoy asks for. It need not exist.
const RuntimeLayer = "runtime"

// maxSocketPath is the longest path of a Unix socket on macOS. Linux allows 107 bytes.
const maxSocketPath = 103

// Options describe one fleet's Envoys.
type Options struct {
	// Fleet and NodeID may be left to Envoy's --service-cluster and --service-node.
	Fleet  fleet.ID
	NodeID string
	// XDSAddress is Pennant's, as HOST:PORT. The host is an IP address or a name.
	XDSAddress string
	// ServerName is the name that the server there must prove, if not [pki.ServerName].
	ServerName string
	// SotW chooses the state-of-the-world protocol in place of delta.
	SotW bool
	// Insecure dials in plain text, with no credentials.
	Insecure bool

	// ConfigDir is where Envoy finds what Files returns, and CredentialsDir
	// where it finds the keys of the fleet's Secret.
	ConfigDir, CredentialsDir string
	// AdminSocket is the path at which Envoy serves its admin interface.
	AdminSocket string
	// HealthAddress is the IP:PORT of the readiness and statistics listener, if any.
	HealthAddress string
	// AdminPort is where 127.0.0.1 serves the admin pages that only read, if anywhere.
	AdminPort uint16
	// HeapLimit is the heap size in bytes near which Envoy sheds load, if any.
	HeapLimit uint64
}

// Files returns [File] and the documents that it refers to, by name. The same
// options always give the same bytes.
func Files(o Options) (map[string][]byte, error) {
	o.ServerName = cmp.Or(o.ServerName, pki.ServerName)
	b := &builder{Options: o}
	if err := b.parse(); err != nil {
		return nil, err
	}
	documents := map[string]proto.Message{File: b.bootstrap()}
	if !o.Insecure {
		documents[certificateFile] = b.certificateDocument()
		documents[trustFile] = b.trustDocument()
	}
	files := map[string][]byte{}
	for name, document := range documents {
		files[name] = b.encode(document)
	}
	if b.err != nil {
		return nil, fmt.Errorf("build the bootstrap: %w", b.err)
	}
	return files, nil
}

// builder gathers errors, so that the configuration can be written as literals.
type builder struct {
	Options
	xdsHost string
	xdsPort uint16
	health  netip.AddrPort
	err     error
}

func (b *builder) parse() (err error) {
	if b.xdsHost, b.xdsPort, err = SplitAddress(b.XDSAddress); err != nil {
		return err
	}
	if b.HealthAddress != "" {
		if b.health, err = netip.ParseAddrPort(b.HealthAddress); err != nil {
			return fmt.Errorf("the health address %q is not IP:PORT: %w", b.HealthAddress, err)
		}
	}
	if b.AdminSocket == "" || len(b.AdminSocket) > maxSocketPath {
		return fmt.Errorf("the admin socket's path %q must have 1 to %d bytes", b.AdminSocket, maxSocketPath)
	}
	if !b.Insecure && (b.ConfigDir == "" || b.CredentialsDir == "") {
		return errors.New("mutual TLS needs a directory for the configuration and one for the credentials")
	}
	return nil
}

// SplitAddress checks that an Envoy can be told to dial an xDS address.
func SplitAddress(address string) (host string, port uint16, err error) {
	host, digits, splitErr := net.SplitHostPort(address)
	number, portErr := strconv.ParseUint(digits, 10, 16)
	isName := len(validation.IsDNS1123Subdomain(strings.ToLower(strings.TrimSuffix(host, ".")))) == 0
	if splitErr != nil || portErr != nil || number == 0 || !isName && net.ParseIP(host) == nil {
		return "", 0, fmt.Errorf("the xDS address %q is not HOST:PORT, such as pennant.pennant-system.svc:18000", address)
	}
	return host, uint16(number), nil
}

func (b *builder) bootstrap() *bootstrapv3.Bootstrap {
	static := &bootstrapv3.Bootstrap_StaticResources{Clusters: []*clusterv3.Cluster{b.xdsCluster()}}
	if b.health.IsValid() {
		static.Listeners = append(static.Listeners, b.pagesListener(HealthListener, b.health, healthPages))
	}
	if b.AdminPort != 0 {
		loopback := netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), b.AdminPort)
		static.Listeners = append(static.Listeners, b.pagesListener(AdminListener, loopback, readOnlyPages))
	}
	// A NodeGroup's listener of metrics comes by xDS, and needs the cluster outside a Pod too.
	if len(static.Listeners) > 0 || b.Fleet.Kind == "nodegroup" {
		static.Clusters = append(static.Clusters, b.adminCluster())
	}
	node := &corev3.Node{Id: b.NodeID}
	if b.Fleet != (fleet.ID{}) {
		node.Cluster = b.Fleet.String()
	}
	// With a timeout, an Envoy that never reached Pennant would turn ready.
	untilAnswered := fromADS(durationpb.New(0))
	return &bootstrapv3.Bootstrap{
		Node:            node,
		Admin:           &bootstrapv3.Admin{Address: pipe(b.AdminSocket, 0o600), IgnoreGlobalConnLimit: true},
		StaticResources: static,
		DynamicResources: &bootstrapv3.Bootstrap_DynamicResources{
			AdsConfig: b.ads(), CdsConfig: untilAnswered, LdsConfig: untilAnswered,
		},
		// Envoy rejects an internal listener unless its bootstrap has this.
		BootstrapExtensions: []*corev3.TypedExtensionConfig{{
			Name: "envoy.bootstrap.internal_listener", TypedConfig: b.pack(&internallistenerv3.InternalListener{}),
		}},
		StatsConfig:         statistics(),
		LayeredRuntime:      b.runtime(),
		OverloadManager:     b.overloadManager(),
		ClusterManager:      &bootstrapv3.ClusterManager{EnableDeferredClusterCreation: true},
		DeferredStatOptions: &bootstrapv3.Bootstrap_DeferredStatOptions{EnableDeferredCreationStats: true},
	}
}

// statistics leaves out the dozen that Envoy keeps for fetching each TLS host's
// routes, and again for its certificate. Status reports what they would.
func statistics() *metricsv3.StatsConfig {
	return &metricsv3.StatsConfig{StatsMatcher: &metricsv3.StatsMatcher{StatsMatcher: &metricsv3.StatsMatcher_ExclusionList{
		ExclusionList: &matcherv3.ListStringMatcher{Patterns: []*matcherv3.StringMatcher{
			{MatchPattern: &matcherv3.StringMatcher_Contains{Contains: ".rds." + envoy.TLSTablePrefix}},
			{MatchPattern: &matcherv3.StringMatcher_Prefix{Prefix: "sds."}},
		}},
	}}}
}

func (b *builder) runtime() *bootstrapv3.LayeredRuntime {
	// Envoy asks for clusters only once it has this layer. Delta says at once that
	// there is none. State of the world cannot, so there Envoy does not wait.
	var timeout *durationpb.Duration
	if b.SotW {
		timeout = durationpb.New(time.Millisecond)
	}
	return &bootstrapv3.LayeredRuntime{Layers: []*bootstrapv3.RuntimeLayer{
		{Name: "pennant", LayerSpecifier: &bootstrapv3.RuntimeLayer_StaticLayer{StaticLayer: &structpb.Struct{
			Fields: map[string]*structpb.Value{
				// Envoy then takes every regular expression that Pennant's validation does.
				// It would print so large a number rounded.
				"re2.max_program_size.error_level": structpb.NewStringValue(strconv.Itoa(snapshot.MaxRegexProgramSize)),
				"re2.max_program_size.warn_level":  structpb.NewNumberValue(1000),
			},
		}}},
		{Name: RuntimeLayer, LayerSpecifier: &bootstrapv3.RuntimeLayer_RtdsLayer_{
			RtdsLayer: &bootstrapv3.RuntimeLayer_RtdsLayer{Name: RuntimeLayer, RtdsConfig: fromADS(timeout)},
		}},
		{Name: "admin", LayerSpecifier: &bootstrapv3.RuntimeLayer_AdminLayer_{
			AdminLayer: &bootstrapv3.RuntimeLayer_AdminLayer{},
		}},
	}}
}

func (b *builder) pack(message proto.Message) *anypb.Any {
	packed, err := snapshot.Pack(message)
	b.err = errors.Join(b.err, err)
	return packed
}

// encode goes on from JSON to YAML, which sorts the keys and drops the spaces
// that protojson varies from build to build.
func (b *builder) encode(message proto.Message) []byte {
	text, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(message)
	if err == nil {
		text, err = yaml.JSONToYAML(text)
	}
	b.err = errors.Join(b.err, err)
	return text
}
