package localcluster

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/keyutil"
)

// contextName names the kubeconfig's context, cluster and user.
const contextName = "pennant"

func (d *dataDir) createCredentials() error {
	servingCert, servingKey, err := newServingCertificate()
	if err != nil {
		return err
	}
	accountKey, err := keyutil.MakeEllipticPrivateKeyPEM()
	if err != nil {
		return err
	}
	for name, content := range map[string][]byte{
		servingCertFile: servingCert,
		servingKeyFile:  servingKey,
		accountKeyFile:  accountKey,
		tokenFile:       []byte(rand.Text() + ",admin,admin,system:masters\n"),
	} {
		if err := d.replace(d.path(name), content); err != nil {
			return err
		}
	}
	return nil
}

// newServingCertificate signs itself. Only this directory's kubeconfig trusts
// it, so it is made to outlast the directory and is never renewed.
func newServingCertificate() (certPEM, keyPEM []byte, err error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "kube-apiserver"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore:   time.Now().AddDate(0, 0, -1),
		NotAfter:    time.Now().AddDate(100, 0, 0),
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageServerAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, nil, err
	}
	keyPEM, err = keyutil.MarshalPrivateKeyToPEM(key)
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der}), keyPEM, err
}

// lastPort returns the port in the kubeconfig, or 0 if there is none to be read.
func (d *dataDir) lastPort() int {
	config, err := clientcmd.LoadFromFile(d.kubeconfig)
	if err != nil || config.Clusters[contextName] == nil {
		return 0
	}
	server, err := url.Parse(config.Clusters[contextName].Server)
	if err != nil {
		return 0
	}
	port, _ := strconv.Atoi(server.Port())
	return port
}

// writeAccess writes the kubeconfig for a server on the given port, and returns
// the same as a client's configuration.
func (d *dataDir) writeAccess(port int) (*rest.Config, error) {
	cert, err := os.ReadFile(d.path(servingCertFile))
	if err != nil {
		return nil, err
	}
	tokens, err := os.ReadFile(d.path(tokenFile))
	if err != nil {
		return nil, err
	}
	token, _, _ := strings.Cut(string(tokens), ",")
	server := fmt.Sprintf("https://127.0.0.1:%d", port)

	kubeconfig, err := clientcmd.Write(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{contextName: {Server: server, CertificateAuthorityData: cert}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{contextName: {Token: token}},
		Contexts:       map[string]*clientcmdapi.Context{contextName: {Cluster: contextName, AuthInfo: contextName}},
		CurrentContext: contextName,
	})
	if err != nil {
		return nil, err
	}
	if err := d.replace(d.kubeconfig, kubeconfig); err != nil {
		return nil, err
	}
	return &rest.Config{Host: server, BearerToken: token, TLSClientConfig: rest.TLSClientConfig{CAData: cert}, QPS: -1}, nil
}
