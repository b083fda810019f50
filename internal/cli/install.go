package cli

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/pennant/pennant/internal/controlplane"
	"github.com/pennant/pennant/internal/install"
	"github.com/pennant/pennant/internal/version"
)

func newInstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Print the whole installation",
		Long: `Print the objects of the Helm chart, without contacting a cluster.

Apply them under a field manager of their own. The API server then refuses to
replace a CRD of another installation, which --skip-crds leaves out.`,
		Example: "  pennant install --image IMAGE | kubectl apply --server-side --field-manager pennant-install -f -",
		Args:    cobra.NoArgs,
	}
	values := install.Values{IncludeNamespace: true}
	chosen := addFrontEndsFlag(cmd)
	writeGatewayAPI := addGatewayAPIFlag(cmd)
	flags := cmd.Flags()
	namespace := flags.StringP("namespace", "n", controlplane.DefaultNamespace, "namespace in which Pennant runs")
	flags.StringVar(&values.Image, "image", "", "image of Pennant, its relays and its agent (default: that of this release)")
	flags.StringVar(&values.EnvoyImage, "envoy-image", "", "Envoy image of fleets that name none (default: that of pennant serve)")
	flags.StringSliceVar(&values.AdminNamespaces, "admin-namespaces", nil, "namespaces in which a Contour or a Mesh is honoured (default: all)")
	flags.StringSliceVar(&values.SkipCRDs, "skip-crds", nil, "names of CRDs to leave to another installation")
	monitoring := flags.Bool("monitoring", false, "add PodMonitors and alert rules for the Prometheus operator, and a Grafana dashboard")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		frontEnds, err := chosen()
		if err != nil {
			return err
		}
		for _, frontEnd := range frontEnds {
			values.FrontEnds = append(values.FrontEnds, frontEnd.Name)
		}
		values.Monitoring = install.Monitoring{PodMonitor: *monitoring, Rules: *monitoring, Dashboard: *monitoring}
		if err := checkInstallFlags(*namespace, values); err != nil {
			return err
		}
		stream, err := install.Render(*namespace, version.Get(), values)
		if err != nil {
			return err
		}
		if err := writeGatewayAPI(); err != nil {
			return err
		}
		_, err = cmd.OutOrStdout().Write(stream)
		return err
	}
	return cmd
}

// checkInstallFlags stands in for the schema that Helm applies to its values.
func checkInstallFlags(namespace string, values install.Values) error {
	if faults := validation.IsDNS1123Label(namespace); len(faults) > 0 {
		return fmt.Errorf("--namespace %q: %s", namespace, faults[0])
	}
	for _, name := range values.AdminNamespaces {
		if faults := validation.IsDNS1123Label(name); len(faults) > 0 {
			return fmt.Errorf("--admin-namespaces %q: %s", name, faults[0])
		}
	}
	if strings.ContainsFunc(values.Image, unicode.IsSpace) {
		return fmt.Errorf("--image %q: the name of an image has no spaces", values.Image)
	}
	if strings.ContainsFunc(values.EnvoyImage, unicode.IsSpace) {
		return fmt.Errorf("--envoy-image %q: the name of an image has no spaces", values.EnvoyImage)
	}
	return nil
}
