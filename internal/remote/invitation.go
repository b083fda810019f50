package remote

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net"
	"slices"
	"strconv"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	clusterv1 "github.com/pennant/pennant/apis/clusterregistry/v1alpha1"
	meshv1 "github.com/pennant/pennant/apis/mesh/v1"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/replica"
)

const (
	// ReaderName names the ServiceAccount as which peers read this cluster.
	ReaderName = "pennant-reader"
	// madeForLabel marks a Secret that Pennant may rewrite. It has no owner label and no owner
	// reference, since a copy on a peer would be taken for that Pennant's own, or be collected.
	madeForLabel    = "pennant.dev/made-for-cluster"
	renewAnnotation = "pennant.dev/renew-at"
	termsAnnotation = "pennant.dev/applied"
	// tokenLifetime is long, since peers hold copies. An API server may grant less.
	tokenLifetime = 10 * 365 * 24 * time.Hour
)

// ReaderRules are all that a peer may do. The chart has the same.
var ReaderRules = []rbacv1.PolicyRule{
	{APIGroups: []string{""}, Resources: []string{"namespaces"}, ResourceNames: []string{metav1.NamespaceSystem}, Verbs: []string{"get"}},
	{APIGroups: []string{""}, Resources: []string{"nodes", "services"}, Verbs: []string{"list", "watch"}},
	{APIGroups: []string{discoveryv1.GroupName}, Resources: []string{"endpointslices"}, Verbs: []string{"list", "watch"}},
	{APIGroups: []string{clusterv1.GroupVersion.Group}, Resources: []string{"clusters"}, Verbs: []string{"list"}},
	{APIGroups: []string{meshv1.GroupVersion.Group}, Resources: []string{"meshes"}, Verbs: []string{"list"}},
}

// Invitation is a Secret with a kubeconfig for this cluster.
type Invitation struct {
	Cluster string
	ID      types.UID
	// These, if set, replace what Pennant itself dials and trusts.
	Server, Authorities string
	// Version is that of the Secret as it is, so that a change of that is noticed.
	Version string
}

// Invite returns the writer of some invitations, which puts what keeps it from writing one into faults.
func Invite(wanted *graph.Collection[types.NamespacedName, Invitation], faults graph.Input[types.NamespacedName, string], own *rest.Config, namespace string) replica.Writer {
	var backlog replica.Backlog[types.NamespacedName, Invitation]
	graph.Watch(wanted, backlog.Update)
	return func(ctx context.Context, term replica.Term) {
		backlog.Work(ctx, term.Log, 1, func(ctx context.Context, name types.NamespacedName, in Invitation, present bool) (again time.Duration, err error) {
			if present {
				again, err = inviter{term.Client, own, namespace}.write(ctx, name, in)
			}
			if err == nil {
				faults.Delete(name)
			} else if !apierrors.IsConflict(err) {
				faults.Set(name, err.Error())
			}
			return again, err
		})
	}
}

type inviter struct {
	client.Client
	own       *rest.Config
	namespace string
}

// write leaves alone a Secret that it did not make.
func (c inviter) write(ctx context.Context, name types.NamespacedName, in Invitation) (time.Duration, error) {
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name}, Type: clusterv1.SecretType}
	if err := c.Get(ctx, name, secret); client.IgnoreNotFound(err) != nil {
		return 0, err
	}
	if secret.ResourceVersion != "" && secret.Labels[madeForLabel] != string(in.ID) {
		return 0, nil
	}
	server, err := c.server(ctx, in)
	if err != nil {
		return 0, err
	}
	account, err := c.account(ctx)
	if err != nil {
		return 0, err
	}
	// A token dies with its account, as when Pennant is installed anew.
	terms := func() string {
		return fmt.Sprintf("%x", sha256.Sum256(slices.Concat([]byte(server.Server+string(account.UID)), server.CertificateAuthorityData, secret.Data[clusterv1.KubeconfigKey])))[:16]
	}
	renewAt, _ := time.Parse(time.RFC3339, secret.Annotations[renewAnnotation])
	if wait := time.Until(renewAt); wait > 0 && secret.Annotations[termsAnnotation] == terms() {
		return min(wait, time.Hour), nil
	}
	request := &authenticationv1.TokenRequest{Spec: authenticationv1.TokenRequestSpec{ExpirationSeconds: new(int64(tokenLifetime.Seconds()))}}
	if err := c.SubResource("token").Create(ctx, account, request); err != nil {
		return 0, err
	}
	token := request.Status
	kubeconfig, err := clientcmd.Write(clientcmdapi.Config{
		Clusters:  map[string]*clientcmdapi.Cluster{in.Cluster: server},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{ReaderName: {Token: token.Token}},
		Contexts:  map[string]*clientcmdapi.Context{in.Cluster: {Cluster: in.Cluster, AuthInfo: ReaderName}}, CurrentContext: in.Cluster,
	})
	if err != nil {
		return 0, err
	}
	secret.Data = map[string][]byte{clusterv1.KubeconfigKey: kubeconfig}
	metav1.SetMetaDataLabel(&secret.ObjectMeta, madeForLabel, string(in.ID))
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, termsAnnotation, terms())
	metav1.SetMetaDataAnnotation(&secret.ObjectMeta, renewAnnotation, time.Now().Add(time.Until(token.ExpirationTimestamp.Time)/2).UTC().Format(time.RFC3339))
	if secret.ResourceVersion == "" {
		return 0, c.Create(ctx, secret)
	}
	return 0, c.Patch(ctx, secret, client.Merge)
}

// server prefers the address that the API server advertises to the one that Pennant dials, which in a Pod is a Service's.
func (c inviter) server(ctx context.Context, in Invitation) (*clientcmdapi.Cluster, error) {
	own := rest.CopyConfig(c.own)
	if err := rest.LoadTLSFiles(own); err != nil {
		return nil, err
	}
	server := &clientcmdapi.Cluster{Server: own.Host, CertificateAuthorityData: own.CAData}
	if in.Authorities != "" {
		server.CertificateAuthorityData = []byte(in.Authorities)
	}
	if in.Server != "" {
		server.Server = serverURL(in.Server)
		return server, nil
	}
	var advertised discoveryv1.EndpointSliceList
	if err := c.List(ctx, &advertised, client.InNamespace(metav1.NamespaceDefault), client.MatchingLabels{discoveryv1.LabelServiceName: "kubernetes"}); err != nil {
		return nil, err
	}
	for _, slice := range advertised.Items {
		if isInCluster := own.BearerTokenFile != ""; isInCluster && len(slice.Endpoints) > 0 && len(slice.Endpoints[0].Addresses) > 0 && len(slice.Ports) > 0 {
			server.Server = serverURL(net.JoinHostPort(slice.Endpoints[0].Addresses[0], strconv.Itoa(int(ptr.Deref(slice.Ports[0].Port, 443)))))
		}
	}
	return server, nil
}

// account makes the reader's if the chart has not, which only an administrator's kubeconfig allows.
func (c inviter) account(ctx context.Context) (*corev1.ServiceAccount, error) {
	account := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: c.namespace, Name: ReaderName}}
	if err := c.Get(ctx, client.ObjectKeyFromObject(account), account); !apierrors.IsNotFound(err) {
		return account, err
	}
	role := metav1.ObjectMeta{Name: "pennant:" + c.namespace + ":reader"}
	for _, object := range []client.Object{
		&rbacv1.ClusterRole{ObjectMeta: role, Rules: slices.Clone(ReaderRules)},
		&rbacv1.ClusterRoleBinding{
			ObjectMeta: role, RoleRef: rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "ClusterRole", Name: role.Name},
			Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: c.namespace, Name: ReaderName}},
		},
	} {
		if err := client.IgnoreAlreadyExists(c.Create(ctx, object)); err != nil {
			return nil, err
		}
	}
	return account, c.Create(ctx, account)
}
