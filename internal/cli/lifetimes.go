package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/pennant/pennant/internal/pki"
)

// minLifetime gives bootstrap --watch two looks between a renewal and the expiry.
const minLifetime = 4 * renewalPollInterval

func addLifetimeFlags(cmd *cobra.Command, ca, certificate *time.Duration) {
	cmd.Flags().DurationVar(ca, "ca-lifetime", pki.DefaultCALifetime, "how long the CA's certificate lasts; it is renewed at half life")
	cmd.Flags().DurationVar(certificate, "certificate-lifetime", pki.DefaultLeafLifetime, "how long the certificates of fleets, relays and replicas last")
}

func checkLifetimes(ca, certificate time.Duration) error {
	switch {
	case certificate < minLifetime || certificate%time.Second != 0:
		return fmt.Errorf("--certificate-lifetime: %v must be whole seconds, and at least %v", certificate, minLifetime)
	case ca < certificate || ca%time.Second != 0:
		return fmt.Errorf("--ca-lifetime: %v must be whole seconds, and at least --certificate-lifetime, which is %v", ca, certificate)
	}
	return nil
}
