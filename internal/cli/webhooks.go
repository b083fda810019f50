package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"

	"github.com/pennant/pennant/internal/controlplane"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
)

// listenForWebhooks settles where they are served, and what Pods are told.
func listenForWebhooks(config *controlplane.Config, address string) (err error) {
	if address == "0" || address == "" {
		config.WebhookAddress = ""
		return nil
	}
	if config.Insecure {
		return errors.New("--webhook-address issues certificates for xDS, which --xds-insecure does not take")
	}
	config.WebhookAddress = cmp.Or(config.WebhookAddress, "pennant."+config.Namespace+".svc:18443")
	if _, _, err := bootstrap.SplitAddress(config.WebhookAddress); err != nil {
		return fmt.Errorf("--webhook-advertise: %q is not HOST:PORT", config.WebhookAddress)
	}
	if config.Webhooks, err = net.Listen("tcp", address); err != nil {
		return fmt.Errorf("--webhook-address: %w", err)
	}
	return nil
}
