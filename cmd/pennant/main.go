// Command pennant is an Envoy control plane that is driven with kubectl.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/pennant/pennant/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	cmd, err := cli.New().ExecuteContextC(ctx)
	stop()
	os.Exit(cli.ExitStatus(cmd, err))
}
