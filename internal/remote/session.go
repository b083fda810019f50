package remote

import (
	"context"
	"maps"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/pennant/pennant/internal/endpoints"
)

// session is the watches of a link, from one probe that succeeds to the next that fails.
type session struct {
	link    *link
	server  *apiServer
	ctx     context.Context // of the watches that start later
	cancel  func()
	running sync.WaitGroup
	nodes   nodes
	whole   chan struct{} // closed once each global Service has been published
	failure chan error

	mu         sync.Mutex
	listed     bool
	namespaces map[string]*namespace
}

// namespace is the global Services of one, and their EndpointSlices. These are selected by their
// Services' names, since only those that Kubernetes makes have their Service's labels.
type namespace struct {
	services map[string]*endpoints.Service
	// slices has a key for each Service that the watch covers.
	slices  map[string]map[string]*endpoints.Slice
	changed chan struct{} // its set of Services has
}

// sliceOf is an EndpointSlice, and the name of its Service.
type sliceOf struct {
	service string
	*endpoints.Slice
}

func (k *link) watch(ctx context.Context, server *apiServer) *session {
	s := &session{link: k, server: server, whole: make(chan struct{}), failure: make(chan error, 1), namespaces: map[string]*namespace{}}
	s.ctx, s.cancel = context.WithCancel(ctx)
	s.nodes.follow(s, k.name == Self)
	if k.name == Self {
		close(s.whole)
		return s
	}
	s.running.Go(func() {
		mirror[*corev1.Service, *endpoints.Service]{
			server: server, newList: func() client.ObjectList { return &corev1.ServiceList{} },
			summarize: func(service *corev1.Service) (*endpoints.Service, bool) {
				summary := endpoints.SummarizeService(service)
				summary.Annotations = nil
				return summary, summary.Global
			},
			replaced: s.replaceServices, failed: s.fail,
			changed: func(name types.NamespacedName, service *endpoints.Service, present bool) {
				s.mu.Lock()
				defer s.mu.Unlock()
				s.setService(name, service, present)
			},
		}.run(s.ctx)
	})
	return s
}

// end can be called on none, and twice.
func (s *session) end() {
	if s != nil {
		s.cancel()
		s.running.Wait()
	}
}

func (s *session) fail(err error) {
	select {
	case s.failure <- err:
	default:
	}
}

// await gives the first lists until ctx ends. One that takes longer goes on, and is no failure.
func (s *session) await(ctx context.Context) error {
	for _, signal := range []<-chan struct{}{s.whole, s.nodes.answered} {
		select {
		case err := <-s.failure:
			return err
		case <-signal:
		case <-ctx.Done():
		}
	}
	select {
	case err := <-s.failure:
		return err
	default:
		return nil
	}
}

func (s *session) isWhole() bool {
	select {
	case <-s.whole:
		return true
	default:
		return false
	}
}

func (s *session) replaceServices(all map[types.NamespacedName]*endpoints.Service) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for space, n := range s.namespaces {
		for name := range n.services {
			if key := (types.NamespacedName{Namespace: space, Name: name}); all[key] == nil {
				s.setService(key, nil, false)
			}
		}
	}
	for name, service := range all {
		s.setService(name, service, true)
	}
	s.link.exports.withdraw(s.link.name, slices.Collect(maps.Keys(all))...)
	s.listed = true
	s.noteIfWhole()
}

func (s *session) setService(name types.NamespacedName, service *endpoints.Service, present bool) {
	n := s.namespaces[name.Namespace]
	if n == nil && present {
		n = &namespace{services: map[string]*endpoints.Service{}, changed: make(chan struct{}, 1)}
		s.namespaces[name.Namespace] = n
		s.running.Go(func() { s.followSlices(name.Namespace, n) })
	}
	if n == nil || !present && n.services[name.Name] == nil {
		return
	}
	if !present || n.services[name.Name] == nil {
		kick(n.changed)
	}
	if delete(n.services, name.Name); present {
		n.services[name.Name] = service
	}
	s.export(name, n)
}

// export leaves a Service as it was until its slices have been listed.
func (s *session) export(name types.NamespacedName, n *namespace) {
	if service, found := n.services[name.Name], n.slices[name.Name]; service == nil {
		s.link.exports.remove(s.link.name, name)
	} else if found != nil {
		s.link.exports.set(s.link.name, name, service.Export(slices.Collect(maps.Values(found))))
	}
}

func (s *session) noteIfWhole() {
	if s.isWhole() || !s.listed {
		return
	}
	for _, n := range s.namespaces {
		for name := range n.services {
			if n.slices[name] == nil {
				return
			}
		}
	}
	close(s.whole)
}

// followSlices starts a new watch whenever the namespace has other global Services, until it has none.
func (s *session) followSlices(space string, n *namespace) {
	for s.ctx.Err() == nil {
		names := s.takeNames(space, n)
		selector, err := labels.NewRequirement(discoveryv1.LabelServiceName, selection.In, names)
		if err != nil {
			return // there are none
		}
		ctx, cancel := context.WithCancel(s.ctx)
		var watching sync.WaitGroup
		listed := make(chan struct{}, 1)
		watching.Go(func() {
			mirror[*discoveryv1.EndpointSlice, sliceOf]{
				server: s.server, newList: func() client.ObjectList { return &discoveryv1.EndpointSliceList{} },
				options: client.ListOptions{Namespace: space, LabelSelector: labels.NewSelector().Add(*selector)},
				summarize: func(slice *discoveryv1.EndpointSlice) (sliceOf, bool) {
					return sliceOf{slice.Labels[discoveryv1.LabelServiceName], s.link.options.Policy.SummarizeSlice(slice)}, true
				},
				replaced: func(all map[types.NamespacedName]sliceOf) { s.replaceSlices(space, n, names, all); kick(listed) },
				changed:  func(name types.NamespacedName, slice sliceOf, present bool) { s.setSlice(n, name, slice, present) },
				failed:   s.fail,
			}.run(ctx)
		})
		// Each list is let finish, or a stream of new Services would starve the rest.
		for _, signal := range []<-chan struct{}{listed, n.changed} {
			select {
			case <-signal:
			case <-ctx.Done():
			}
		}
		cancel()
		watching.Wait()
	}
}

func (s *session) takeNames(space string, n *namespace) []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case <-n.changed:
	default:
	}
	if len(n.services) == 0 {
		delete(s.namespaces, space)
		s.noteIfWhole()
	}
	return slices.Collect(maps.Keys(n.services))
}

func (s *session) replaceSlices(space string, n *namespace, services []string, all map[types.NamespacedName]sliceOf) {
	s.mu.Lock()
	defer s.mu.Unlock()
	n.slices = make(map[string]map[string]*endpoints.Slice, len(services))
	for _, service := range services {
		n.slices[service] = map[string]*endpoints.Slice{}
	}
	for name, slice := range all {
		if found := n.slices[slice.service]; found != nil {
			found[name.Name] = slice.Slice
		}
	}
	for _, service := range services {
		s.export(types.NamespacedName{Namespace: space, Name: service}, n)
	}
	s.noteIfWhole()
}

func (s *session) setSlice(n *namespace, name types.NamespacedName, slice sliceOf, present bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	found := n.slices[slice.service]
	if found[name.Name] == nil { // it is new, or has been given to another Service
		for service, others := range n.slices {
			if others[name.Name] != nil {
				delete(others, name.Name)
				s.export(types.NamespacedName{Namespace: name.Namespace, Name: service}, n)
			}
		}
	}
	if delete(found, name.Name); present && found != nil {
		found[name.Name] = slice.Slice
	}
	s.export(types.NamespacedName{Namespace: name.Namespace, Name: slice.service}, n)
}
