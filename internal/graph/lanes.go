package graph

import "sync"

// Lane says which background jobs queue behind one another. Those of one lane
// run in turn. The lanes of a pool take turns on a few goroutines, which bounds
// the memory that the pool can use. Pools do not wait for each other.
type Lane[P, L comparable] struct {
	Pool P
	Name L
}

const workersPerPool = 4

// scheduler runs jobs by lane. It has goroutines only while it has work.
type scheduler[P, L comparable] struct {
	workers *sync.WaitGroup

	mu    sync.Mutex
	jobs  map[Lane[P, L]][]func() // a lane is here while it has a job, queued or running
	pools map[P]*pool[L]
}

type pool[L comparable] struct {
	workers int
	ready   []L // lanes that have a job queued and none running
}

func newScheduler[P, L comparable](workers *sync.WaitGroup) *scheduler[P, L] {
	return &scheduler[P, L]{workers: workers, jobs: map[Lane[P, L]][]func(){}, pools: map[P]*pool[L]{}}
}

func (s *scheduler[P, L]) add(lane Lane[P, L], job func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	jobs, busy := s.jobs[lane]
	if s.jobs[lane] = append(jobs, job); busy {
		return
	}
	p := s.pools[lane.Pool]
	if p == nil {
		p = &pool[L]{}
		s.pools[lane.Pool] = p
	}
	if p.ready = append(p.ready, lane.Name); p.workers < workersPerPool {
		p.workers++
		s.workers.Go(func() { s.work(lane.Pool, p) })
	}
}

func (s *scheduler[P, L]) work(name P, p *pool[L]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(p.ready) > 0 {
		lane := Lane[P, L]{name, p.ready[0]}
		job := s.jobs[lane][0]
		p.ready, s.jobs[lane] = p.ready[1:], s.jobs[lane][1:]

		s.mu.Unlock()
		job()
		s.mu.Lock()

		if len(s.jobs[lane]) > 0 {
			p.ready = append(p.ready, lane.Name)
		} else {
			delete(s.jobs, lane)
		}
	}
	if p.workers--; p.workers == 0 {
		delete(s.pools, name)
	}
}
