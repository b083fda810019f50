package snapshot_test

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sort"
	"strings"
	"testing"
	"time"

	_ "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/direct_response/v3"
	_ "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/echo/v3"
	_ "github.com/envoyproxy/go-control-plane/envoy/extensions/filters/network/sni_cluster/v3"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/process"
	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
)

// askEnvoy returns Envoy's objection to a listener, given a limit on regular expressions.
func askEnvoy(t *testing.T, listener proto.Message, regexLimit int) error {
	t.Helper()
	envoy, err := process.Find("envoy")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "envoy.json")
	bootstrap := fmt.Sprintf(`{"static_resources": {"listeners": [%s]},
		"layered_runtime": {"layers": [{"name": "a", "static_layer": {"re2.max_program_size.error_level": %d}}]}}`, protojson.Format(listener), regexLimit)
	if err := os.WriteFile(path, []byte(bootstrap), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := exec.Command(envoy, "--mode", "validate", "-l", "error", "-c", path).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output[max(0, len(output)-400):])
	}
	return nil
}

func listenerWith(t *testing.T, route, rest string) proto.Message {
	m := snapshot.Listener.New()
	err := protojson.Unmarshal(fmt.Appendf(nil, `{"name": "a", "address": {"socket_address": {"address": "127.0.0.1", "port_value": 1}},
		"filter_chains": [{"filters": [{"name": "f", "typed_config": {
			"@type": "type.googleapis.com/envoy.extensions.filters.network.http_connection_manager.v3.HttpConnectionManager", "stat_prefix": "s",
			"route_config": {"virtual_hosts": [{"name": "v", "domains": ["*"], "routes": [{"match": %s, "direct_response": {"status": 200}}]}]}}}] %s}]}`, route, rest), m)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestEnvoyTakesTheLargestRegexesThatAreAccepted(t *testing.T) {
	literal := strings.Repeat("abc", 100) // for which the estimate is closest
	for _, unit := range []string{literal, `(?i)ké世`, `[^/]+/.`, `\pL`, `(a|bc|\d)*`, `[\x81-\xfe]`, `(\w{1,9}\b)?`, `a?`} {
		repeated := func(n int) proto.Message {
			return listenerWith(t, fmt.Sprintf(`{"safe_regex": {"regex": %q}}`, strings.Repeat("(?:"+unit+"){20}", n)), "")
		}
		most := sort.Search(snapshot.MaxRegexProgramSize/(20*len(unit)), func(n int) bool {
			_, err := snapshot.NewResource(repeated(n + 1))
			return err != nil
		})
		if err := askEnvoy(t, repeated(most), snapshot.MaxRegexProgramSize); err != nil || most == 0 {
			t.Errorf("%.20s repeated 20 × %d times: %v", unit, most, err)
		}
		if unit == literal && askEnvoy(t, repeated(most), 100) == nil {
			t.Error("Envoy applies no limit here, so this test shows nothing")
		}
	}
}

func TestRegexesAreRefusedAsEnvoyRefusesThem(t *testing.T) {
	for _, regex := range []string{`\x{ff}\377`, `\x{100}`, `\400`, `\\x{100}`, `[é-世]`, `[à-é]`, `(?<name>a)`,
		`\pl`, `\p{Letter}`, `[\P{^Cn}]`, `\\pl\Q\pl\E\p{^Greek}\pL\p{Any}`} {
		listener := listenerWith(t, fmt.Sprintf(`{"safe_regex": {"regex": %q}}`, regex), "")
		_, ours := snapshot.NewResource(listener)
		if theirs := askEnvoy(t, listener, snapshot.MaxRegexProgramSize); (ours == nil) != (theirs == nil) {
			t.Errorf("%s: we say %v, and Envoy %v", regex, ours, theirs)
		}
	}
}

func TestKeysAreRefusedAsEnvoyRefusesThem(t *testing.T) {
	for name, generate := range map[string]func() (crypto.Signer, error){
		"RSA-1024": func() (crypto.Signer, error) { return rsa.GenerateKey(rand.Reader, 1024) },
		"RSA-2048": func() (crypto.Signer, error) { return rsa.GenerateKey(rand.Reader, 2048) },
		"P-224":    func() (crypto.Signer, error) { return ecdsa.GenerateKey(elliptic.P224(), rand.Reader) },
		"P-384":    func() (crypto.Signer, error) { return ecdsa.GenerateKey(elliptic.P384(), rand.Reader) },
	} {
		key, err := generate()
		if err != nil {
			t.Fatal(err)
		}
		template := &x509.Certificate{DNSNames: []string{"localhost"}, NotAfter: time.Now().Add(time.Hour)}
		der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
		if err != nil {
			t.Fatal(err)
		}
		certificatePEM, keyPEM := xdstest.PEM(t, tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key})
		listener := listenerWith(t, `{"prefix": "/"}`, fmt.Sprintf(`, "transport_socket": {"name": "tls", "typed_config": {
			"@type": "type.googleapis.com/envoy.extensions.transport_sockets.tls.v3.DownstreamTlsContext",
			"common_tls_context": {"tls_certificates": [{"certificate_chain": {"inline_string": %q}, "private_key": {"inline_string": %q}}]}}}`, certificatePEM, keyPEM))
		_, ours := snapshot.NewResource(listener)
		if theirs := askEnvoy(t, listener, 100); (ours == nil) != (theirs == nil) {
			t.Errorf("%s: we say %v, and Envoy %v", name, ours, theirs)
		}
	}
}

func TestFiltersAreOrderedAsEnvoyOrdersThem(t *testing.T) {
	const network = `"@type": type.googleapis.com/envoy.extensions.filters.network.`
	for _, first := range []string{
		"TCP, stat_prefix: s, cluster: c", "HTTP, stat_prefix: s, route_config: {}",
		network + "echo.v3.Echo", network + "direct_response.v3.Config", network + "sni_cluster.v3.SniCluster",
	} {
		listener := parse(t, snapshot.Listener, `name: a, address: {socket_address: {address: 127.0.0.1, port_value: 1}},
			filter_chains: [{filters: [{name: f, typed_config: {`+first+`}}, {name: g, typed_config: {TCP, stat_prefix: s, cluster: c}}]}]`)
		_, ours := snapshot.NewResource(listener)
		if theirs := askEnvoy(t, listener, 100); (ours == nil) != (theirs == nil) {
			t.Errorf("%s: we say %v, and Envoy %v", first, ours, theirs)
		}
	}
}
