package xds_test

import (
	"crypto/tls"
	"crypto/x509/pkix"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	tlsv3 "github.com/envoyproxy/go-control-plane/envoy/extensions/transport_sockets/tls/v3"
	discoveryv3 "github.com/envoyproxy/go-control-plane/envoy/service/discovery/v3"
	statusv3 "github.com/envoyproxy/go-control-plane/envoy/service/status/v3"
	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/pennant/pennant/internal/xdstest"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/test/testkit"
	"github.com/pennant/pennant/xds"
)

// fetchStatus claims to be of the fleet "edge".
func fetchStatus(t *testing.T, conn *grpc.ClientConn, matchers string) (*statusv3.ClientStatusResponse, error) {
	var r statusv3.ClientStatusRequest
	must(t, protojson.Unmarshal([]byte(`{"node": {"cluster": "edge"}, "node_matchers": [`+matchers+`]}`), &r))
	return statusv3.NewClientStatusDiscoveryServiceClient(conn).FetchClientStatus(streamContext(t), &r)
}

func nodesIn(r *statusv3.ClientStatusResponse) string {
	var ids []string
	for _, config := range r.GetConfig() {
		ids = append(ids, config.GetNode().GetId())
	}
	return strings.Join(ids, " ")
}

func TestCSDSHasEachResourcesStatusAndNoSecret(t *testing.T) {
	inBothVariants(t, func(t *testing.T, delta bool) {
		const password = "correct-horse-battery"
		certificate, key := xdstest.PEM(t, xdstest.NewAuthority(t).Issue(t, pkix.Name{}, time.Hour))
		inline := &tlsv3.CommonTlsContext{TlsCertificates: []*tlsv3.TlsCertificate{{
			CertificateChain: &corev3.DataSource{Specifier: &corev3.DataSource_InlineString{InlineString: certificate}},
			PrivateKey:       &corev3.DataSource{Specifier: &corev3.DataSource_InlineString{InlineString: key}},
		}}}
		cluster, listener := xdstest.Cluster("web", time.Second), xdstest.HTTPListener("web", 443, "routes")
		cluster.TransportSocket = tlsSocket(&tlsv3.UpstreamTlsContext{CommonTlsContext: inline})
		listener.FilterChains[0].TransportSocket = tlsSocket(&tlsv3.DownstreamTlsContext{CommonTlsContext: inline})
		endpoints, secret := xdstest.Endpoints("web"), genericSecret("login", password)
		first := xdstest.Snapshot(t, cluster, listener, endpoints, secret)

		s := serve(t, xds.Options{})
		s.Publish("edge", "1", first)
		conn := s.dial(t, nil)
		c := subscribe(t, conn, xdstest.Options{Delta: delta, Fleet: "edge", Node: "proxy"}, snapshot.Cluster)
		must(t, c.Ack(receive(t, c, "web")))
		must(t, c.Subscribe(snapshot.Endpoint, "web", "absent"))
		must(t, c.Ack(receive(t, c, "web")))
		must(t, c.Subscribe(snapshot.Secret, "login"))
		must(t, c.Nack(receive(t, c, "login"), "cannot use "+password))
		must(t, c.Subscribe(snapshot.Listener))
		receive(t, c, "web")
		s.Publish("edge", "1", xdstest.Snapshot(t, cluster, listener, xdstest.Endpoints("web", xdstest.Loopback(1)), secret))
		receive(t, c, "web")

		version := func(m proto.Message) string { return xdstest.Resource(t, m).Hash().String() }
		want := [][]string{
			{snapshot.Cluster.URL(), "web", "SYNCED", "ACKED", version(cluster), "", ""},
			{snapshot.Endpoint.URL(), "absent", "NOT_SENT", "DOES_NOT_EXIST", "", "", ""},
			{snapshot.Endpoint.URL(), "web", "STALE", "REQUESTED", version(endpoints), "", ""},
			{snapshot.Listener.URL(), "web", "STALE", "REQUESTED", "", "", ""},
			{snapshot.Secret.URL(), "login", "ERROR", "NACKED", "", version(secret), "cannot use [redacted]"},
		}
		r, err := fetchStatus(t, conn, "")
		must(t, err)
		if nodesIn(r) != "proxy" {
			t.Fatalf("the response is %v", r)
		}
		var got [][]string
		for _, e := range r.GetConfig()[0].GetGenericXdsConfigs() {
			got = append(got, []string{
				e.GetTypeUrl(), e.GetName(), e.GetConfigStatus().String(), e.GetClientStatus().String(),
				e.GetVersionInfo(), e.GetErrorState().GetVersionInfo(), e.GetErrorState().GetDetails(),
			})
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("resources (-want +got):\n%s", diff)
		}
		encoded, err := proto.Marshal(r)
		must(t, err)
		if text := string(encoded); strings.Contains(text, password) || strings.Contains(text, strings.Split(key, "\n")[2]) {
			t.Errorf("there is a secret in %v", r)
		}
	})
}

func TestCSDSShowsOnlyTheCallersFleet(t *testing.T) {
	s := serveTLS(t, tls.VerifyClientCertIfGiven)
	as := func(fleet, uid string) *grpc.ClientConn {
		return s.connect(t, s.authority.Issue(t, subject(fleet, uid), time.Hour))
	}
	receive(t, subscribe(t, as("edge", "1"), xdstest.Options{Node: "ours", Fleet: "other"}, snapshot.Cluster), "edge")
	receive(t, subscribe(t, as("other", "1"), xdstest.Options{Node: "theirs", Fleet: "edge", Delta: true}, snapshot.Cluster), "other")

	for _, c := range []struct {
		conn  *grpc.ClientConn
		nodes string
		code  codes.Code
	}{
		{as("edge", "1"), "ours", codes.OK},
		{as("other", "1"), "theirs", codes.OK},
		{as("edge", "0"), "", codes.PermissionDenied},
		{s.connect(t, tls.Certificate{}), "", codes.Unauthenticated},
	} {
		if r, err := fetchStatus(t, c.conn, ""); nodesIn(r) != c.nodes || status.Code(err) != c.code {
			t.Errorf("fetched %v and %v, want %q and %v", r, err, c.nodes, c.code)
		}
		stream, err := statusv3.NewClientStatusDiscoveryServiceClient(c.conn).StreamClientStatus(streamContext(t))
		must(t, err)
		for _, claim := range []string{"edge", "other"} {
			if err := stream.Send(&statusv3.ClientStatusRequest{Node: &corev3.Node{Cluster: claim}}); !errors.Is(err, io.EOF) {
				must(t, err)
			}
			if r, err := stream.Recv(); nodesIn(r) != c.nodes || status.Code(err) != c.code {
				t.Errorf("received %v and %v, want %q and %v", r, err, c.nodes, c.code)
			} else if err != nil {
				break
			}
		}
	}
}

func TestCSDSHonoursNodeMatchers(t *testing.T) {
	s := serve(t, xds.Tuned(xds.Options{}, func(l *xds.Limits) { l.StatusEntries = 3 }))
	s.Publish("edge", "1", clusterNamed(t, "web"))
	conn := s.dial(t, nil)
	for id, metadata := range map[string]string{
		"a-1":  `{"place": {"zone": "north"}, "cores": 2, "canary": true}`,
		"a-10": `{"place": {"zone": "south"}, "cores": 8, "tags": ["x", "y"]}`,
		"B-1":  `{"canary": null}`,
		"c":    `{}`,
	} {
		var node corev3.Node
		must(t, protojson.Unmarshal(fmt.Appendf(nil, `{"id": %q, "cluster": "edge", "metadata": %s}`, id, metadata), &node))
		stream, err := discoveryv3.NewAggregatedDiscoveryServiceClient(conn).StreamAggregatedResources(streamContext(t))
		must(t, err)
		must(t, stream.Send(&discoveryv3.DiscoveryRequest{Node: &node, TypeUrl: snapshot.Cluster.URL()}))
		_, err = stream.Recv()
		must(t, err)
	}
	id := func(matcher string) string { return `{"node_id": {` + matcher + `}}` }
	field := func(path, matcher string) string {
		return `{"node_metadatas": [{"path": [{"key": "` + strings.ReplaceAll(path, ".", `"}, {"key": "`) + `"}], "value": {` + matcher + `}}]}`
	}
	for _, c := range [][2]string{
		{id(`"exact": "a-1"`), "a-1"},
		{id(`"exact": "b-1"`), ""},
		{id(`"exact": "b-1", "ignore_case": true`), "B-1"},
		{id(`"prefix": "a"`), "a-1 a-10"},
		{id(`"suffix": "1"`), "B-1 a-1"},
		{id(`"contains": "-"`), "B-1 a-1 a-10"},
		{id(`"safe_regex": {"regex": "a|a-."}`), "a-1"},
		{id(`"exact": "c"`) + "," + id(`"exact": "a-1"`), "a-1 c"},
		{field("place.zone", `"string_match": {"exact": "south"}`), "a-10"},
		{field("cores", `"double_match": {"range": {"start": 0, "end": 8}}`), "a-1"},
		{field("cores", `"double_match": {"exact": 8}`), "a-10"},
		{field("canary", `"bool_match": false`), ""},
		{field("canary", `"or_match": {"value_matchers": [{"bool_match": true}, {"null_match": {}}]}`), "B-1 a-1"},
		{field("cores", `"present_match": true`), "a-1 a-10"},
		{field("tags", `"list_match": {"one_of": {"string_match": {"exact": "y"}}}`), "a-10"},
		{`{"node_id": {"suffix": "0"}, ` + field("cores", `"present_match": true`)[1:], "a-10"},
	} {
		if r, err := fetchStatus(t, conn, c[0]); err != nil || nodesIn(r) != c[1] {
			t.Errorf("%s matches %q and %v, want %q", c[0], nodesIn(r), err, c[1])
		}
	}
	for _, invalid := range []string{id(""), id(`"safe_regex": {"regex": "("}`)} {
		if _, err := fetchStatus(t, conn, invalid); status.Code(err) != codes.InvalidArgument {
			t.Errorf("%s: %v", invalid, err)
		}
	}
	_, err := fetchStatus(t, conn, "")
	overLimit(t, err, "3 resources in a CSDS response")
	_, err = fetchStatus(t, conn, id(`"exact": "`+strings.Repeat("x", 64<<10)+`"`))
	overLimit(t, err, "65536 bytes in a CSDS request")
}

func TestCSDSForgetsAProxyThatLeft(t *testing.T) {
	s := serve(t, xds.Options{})
	s.Publish("edge", "1", clusterNamed(t, "web"))
	proxy, operator := s.dial(t, nil), s.dial(t, nil)
	receive(t, subscribe(t, proxy, xdstest.Options{Fleet: "edge", Node: "proxy"}, snapshot.Cluster), "web")
	must(t, proxy.Close())
	testkit.Eventually(t, func() error {
		if r, err := fetchStatus(t, operator, ""); err != nil || nodesIn(r) != "" {
			return errors.Join(err, fmt.Errorf("the response is %v", r))
		}
		return nil
	})
}
