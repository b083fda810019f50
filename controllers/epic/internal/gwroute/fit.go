package gwroute

import (
	"cmp"
	"errors"
	"slices"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
)

// A search is bounded by its count of trials, so that every replica ends it alike.
const (
	maxTrialsApart    = 2048 // most are of one route, and cheap
	maxTrialsTogether = 64
)

// ErrUntried is the loss of a route that a search ended without trying among the others.
var ErrUntried = errors.New("the search has reached its limit")

// Loss is what a route has to do without.
type Loss struct {
	// Rule describes the first rule that is lost. It is empty if the route is lost as a whole.
	Rule string
	// Count is how many matches and TCP rules are lost.
	Count int
	Err   error
}

// Fit returns as much of some checked routes as try passes, the older first,
// and by name what the others lose. Unless it is empty, the result is what try passed last.
func Fit(routes []*epicv1.GWRoute, try func([]*epicv1.GWRoute) error) ([]*epicv1.GWRoute, map[string]Loss) {
	s := &search{try: try, left: maxTrialsApart, losses: map[string]Loss{}}
	// A template that needs some route's backend would fail on each of the others apart.
	if try(nil) == nil {
		routes = s.screen(routes)
	}
	s.left = maxTrialsTogether
	return s.gather(nil, routes), s.losses
}

type search struct {
	try    func([]*epicv1.GWRoute) error
	left   int
	losses map[string]Loss
}

func (s *search) trial(routes ...*epicv1.GWRoute) error {
	if s.left == 0 {
		return ErrUntried
	}
	s.left--
	return s.try(routes)
}

// screen takes out of each route what fails with no other route present.
func (s *search) screen(routes []*epicv1.GWRoute) []*epicv1.GWRoute {
	if len(routes) == 0 {
		return nil
	}
	switch err := s.trial(routes...); {
	case err == nil, errors.Is(err, ErrUntried):
		return routes
	case len(routes) == 1:
		return s.trim(routes[0], err)
	}
	return slices.Concat(s.screen(routes[:len(routes)/2]), s.screen(routes[len(routes)/2:]))
}

// trim returns what passes, if anything, of a route that fails for a cause.
func (s *search) trim(route *epicv1.GWRoute, cause error) []*epicv1.GWRoute {
	var (
		kept []piece
		loss Loss
	)
	keep := func(p piece) error {
		err := s.trial(assemble(route, append(slices.Clip(kept), p)))
		if err == nil {
			kept = append(kept, p)
		}
		return err
	}
	for _, p := range piecesOf(route) {
		err := keep(p)
		if err == nil {
			continue
		}
		loss = Loss{Rule: cmp.Or(loss.Rule, p.String()), Count: loss.Count + 1, Err: cmp.Or(loss.Err, err)}
		if p.http != nil {
			_ = keep(piece{http: new(deadEnd(*p.http))}) // which fails too if the match is at fault
		}
	}
	if len(kept) == 0 {
		s.lose(route, cause)
		return nil
	}
	if loss.Err != nil {
		s.losses[route.Name] = loss
	}
	return []*epicv1.GWRoute{assemble(route, kept)}
}

// gather returns kept, with each route of a batch that passes beside the older ones.
func (s *search) gather(kept, batch []*epicv1.GWRoute) []*epicv1.GWRoute {
	if len(batch) == 0 {
		return kept
	}
	all := slices.Concat(kept, batch)
	err := s.trial(all...)
	switch {
	case err == nil:
		return all
	case len(batch) > 1 && !errors.Is(err, ErrUntried):
		return s.gather(s.gather(kept, batch[:len(batch)/2]), batch[len(batch)/2:])
	}
	for _, route := range batch {
		s.lose(route, err)
	}
	return kept
}

func (s *search) lose(route *epicv1.GWRoute, err error) {
	s.losses[route.Name] = Loss{Count: max(1, len(piecesOf(route))), Err: err}
}
