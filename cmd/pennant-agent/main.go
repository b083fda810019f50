// Pennant-agent helps Envoy in its Pod, so that Envoy's image needs no shell.
// As the init container it installs itself, as the preStop hook it drains, and
// as a liveness probe it asks whether Envoy answers. In a Pod of a mesh it sets
// up the capture of connections, and then accompanies the application.
//
// A Deployment keeps its agent across upgrades of Pennant, and may be given a
// newer one, so a command line that works today must go on working.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/pennant/pennant/internal/agent"
)

var errUsage = errors.New(`usage:
  pennant-agent install PATH
  pennant-agent alive ADMIN-SOCKET
  pennant-agent drain --admin-socket PATH [--delay DURATION] [--timeout DURATION]
  pennant-agent capture PATH JSON
  pennant-agent accompany JSON [ENVOY...]`)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "pennant-agent:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "install":
		return agent.Install(args[1])
	case len(args) == 2 && args[0] == "alive":
		return agent.Alive(context.Background(), args[1])
	case len(args) > 0 && args[0] == "drain":
		return drain(args[1:])
	case len(args) == 3 && args[0] == "capture":
		return capture(args[1], args[2])
	case len(args) >= 2 && args[0] == "accompany":
		return accompany(args[1], args[2:])
	default:
		return errUsage
	}
}

func drain(args []string) error {
	flags := flag.NewFlagSet("drain", flag.ExitOnError)
	socket := flags.String("admin-socket", "", "the `path` of Envoy's admin interface")
	delay := flags.Duration("delay", 10*time.Second, "how long balancers get to stop sending connections")
	timeout := flags.Duration("timeout", 5*time.Minute, "the longest wait for open connections after the delay")
	if err := flags.Parse(args); err != nil || *socket == "" || flags.NArg() > 0 {
		return errUsage
	}
	return agent.Drain(context.Background(), *socket, *delay, *timeout)
}

// capture installs too, which spares each Pod the start of a container.
func capture(path, settings string) error {
	var c agent.Capture
	if err := json.Unmarshal([]byte(settings), &c); err != nil {
		return err
	}
	return errors.Join(c.Apply(), agent.Install(path))
}

func accompany(settings string, envoy []string) error {
	var c agent.Companion
	if err := json.Unmarshal([]byte(settings), &c); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	return c.Run(ctx, envoy)
}
