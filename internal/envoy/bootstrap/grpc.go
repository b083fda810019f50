package bootstrap

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/pki"
)

// GRPCFile is the name of the file that GRPC_XDS_BOOTSTRAP names.
const GRPCFile = "grpc.json"

// MeshPrefix comes before the keys of a TLS Secret, in the names of the files of a gRPC client's identity.
const MeshPrefix = "mesh-"

type grpcFiles struct {
	Certificate string `json:"certificate_file"`
	Key         string `json:"private_key_file"`
	Authority   string `json:"ca_certificate_file"`
	Refresh     string `json:"refresh_interval"`
}

type grpcCredentials struct {
	Type   string    `json:"type"`
	Config grpcFiles `json:"config"`
}

type grpcServer struct {
	URI         string            `json:"server_uri"`
	Credentials []grpcCredentials `json:"channel_creds"`
	Features    []string          `json:"server_features"`
}

type grpcProvider struct {
	Plugin string    `json:"plugin_name"`
	Config grpcFiles `json:"config"`
}

type grpcNode struct {
	ID      string `json:"id"`
	Cluster string `json:"cluster"`
}

// GRPC returns the bootstrap of a gRPC client with no proxy. Of the options it reads
// Fleet, NodeID, XDSAddress and CredentialsDir. Such a client verifies the host that it dials.
func GRPC(o Options) ([]byte, error) {
	files := func(prefix string) grpcFiles {
		start := o.CredentialsDir + "/" + prefix
		return grpcFiles{start + corev1.TLSCertKey, start + corev1.TLSPrivateKeyKey, start + pki.CAKey, "10s"}
	}
	return json.MarshalIndent(struct {
		Servers   []grpcServer            `json:"xds_servers"`
		Node      grpcNode                `json:"node"`
		Providers map[string]grpcProvider `json:"certificate_providers"`
	}{
		[]grpcServer{{o.XDSAddress, []grpcCredentials{{"tls", files("")}}, []string{"xds_v3"}}},
		grpcNode{o.NodeID, o.Fleet.String()},
		map[string]grpcProvider{envoy.MeshProvider: {"file_watcher", files(MeshPrefix)}},
	}, "", "  ")
}
