package replica

import (
	"fmt"
	"time"
)

// DefaultLeaseDuration is how long a silent leader keeps the lease.
const DefaultLeaseDuration = 15 * time.Second

const (
	// A renewal shows to the second, so a shorter lease would lapse under a healthy leader.
	minLeaseDuration = 3 * time.Second
	// With a longer one, calls would be too rare to show who is cut off.
	maxLeaseDuration = time.Minute
)

// CheckLeaseDuration says why a lease cannot last for d.
func CheckLeaseDuration(d time.Duration) error {
	if d < minLeaseDuration || d > maxLeaseDuration || d%time.Second != 0 {
		return fmt.Errorf("%v is not a whole number of seconds from %.0f to %.0f", d, minLeaseDuration.Seconds(), maxLeaseDuration.Seconds())
	}
	return nil
}

// timing is the pace of an election.
type timing struct {
	lease, renewDeadline, retry time.Duration
}

func timingOf(lease time.Duration) timing {
	return timing{lease: lease, renewDeadline: lease * 2 / 3, retry: lease * 2 / 15}
}
