package golden_test

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/sha256"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"log/slog"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	listenerv3 "github.com/envoyproxy/go-control-plane/envoy/config/listener/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	operatorv1 "github.com/pennant/pennant/apis/contouroperator/v1alpha1"
	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/manifest"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

// A new default image rolls a few fleets at a time, so it is no part of the record.
var settings = frontend.Settings{
	Backends:  endpoints.Policy{AllowLoopback: true},
	Provision: provision.Options{EnvoyImage: "envoy", AgentImage: "pennant", XDSAddress: "pennant.pennant-system.svc:18000"},
}

// record returns the golden file of some manifests: the digests, and then each fleet's configuration.
func record(t *testing.T, stdin string, paths ...string) string {
	cache, fleets, outlooks := xds.NewCache(), map[string]bool{}, map[string]provision.Outlook{}
	verdicts := map[source.Object]frontend.Verdict{}
	translate(t, stdin, paths, frontend.Options{
		Settings: settings, Cache: cache, Log: slog.New(slog.DiscardHandler),
		OnFleet:   func(id fleet.ID, _ bool) { fleets[id.String()] = true },
		OnOutlook: func(id fleet.ID, o provision.Outlook, _ bool) { outlooks[id.String()] = o },
		OnVerdict: func(object source.Object, v frontend.Verdict) { verdicts[object] = v },
	})
	for object, verdict := range verdicts {
		if len(verdict.Faults) > 0 {
			t.Fatalf("%T %s: %v", object, object.GetName(), verdict.Faults)
		}
	}
	if len(fleets) == 0 {
		t.Fatalf("%q have no fleet: add one in testdata/NAME/", paths)
	}

	var head, rendering strings.Builder
	for _, id := range slices.Sorted(maps.Keys(outlooks)) {
		for object, stamp := range outlooks[id].Objects {
			if strings.HasPrefix(object, "ConfigMap ") {
				fmt.Fprintln(&head, stamp, id, bootstrap)
			}
		}
		if words := strings.Fields(outlooks[id].Pods); len(words) > 0 {
			fmt.Fprintln(&head, words[len(words)-1], id, podTemplate)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(fleets)) {
		published := cache.Snapshot(id)
		if published == nil {
			t.Fatalf("%s is served nothing", id)
		}
		note := func(part, name string, content []byte) {
			sum := sha256.Sum256(content)
			fmt.Fprintf(&head, "%x %s %s %s\n", sum[:8], id, part, name)
		}
		for _, kind := range snapshot.Types() {
			for _, r := range slices.SortedFunc(published.All(kind), func(a, b *snapshot.Resource) int { return cmp.Compare(a.Ref().Name, b.Ref().Name) }) {
				delta, stateOfTheWorld := r.Encoded()
				note(kind.String(), r.Ref().Name, slices.Concat(delta, stateOfTheWorld))
				if kind == snapshot.Listener {
					noteParts(t, r.Ref().Name, stateOfTheWorld, note)
				}
			}
		}
		testkit.Must(t, envoy.Print(&rendering, id, published))
	}
	return head.String() + rendering.String()
}

func translate(t *testing.T, stdin string, paths []string, options frontend.Options) {
	scheme, err := frontend.NewScheme(controllers.All())
	testkit.Must(t, err)
	objects, faults := manifest.Read(scheme, append(paths, "testdata/cluster.yaml"), strings.NewReader(stdin), "default")
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	pipeline := frontend.NewPipeline(controllers.All(), options)
	pipeline.Sources.Put(certificate(t))
	for _, o := range objects {
		if contour, ok := o.Object.(*operatorv1.Contour); ok {
			contour.Finalizers = []string{operatorv1.Finalizer} // It has no Pods until the leader has added this.
		}
		if mesh, ok := o.Object.(*meshv1.Mesh); ok {
			for _, secret := range leaves(t, mesh) {
				pipeline.Sources.Put(secret)
			}
		}
		if o.Object != nil {
			pipeline.Sources.Put(o.Object)
		}
	}
	testkit.Must(t, pipeline.Graph.Settle(t.Context()))
}

// noteParts cuts a listener's own bytes apart as Envoy compares them. To decode
// and encode it again would hide a change of encoding.
func noteParts(t *testing.T, listener string, element []byte, note func(part, name string, content []byte)) {
	var response discoveryv3.DiscoveryResponse
	testkit.Must(t, proto.Unmarshal(element, &response))
	fields := (&listenerv3.Listener{}).ProtoReflect().Descriptor().Fields()
	var base []byte
	for rest, chains := response.GetResources()[0].GetValue(), 0; len(rest) > 0; {
		number, _, size := protowire.ConsumeField(rest)
		testkit.Must(t, protowire.ParseError(size))
		field := rest[:size]
		rest = rest[size:]
		switch fields.ByNumber(number).Name() {
		case "filter_chains":
			var alone listenerv3.Listener
			testkit.Must(t, proto.Unmarshal(field, &alone))
			note(filterChain, listener+"/"+cmp.Or(alone.GetFilterChains()[0].GetName(), "#"+strconv.Itoa(chains)), field)
			chains++
		case "default_filter_chain":
			note(filterChain, listener+"/#default", field)
		default:
			base = append(base, field...)
		}
	}
	note(listenerBase, listener, base)
}

// certificate returns the Secret site-tls, with the same bytes at every run.
func certificate(t *testing.T) *corev1.Secret {
	seed := sha256.Sum256([]byte("no secret"))
	key, err := ecdsa.ParseRawPrivateKey(elliptic.P256(), seed[:])
	testkit.Must(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), DNSNames: []string{"secure.example.com"},
		NotBefore: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC), NotAfter: time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC),
	}
	leaf, err := x509.CreateCertificate(nil, template, template, key.Public(), key) // With no randomness, as in RFC 6979.
	testkit.Must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	testkit.Must(t, err)
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "site-tls"}, Type: corev1.SecretTypeTLS,
		Data: map[string][]byte{
			corev1.TLSCertKey:       pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: leaf}),
			corev1.TLSPrivateKeyKey: pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}),
		},
	}
}
