package cli

import (
	"errors"

	"github.com/spf13/cobra"
)

// The exit statuses of diff. As with kubectl diff, 1 is no failure.
const (
	exitDifferent  = 1
	exitDiffFailed = 2
	exitFaults     = 3
)

// exitError is an outcome with an exit status of its own.
type exitError struct {
	error
	status int
}

// ExitStatus returns that of a command which has ended with err.
func ExitStatus(cmd *cobra.Command, err error) int {
	switch outcome, hasOwn := errors.AsType[exitError](err); {
	case err == nil:
		return 0
	case hasOwn:
		return outcome.status
	case cmd.Name() == diffName:
		return exitDiffFailed
	default:
		return 1
	}
}
