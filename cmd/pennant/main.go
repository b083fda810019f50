// Command pennant is an Envoy control plane that is driven with kubectl.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/pennant/pennant/internal/cli"
)

// gcPercent is a fifth of Go's default. The heap is mostly objects that last, and a
// change allocates little, so collections are rare and room for garbage is waste.
const gcPercent = 20

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := cli.New().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}
