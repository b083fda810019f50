package remote

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"errors"
	"net/netip"
	"os"
	"reflect"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/graph"
)

func at(address string) []netip.AddrPort { return []netip.AddrPort{netip.MustParseAddrPort(address)} }

var formatOne = &Checkpoint{
	Format: 1, ID: "id-b", LostAt: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC),
	Meshes: []endpoints.PeerMesh{{Namespace: "infra", Name: "m", Domain: "m.infra.mesh.internal", Root: "PEM", Gateways: at("192.0.2.1:8443")}},
	Services: map[string]map[string]endpoints.Export{"shop": {"web": {
		{Protocol: "TCP", Port: 80, Ready: at("10.1.0.1:8080"), Unready: at("10.1.0.2:8080"), Draining: at("[fd00::3]:8080")},
		{Protocol: "UDP", Port: 53},
	}}},
}

func compressed(t *testing.T, text []byte) []byte {
	var content bytes.Buffer
	w := gzip.NewWriter(&content)
	if _, err := w.Write(text); errors.Join(err, w.Close()) != nil {
		t.Fatal("cannot compress", err)
	}
	return content.Bytes()
}

// restored returns what a replica makes of the ConfigMap of the peer b.
func restored(t *testing.T, content []byte, id types.UID) (read *Checkpoint) {
	g := graph.New()
	configMaps := graph.NewInput[types.NamespacedName](g, graph.Never[*corev1.ConfigMap])
	configMaps.Set(types.NamespacedName{Namespace: "system", Name: "pennant-peer-b"}, &corev1.ConfigMap{BinaryData: map[string][]byte{"checkpoint.json.gz": content}})
	checkpoints := NewCheckpoints(NewLinks(g, Options{}), "system", configMaps.Collection)
	graph.Map(configMaps.Collection, graph.Same, func(r *graph.Reader, _ types.NamespacedName, _ *corev1.ConfigMap) (bool, bool) {
		read = checkpoints.Read(r, "b", id)
		return false, false
	})
	if err := g.Settle(t.Context()); err != nil {
		t.Fatal(err)
	}
	return read
}

// The file stands for what earlier releases have stored: never edit it.
func TestFormatOneStaysReadable(t *testing.T) {
	text, err := os.ReadFile("testdata/checkpoint-1.json")
	if err != nil {
		t.Fatal(err)
	}
	if got := restored(t, compressed(t, text), "id-b"); !reflect.DeepEqual(got, formatOne) {
		t.Errorf("got %+v, want %+v", got, formatOne)
	}
	for name, content := range map[string][]byte{
		"another cluster's": compressed(t, bytes.Replace(text, []byte("id-b"), []byte("id-c"), 1)),
		"of a later format": compressed(t, bytes.Replace(text, []byte(`"format": 1`), []byte(`"format": 2`), 1)),
		"cut short":         compressed(t, text)[:100],
		"not compressed":    text,
		"empty":             nil,
	} {
		if got := restored(t, content, "id-b"); got != nil {
			t.Errorf("one that is %s is used: %+v", name, got)
		}
	}
}

func TestACheckpointHasItsOwnPeersEndpointsUnlessTheyAreWithdrawn(t *testing.T) {
	g := graph.New()
	links := NewLinks(g, Options{})
	checkpoints := NewCheckpoints(links, "system", nil)
	in := func(name string) types.NamespacedName { return types.NamespacedName{Namespace: "shop", Name: name} }
	for _, key := range [][2]string{{"b", "web"}, {"b", "gone"}, {"c", "theirs"}, {"d", "left"}} {
		links.exports.set(key[0], in(key[1]), formatOne.Services["shop"]["web"])
	}
	links.exports.withdraw("b", in("web"))
	links.exports.withdraw("d")
	if _, kept := links.exports.byPeer["d"]; kept {
		t.Error("a peer that has left is still listed")
	}
	for _, usable := range []bool{true, false} {
		content, err := checkpoints.checkpointOf("b", Keeping{ID: "id-b", LostAt: formatOne.LostAt, Meshes: formatOne.Meshes, Endpoints: usable}).encode()
		want := *formatOne
		if !usable {
			want.Services = nil
		}
		if got := restored(t, content, "id-b"); err != nil || !reflect.DeepEqual(got, &want) {
			t.Errorf("got %+v and %v, want %+v", got, err, want)
		}
	}
}

func TestServicesThatDoNotFitAreLeftOutUntilTheyAreFewer(t *testing.T) {
	const count = 70_000 // of 16 random bytes each, which is more than a ConfigMap holds
	large, bare, backends := *formatOne, *formatOne, make([]netip.AddrPort, count)
	for i := range backends {
		var ip [16]byte
		_, _ = rand.Read(ip[:])
		backends[i] = netip.AddrPortFrom(netip.AddrFrom16(ip), 80)
	}
	large.Services, bare.Services = map[string]map[string]endpoints.Export{"shop": {"web": {{Ready: backends}}}}, nil
	for _, test := range []struct {
		name          string
		given, want   *Checkpoint
		before, after int
	}{
		{"too large", &large, &bare, 0, count + 1},
		{"as many as were too large", formatOne, &bare, 5, 5},
		{"fewer", formatOne, formatOne, 6, 0},
	} {
		content, tooMany, err := test.given.fit(test.before)
		if err != nil || tooMany != test.after || !reflect.DeepEqual(restored(t, content, "id-b"), test.want) {
			t.Errorf("%s: got %d bytes, a limit of %d and %v", test.name, len(content), tooMany, err)
		}
	}
}
