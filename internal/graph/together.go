package graph

import "time"

// Together has one pass take all that change does to the inputs. No [Watch]
// hears of anything until the background work is done too, or limit has passed.
func (g *Graph) Together(limit time.Duration, change func()) {
	g.together.Lock()
	defer g.together.Unlock()
	g.post(func() {
		var hush *time.Timer
		hush = time.AfterFunc(limit, func() {
			g.post(func() {
				if g.hush == hush {
					g.hush = nil
				}
			})
		})
		g.hush = hush
	})
	change()
}

// Heard is closed once each [Watch] has heard of the changes so far.
func (g *Graph) Heard() <-chan struct{} {
	heard := make(chan struct{})
	g.post(func() { g.listeners = append(g.listeners, heard) })
	return heard
}

// endHushIfSettled follows a hushed pass, and asks for another in which the watches hear.
func (g *Graph) endHushIfSettled() {
	if g.jobs == 0 {
		g.hush.Stop()
		g.hush = nil
		g.post(func() {})
	}
}
