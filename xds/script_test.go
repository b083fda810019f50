package xds

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"
	hcmv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/http_connection_manager/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	runtimev3 "github.com/envoyproxy/go-control-plane/envoy/service/runtime/v3"
	"google.golang.org/genproto/googleapis/rpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

// TestProtocol runs the scripts in testdata against both variants, through the
// codec and with no goroutine or clock. A script starts at "== its name". A line
// or a name that starts with "delta:" or "sotw:" is for that variant only.
//
//	put RESOURCE... -TYPE/NAME...   publish a change
//	ask TYPE NAME...                make the names the client's whole interest
//	ask TYPE NAME... has NAME...    the same, listing versions (delta) from an earlier stream
//	sub, unsub TYPE NAME...         a bare delta request
//	ack, nack TYPE [last]           reply to the oldest unanswered response, or to all at once
//	send TYPE WORD...               any request: +NAME, -NAME, error, and nonce=N or
//	                                version=N to echo those of the script's Nth response
//	wait DURATION
//	reconnect
//	< TYPE NAME[@REVISION]... -NAME the next response; any other fails the script
//	runs N                          Config is that of the Nth put, or zero for 0
//	rejects TYPE N, rejects nothing
//
// A RESOURCE is TYPE/NAME[@REVISION][:PORT][>TYPE/NAME of what it refers to].
func TestProtocol(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("there are no scripts")
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, source := range strings.Split("\n"+string(text), "\n== ")[1:] {
			for label, v := range variants {
				lines := strings.Split(source, "\n")
				if name, ok := forVariant(lines[0], label); ok {
					t.Run(name+"/"+label, func(t *testing.T) { newScript(t, v).run(lines[1:], label) })
				}
			}
		}
	}
}

func forVariant(line, label string) (string, bool) {
	line = strings.TrimSpace(strings.TrimPrefix(line, label+":"))
	return line, line != "" && !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "delta:") && !strings.HasPrefix(line, "sotw:")
}

type script struct {
	*testing.T
	*wire
	configs    []snapshot.Hash
	labels     map[snapshot.Hash]string // NAME[@REVISION]
	versions   map[string]string        // by TYPE/NAME[@REVISION]
	names      map[snapshot.Type][]string
	nonces     map[snapshot.Type]string   // of the last response replied to
	unanswered map[snapshot.Type][]string // nonces
	seen       []received
}

func newScript(t *testing.T, v variant) *script {
	s := &script{T: t, wire: newWire(t, v), configs: []snapshot.Hash{{}}, labels: map[snapshot.Hash]string{}, versions: map[string]string{}}
	s.names, s.nonces, s.unanswered = map[snapshot.Type][]string{}, map[snapshot.Type]string{}, map[snapshot.Type][]string{}
	return s
}

func (s *script) run(lines []string, label string) {
	for _, line := range append(lines, "wait 0s") {
		line, ok := forVariant(line, label)
		if !ok {
			continue
		}
		s.Log(line)
		words := strings.Fields(line)
		if words[0] != "<" && len(s.inbox) > 0 {
			s.Fatalf("unexpected response: %s", s.next())
		}
		s.step(words[0], words[1:])
	}
	if len(s.inbox) > 0 {
		s.Fatalf("unexpected response: %s", s.next())
	}
}

func (s *script) step(command string, args []string) {
	got, want := "", ""
	switch command {
	case "put":
		s.put(args)
	case "ask":
		s.ask(typeNamed(args[0]), args[1:])
	case "sub":
		s.request(&discoveryv3.DeltaDiscoveryRequest{TypeUrl: typeNamed(args[0]).URL(), ResourceNamesSubscribe: args[1:]})
	case "unsub":
		s.request(&discoveryv3.DeltaDiscoveryRequest{TypeUrl: typeNamed(args[0]).URL(), ResourceNamesUnsubscribe: args[1:]})
	case "ack":
		s.reply(typeNamed(args[0]), len(args) > 1, nil)
	case "nack":
		s.reply(typeNamed(args[0]), len(args) > 1, &status.Status{Message: "no"})
	case "send":
		s.send(typeNamed(args[0]), args[1:])
	case "wait":
		d, _ := time.ParseDuration(args[0])
		s.wait(d)
	case "reconnect":
		s.reconnect()
		clear(s.names)
		clear(s.unanswered)
	case "<":
		got, want = s.next(), strings.Join(args, " ")
	case "runs":
		got, want = s.putNumber(s.last.config), args[0]
	case "rejects":
		if got, want = "nothing", strings.Join(args, " "); s.last.rejection != (Rejection{}) {
			got = fmt.Sprint(s.last.rejection.Type, " ", s.putNumber(s.last.rejection.Config))
		}
	default:
		s.Fatalf("unknown command %q", command)
	}
	if got != want {
		s.Fatalf("got %q, want %q", got, want)
	}
}

// putNumber returns the number of the first put with a configuration.
func (s *script) putNumber(config snapshot.Hash) string {
	return strconv.Itoa(slices.Index(s.configs, config))
}

func (s *script) put(specs []string) {
	var put []*snapshot.Resource
	var remove []snapshot.Ref
	for _, spec := range specs {
		if gone, ok := strings.CutPrefix(spec, "-"); ok {
			typ, name, _ := strings.Cut(gone, "/")
			remove = append(remove, snapshot.Ref{Type: typeNamed(typ), Name: name})
			continue
		}
		r, label := build(s.T, spec)
		put, s.labels[r.Hash()] = append(put, r), label
		s.versions[r.Ref().Type.String()+"/"+label] = r.Hash().String()
	}
	next := s.edition.snapshot.Apply(put, remove)
	s.configs = append(s.configs, next.ConfigHash())
	s.publish(next)
}

func (s *script) ask(t snapshot.Type, args []string) {
	names, listed, version := args, map[string]string{}, ""
	if i := slices.Index(args, "has"); i >= 0 {
		names, version = args[:i], "earlier"
		for _, label := range args[i+1:] {
			name, _, _ := strings.Cut(label, "@")
			listed[name] = cmp.Or(s.versions[t.String()+"/"+label], "foreign")
		}
	}
	before := s.names[t]
	s.names[t] = names
	if s.variant == stateOfTheWorld {
		s.request(&discoveryv3.DiscoveryRequest{TypeUrl: t.URL(), ResourceNames: names, ResponseNonce: s.nonces[t], VersionInfo: version})
		return
	}
	s.request(&discoveryv3.DeltaDiscoveryRequest{
		TypeUrl: t.URL(), InitialResourceVersions: listed,
		ResourceNamesSubscribe: without(names, before), ResourceNamesUnsubscribe: without(before, names),
	})
}

func (s *script) send(t snapshot.Type, words []string) {
	r, version := &discoveryv3.DeltaDiscoveryRequest{TypeUrl: t.URL()}, ""
	for _, word := range words {
		key, value, _ := strings.Cut(word, "=")
		n, _ := strconv.Atoi(value)
		switch {
		case key == "nonce":
			r.ResponseNonce = s.seen[n-1].nonce
		case key == "version":
			version = s.seen[n-1].version
		case word == "error":
			r.ErrorDetail = &status.Status{}
		case word[0] == '+':
			r.ResourceNamesSubscribe = append(r.ResourceNamesSubscribe, word[1:])
		case word[0] == '-':
			r.ResourceNamesUnsubscribe = append(r.ResourceNamesUnsubscribe, word[1:])
		default:
			s.Fatalf("unknown word %q", word)
		}
	}
	s.names[t] = append(without(s.names[t], r.GetResourceNamesUnsubscribe()), r.GetResourceNamesSubscribe()...)
	if i := slices.Index(s.unanswered[t], r.GetResponseNonce()); i >= 0 {
		s.nonces[t], s.unanswered[t] = r.GetResponseNonce(), s.unanswered[t][i+1:]
	}
	if s.variant == delta {
		s.request(r)
		return
	}
	s.request(&discoveryv3.DiscoveryRequest{
		TypeUrl: t.URL(), ResourceNames: s.names[t], VersionInfo: version, ResponseNonce: r.GetResponseNonce(), ErrorDetail: r.GetErrorDetail(),
	})
}

func without(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(name string) bool { return slices.Contains(b, name) })
}

func (s *script) reply(t snapshot.Type, last bool, failure *status.Status) {
	i := 0
	if last {
		i = len(s.unanswered[t]) - 1
	}
	s.nonces[t], s.unanswered[t] = s.unanswered[t][i], s.unanswered[t][i+1:]
	if s.variant == delta {
		s.request(&discoveryv3.DeltaDiscoveryRequest{TypeUrl: t.URL(), ResponseNonce: s.nonces[t], ErrorDetail: failure})
	} else {
		s.request(&discoveryv3.DiscoveryRequest{TypeUrl: t.URL(), ResourceNames: s.names[t], ResponseNonce: s.nonces[t], ErrorDetail: failure})
	}
}

// next describes the next response.
func (s *script) next() string {
	if len(s.inbox) == 0 {
		return "no response"
	}
	r := s.inbox[0]
	s.inbox, s.unanswered[r.typ] = s.inbox[1:], append(s.unanswered[r.typ], r.nonce)
	s.seen = append(s.seen, r)
	words := []string{r.typ.String()}
	for _, resource := range r.resources {
		words = append(words, s.labels[resource.Hash()])
	}
	slices.Sort(words[1:])
	for _, name := range r.removed {
		words = append(words, "-"+name)
	}
	return strings.Join(words, " ")
}

func typeNamed(name string) snapshot.Type {
	return snapshot.Types()[slices.IndexFunc(snapshot.Types(), func(t snapshot.Type) bool { return t.String() == name })]
}

var resourceSpec = regexp.MustCompile(`^(\w+)/((\w+)(?:@(\d+))?)(?::(\d+))?(?:>(\w+)/(\w+))?$`)

func build(t testing.TB, spec string) (r *snapshot.Resource, label string) {
	parts := resourceSpec.FindStringSubmatch(spec)
	name, childType, child := parts[3], parts[6], parts[7]
	revision, _ := strconv.Atoi(parts[4])
	port, _ := strconv.Atoi(cmp.Or(parts[5], "80"))
	mark := &structpb.Struct{Fields: map[string]*structpb.Value{"revision": structpb.NewNumberValue(float64(revision))}}
	var m proto.Message
	switch typeNamed(parts[1]) {
	case snapshot.Cluster:
		c := xdstest.Cluster(name, time.Duration(1+revision)*time.Second)
		c.EdsClusterConfig.ServiceName, m = child, c
	case snapshot.Endpoint:
		m = xdstest.Endpoints(name, xdstest.Loopback(1+revision))
	case snapshot.Listener:
		m = buildListener(name, port, revision, childType, child)
	case snapshot.Route:
		table := xdstest.Routes(name, cmp.Or(child, "static"))
		table.VirtualHosts[0].Name, m = strconv.Itoa(revision), table
	case snapshot.ScopedRoute:
		m = &routev3.ScopedRouteConfiguration{Name: name, RouteConfigurationName: child, Key: &routev3.ScopedRouteConfiguration_Key{
			Fragments: []*routev3.ScopedRouteConfiguration_Key_Fragment{{Type: &routev3.ScopedRouteConfiguration_Key_Fragment_StringKey{StringKey: spec}}},
		}}
	case snapshot.Secret:
		m = &tlsv3.Secret{Name: name, Type: &tlsv3.Secret_GenericSecret{GenericSecret: &tlsv3.GenericSecret{
			Secret: &corev3.DataSource{Specifier: &corev3.DataSource_InlineString{InlineString: spec}},
		}}}
	case snapshot.Runtime:
		m = &runtimev3.Runtime{Name: name, Layer: mark}
	case snapshot.ExtensionConfig:
		m = &corev3.TypedExtensionConfig{Name: name, TypedConfig: xdstest.Any(mark)}
	}
	return xdstest.Resource(t, m), parts[2]
}

func buildListener(name string, port, revision int, childType, child string) proto.Message {
	l := xdstest.TCPListener(name, port, "static")
	switch childType {
	case "cluster":
		l = xdstest.TCPListener(name, port, child)
	case "route":
		l = xdstest.HTTPListener(name, port, child)
	case "secret":
		l.FilterChains[0].TransportSocket = &corev3.TransportSocket{Name: "tls", ConfigType: &corev3.TransportSocket_TypedConfig{
			TypedConfig: xdstest.Any(&tlsv3.DownstreamTlsContext{CommonTlsContext: &tlsv3.CommonTlsContext{
				TlsCertificateSdsSecretConfigs: []*tlsv3.SdsSecretConfig{{Name: child, SdsConfig: xdstest.ADS()}},
			}}),
		}}
	case "extensionConfig":
		l = xdstest.HTTPListener(name, port, "r", &hcmv3.HttpFilter{Name: child, ConfigType: &hcmv3.HttpFilter_ConfigDiscovery{
			ConfigDiscovery: &corev3.ExtensionConfigSource{ConfigSource: xdstest.ADS(), TypeUrls: []string{"any"}},
		}})
	}
	l.StatPrefix = strconv.Itoa(revision)
	return l
}
