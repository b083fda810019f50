package graph

import "sync"

// Lane says which background jobs queue behind one another. Those of one lane
// run in turn. The lanes of a pool take turns on a few goroutines, which bounds
// the memory that the pool can use. Pools do not wait for each other.
type Lane[P, L comparable] struct {
	Pool P
	Name L
	// Team, if set, names lanes that share one turn, however many they are.
	Team string
}

const workersPerPool = 4

// scheduler runs jobs by lane. It has goroutines only while it has work.
type scheduler[P, L comparable] struct {
	workers *sync.WaitGroup

	mu    sync.Mutex
	jobs  map[Lane[P, L]][]func() // a lane is here while it has a job, queued or running
	pools map[P]*pool[P, L]
}

type pool[P, L comparable] struct {
	workers int
	turns   []string                // the teams that have a lane ready
	ready   map[string][]Lane[P, L] // by team, the lanes that have a job queued and none running
}

func (p *pool[P, L]) push(lane Lane[P, L]) {
	if len(p.ready[lane.Team]) == 0 {
		p.turns = append(p.turns, lane.Team)
	}
	p.ready[lane.Team] = append(p.ready[lane.Team], lane)
}

func (p *pool[P, L]) pop() Lane[P, L] {
	team := p.turns[0]
	lanes := p.ready[team]
	if p.turns = p.turns[1:]; len(lanes) == 1 {
		delete(p.ready, team)
	} else {
		p.turns, p.ready[team] = append(p.turns, team), lanes[1:]
	}
	return lanes[0]
}

func newScheduler[P, L comparable](workers *sync.WaitGroup) *scheduler[P, L] {
	return &scheduler[P, L]{workers: workers, jobs: map[Lane[P, L]][]func(){}, pools: map[P]*pool[P, L]{}}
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
		p = &pool[P, L]{ready: map[string][]Lane[P, L]{}}
		s.pools[lane.Pool] = p
	}
	if p.push(lane); p.workers < workersPerPool {
		p.workers++
		s.workers.Go(func() { s.work(lane.Pool, p) })
	}
}

func (s *scheduler[P, L]) work(name P, p *pool[P, L]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(p.turns) > 0 {
		lane := p.pop()
		job := s.jobs[lane][0]
		s.jobs[lane] = s.jobs[lane][1:]

		s.mu.Unlock()
		job()
		s.mu.Lock()

		if len(s.jobs[lane]) > 0 {
			p.push(lane)
		} else {
			delete(s.jobs, lane)
		}
	}
	if p.workers--; p.workers == 0 {
		delete(s.pools, name)
	}
}
