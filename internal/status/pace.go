package status

import (
	"time"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
)

// Every write stores the whole object in etcd again, so each object has a budget.
const (
	writesPerSecond = 4
	bytesPerSecond  = 256_000
	// A new rejection may overdraw the bytes by this many writes, and those that follow repay it.
	overdraft = 3
	// fleetingTime is far longer than sound proxies take to accept a change.
	fleetingTime = 2 * time.Second
)

// pace spaces the writes of one object.
type pace struct {
	next, nextUrgent time.Time
	rejection        Fault // the one that was last written
	fleetingSince    time.Time
}

func (p *pace) wait(now time.Time, urgent bool) time.Duration {
	if urgent {
		return p.nextUrgent.Sub(now)
	}
	return p.next.Sub(now)
}

// outlast returns how much longer a status that is likely to pass must last before it is written.
func (p *pace) outlast(now time.Time, fleeting bool) time.Duration {
	if !fleeting {
		p.fleetingSince = time.Time{}
		return 0
	}
	if p.fleetingSince.IsZero() {
		p.fleetingSince = now
	}
	return p.fleetingSince.Add(fleetingTime).Sub(now)
}

// spend accounts for a write of size bytes.
func (p *pace) spend(now time.Time, size int) {
	const gap = time.Second / writesPerSecond
	cost := max(gap, time.Duration(size)*time.Second/bytesPerSecond)
	debt := max(0, p.next.Sub(now)) + cost
	p.next, p.nextUrgent = now.Add(debt), now.Add(max(gap, debt-overdraft*cost))
}

// isNews says that a status has a rejection which is yet to be written. A taint
// comes with one, and the rollback waits for that write.
func (p *pace) isNews(s *pennantv1.Status) bool {
	rejection := rejectionIn(s)
	return rejection.Exists() && rejection != p.rejection
}

func rejectionIn(s *pennantv1.Status) Fault {
	if f := FaultOf(s.Conditions, pennantv1.ConditionProgrammed); f.Reason == ReasonRejected || f.Reason == ReasonRolledBack {
		return f
	}
	return Fault{}
}
