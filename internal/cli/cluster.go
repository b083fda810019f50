package cli

import (
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/pennant/pennant/controllers"
	"github.com/pennant/pennant/internal/controlplane"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/inspect"
)

// clusterFlags choose a cluster as kubectl's do.
type clusterFlags struct {
	kubeconfig string
	context    string
}

func (f *clusterFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.kubeconfig, "kubeconfig", "", "kubeconfig file (default: $KUBECONFIG, ~/.kube/config, or the Pod's service account)")
	cmd.Flags().StringVar(&f.context, "context", "", "kubeconfig context (default: the current one)")
}

func (f *clusterFlags) loader() clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = f.kubeconfig
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &clientcmd.ConfigOverrides{CurrentContext: f.context})
}

func (f *clusterFlags) config() (*rest.Config, error) { return f.loader().ClientConfig() }

// liveFlags are those of the commands that ask a running replica.
type liveFlags struct {
	clusterFlags
	chosenNamespace  string
	pennantNamespace string
	addresses        []string
}

func (f *liveFlags) add(cmd *cobra.Command) {
	f.clusterFlags.add(cmd)
	cmd.Flags().StringVarP(&f.chosenNamespace, "namespace", "n", "", "namespace (default: that of the kubeconfig context)")
	cmd.Flags().StringVar(&f.pennantNamespace, "pennant-namespace", controlplane.DefaultNamespace, "namespace of Pennant's own Pods")
	cmd.Flags().StringSliceVar(&f.addresses, "inspect-address", nil, "HOST:PORT of replicas that run outside the cluster, in place of a port-forward")
}

// namespace returns the one that kubectl would use.
func (f *liveFlags) namespace() (string, error) {
	if f.chosenNamespace != "" {
		return f.chosenNamespace, nil
	}
	namespace, _, err := f.loader().Namespace()
	if clientcmd.IsEmptyConfig(err) { // --inspect-address needs no cluster
		return "default", nil
	}
	return namespace, err
}

// fleet reads KIND/NAME or KIND/NAMESPACE/NAME.
func (f *liveFlags) fleet(text string) (fleet.ID, error) {
	if kind, name, _ := strings.Cut(text, "/"); kind != "" && name != "" && !strings.Contains(name, "/") {
		namespace, err := f.namespace()
		if err != nil {
			return fleet.ID{}, err
		}
		text = kind + "/" + namespace + "/" + name
	}
	id, err := fleet.Parse(text)
	if err != nil {
		return id, err
	}
	var kinds []string
	for _, kind := range frontend.OwnerKinds(controllers.All()) {
		kinds = append(kinds, kind.Name)
	}
	for _, frontEnd := range controllers.All() {
		kinds = append(kinds, frontEnd.PodKinds...)
	}
	if !slices.Contains(kinds, id.Kind) {
		return id, fmt.Errorf("%q is not a kind that owns fleets: choose from %s", id.Kind, strings.Join(kinds, ", "))
	}
	return id, nil
}

// isOfPods says that a fleet is made of users' Pods, so that no object has its status or its credentials.
func isOfPods(fleetID string) bool {
	kind, _, _ := strings.Cut(fleetID, "/")
	return slices.ContainsFunc(controllers.All(), func(f frontend.FrontEnd) bool { return slices.Contains(f.PodKinds, kind) })
}

// replicas contacts nothing yet. The caller closes them.
func (f *liveFlags) replicas(cmd *cobra.Command) (*inspect.Replicas, error) {
	newLogger(cmd.ErrOrStderr(), slog.LevelError+1) // the libraries would repeat what comes back as an error
	if len(f.addresses) > 0 {
		return inspect.At("tcp", f.addresses...), nil
	}
	config, err := f.config()
	if err != nil {
		return nil, err
	}
	kubeconfig, err := f.loader().RawConfig()
	if err != nil {
		return nil, err
	}
	if socket := inspect.SocketOf(kubeconfig, f.context); socket != "" {
		return inspect.At("unix", socket), nil
	}
	return inspect.InPods(config, f.pennantNamespace)
}
