package model

import (
	"iter"
	"time"
)

// Balancing is how a cluster chooses among its endpoints. The zero value takes each in turn.
type Balancing struct {
	Strategy  Strategy
	SlowStart SlowStart // not with Random or RingHash
	Health    HealthCheck
	// ByGroup first chooses among the weighted groups of an assignment.
	ByGroup bool
}

// Strategy is a way to choose an endpoint.
type Strategy uint8

// The values of Strategy.
const (
	RoundRobin Strategy = iota
	LeastRequest
	Random
	RingHash // of what [Extras.Hashes] names
)

// SlowStart raises a new endpoint's share over a window, unless that is zero.
type SlowStart struct {
	Window     time.Duration
	Aggression float64
	MinPercent uint8
}

// HealthCheck has a proxy check each endpoint, unless its interval is zero.
type HealthCheck struct {
	Interval, Timeout  time.Duration
	Unhealthy, Healthy uint32 // results in a row
	// Path is requested of Host. With no path, it is enough to connect.
	Path, Host string
	Expected   Statuses // none means 200
}

// Statuses is a set of HTTP statuses, one bit for each, so that it can be part of a key.
type Statuses [10]uint64

// Add adds those from start up to, but not including, end.
func (s *Statuses) Add(start, end int) {
	for status := start; status < end; status++ {
		s[status/64] |= 1 << (status % 64)
	}
}

// Ranges yields the start and the end of each run.
func (s Statuses) Ranges() iter.Seq2[int, int] {
	has := func(status int) bool { return status < 64*len(s) && s[status/64]>>(status%64)&1 == 1 }
	return func(yield func(int, int) bool) {
		for end := 0; end < 64*len(s); end++ {
			start := end
			for has(end) {
				end++
			}
			if end > start && !yield(start, end) {
				return
			}
		}
	}
}

// Hash is a part of a request from which [RingHash] chooses an endpoint.
type Hash struct {
	Kind HashKind
	Name string
	// Terminal passes over the later hashes if the request has this part.
	Terminal bool
}

// HashKind is a kind of part.
type HashKind uint8

// The values of HashKind.
const (
	HashHeader HashKind = iota
	HashQuery
	HashSource
	HashCookie // which is set, for the browser's session, if the request lacks it
)
