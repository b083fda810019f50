package inspect

import (
	"context"
	"errors"
	"net"
	"slices"
	"time"
)

// greetingTimeout is how long a replica that hangs can hold a command up.
const greetingTimeout = 15 * time.Second

// Replicas are those of one installation, as a command reaches them.
type Replicas struct {
	find   func(context.Context) ([]*Client, error)
	chosen []*Client
	led    bool
}

// At returns the replicas that listen at some addresses.
func At(network string, addresses ...string) *Replicas {
	return &Replicas{find: func(context.Context) (clients []*Client, _ error) {
		for _, address := range addresses {
			clients = append(clients, newClient("the replica at "+address, func(ctx context.Context) (net.Conn, error) {
				return new(net.Dialer).DialContext(ctx, network, address)
			}))
		}
		return clients, nil
	}}
}

// Close ends the connections. Another call makes new ones.
func (r *Replicas) Close() {
	for _, c := range r.chosen {
		c.close()
	}
	r.chosen, r.led = nil, false
}

// Ask makes a request of the leader, or else of any replica that is ready.
func Ask[Request, Response any](ctx context.Context, r *Replicas, route Route[Request, Response], request Request) (response Response, err error) {
	if err := r.choose(ctx); err != nil {
		return response, err
	}
	return Call(ctx, r.chosen[0], route, request)
}

// choose settles on the leader or, if none answers, on all that do.
func (r *Replicas) choose(ctx context.Context) error {
	if r.led && greet(ctx, r.chosen[0]).Leads {
		return nil
	}
	r.Close()
	clients, err := r.find(ctx)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	greetings := make(chan greeting, len(clients))
	for _, c := range clients {
		go func() { greetings <- greet(ctx, c) }()
	}
	failures := map[*Client]error{}
	for range clients {
		g := <-greetings
		if failures[g.client] = g.err; g.Leads && !r.led {
			r.chosen, r.led = []*Client{g.client}, true
			cancel()
		}
	}
	var errs []error
	for _, c := range clients {
		if errs = append(errs, failures[c]); !r.led && failures[c] == nil {
			r.chosen = append(r.chosen, c)
		} else if !slices.Contains(r.chosen, c) {
			c.close()
		}
	}
	if len(r.chosen) > 0 {
		return nil
	}
	if i := slices.IndexFunc(errs, func(err error) bool { return errors.Is(err, ErrForbidden) }); i >= 0 {
		return errs[i]
	}
	return errors.Join(errs...)
}

type greeting struct {
	Role
	client *Client
	err    error
}

func greet(ctx context.Context, c *Client) greeting {
	ctx, cancel := context.WithTimeout(ctx, greetingTimeout)
	defer cancel()
	role, err := Call(ctx, c, roleRoute, struct{}{})
	return greeting{role, c, err}
}

// Status returns the leader's report, or else those of the others as one.
func (r *Replicas) Status(ctx context.Context, query Query) (Report, error) {
	if err := r.choose(ctx); err != nil {
		return Report{}, err
	}
	reports := make([]Report, len(r.chosen))
	for i, c := range r.chosen {
		var err error
		if reports[i], err = Call(ctx, c, statusRoute, query); err != nil {
			return Report{}, err
		}
	}
	return merge(reports), nil
}

// Dump returns a fleet's snapshot as YAML.
func (r *Replicas) Dump(ctx context.Context, fleet string) (string, error) {
	response, err := Ask(ctx, r, dumpRoute, dumpRequest{Fleet: fleet})
	return response.YAML, err
}
