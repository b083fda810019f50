package remote

import (
	"cmp"
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"
)

const (
	probeInterval = 5 * time.Second
	probeTimeout  = 5 * time.Second
)

// link is one replica's connection to one cluster. What it has seen outlasts a new kubeconfig.
type link struct {
	*Links
	name   string
	target Target
	stop   func()

	mu       sync.Mutex
	sighting Sighting
}

func newLink(l *Links, name string, target Target) *link {
	// A peer that is never reached has been lost since the start.
	return &link{Links: l, name: name, sighting: Sighting{For: target.ID, LostAt: cmp.Or(target.LostAt, time.Now())}}
}

// aim starts the link, or starts it again if it is to dial otherwise.
func (k *link) aim(ctx context.Context, target Target) {
	if target.LostAt = (time.Time{}); k.stop != nil {
		if target == k.target {
			return
		}
		k.stop()
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	k.target, k.stop = target, func() { cancel(); running.Wait() }
	running.Go(func() { k.run(ctx) })
}

func (k *link) update(change func(*Sighting)) {
	k.mu.Lock()
	defer k.mu.Unlock()
	change(&k.sighting)
	k.Sightings.Set(k.name, k.sighting)
}

func (k *link) run(ctx context.Context) {
	server, unusable := k.dial()
	var current *session
	defer func() { current.end() }()
	for {
		err := unusable
		if err == nil {
			err = k.probe(ctx, server, &current)
		}
		if ctx.Err() != nil {
			return
		}
		pause := probeInterval
		if err != nil {
			current.end()
			current, pause = nil, min(pause, k.lose(err))
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
}

// probe starts the watches if they are not running.
func (k *link) probe(ctx context.Context, server *apiServer, current **session) error {
	attempt, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	id, err := server.identity(attempt)
	if err != nil {
		return err
	}
	if k.name != Self && id != k.target.ID {
		(*current).end()
		k.exports.withdraw(k.name)
		k.update(func(s *Sighting) { *s = Sighting{For: s.For, ID: id, LostAt: s.LostAt} })
		return fmt.Errorf("spec.clusterID: the API server is that of the cluster %s", id)
	}
	seen, err := server.survey(attempt, k.name == Self)
	if err != nil {
		return err
	}
	if *current == nil {
		*current = k.watch(ctx, server)
	}
	if err := (*current).await(attempt); err != nil {
		return err
	}
	k.update(func(s *Sighting) {
		s.ID, s.Problem, s.Unsafe, s.Clusters, s.Meshes = id, "", false, seen.clusters, seen.meshes
		if (*current).nodes.areKnown() {
			s.Metadata, s.Reserved = (*current).nodes.describe(seen.version, seen.serviceRanges)
			s.NodesPending = false
		} else if s.Metadata.Version == "" {
			s.Metadata.Version, s.NodesPending = seen.version, true
		}
		if (*current).isWhole() {
			s.Synced, s.LostAt, s.Expired = true, time.Time{}, false
		}
	})
	return nil
}

// lose returns the time until the grace period ends, if that is still to come.
func (k *link) lose(err error) (left time.Duration) {
	k.update(func(s *Sighting) {
		if s.Problem == "" {
			k.options.Log.Warn("cannot read a cluster", "cluster", cmp.Or(k.name, "this one"), "error", err)
		}
		s.Problem, s.Unsafe, s.LostAt = describe(err), errors.Is(err, errUnsafe), cmp.Or(s.LostAt, time.Now())
		left = k.options.Grace - time.Since(s.LostAt)
		s.Expired = left <= 0
	})
	if left <= 0 {
		return probeInterval
	}
	return left
}

// describe leaves out what differs from one attempt to the next, which would keep status changing.
func describe(err error) string {
	if failure := (*net.OpError)(nil); errors.As(err, &failure) {
		return fmt.Sprintf("cannot reach the API server: %v", failure.Err)
	}
	if invalid := (x509.CertificateInvalidError{}); errors.As(err, &invalid) && invalid.Reason == x509.Expired {
		return "the API server's certificate has expired, or is not yet valid"
	}
	return err.Error()
}
