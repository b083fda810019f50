package lbtemplate

import (
	"cmp"
	"fmt"
	"slices"

	endpointv3 "github.com/envoyproxy/go-control-plane/envoy/config/endpoint/v3"

	epicv1 "github.com/pennant/pennant/apis/epic/v1"
	"github.com/pennant/pennant/snapshot"
)

// set holds resources with distinct names.
type set map[snapshot.Ref]made

// newSet returns the resources that every member has. Those that the caller
// makes from EndpointSlices only hold their names.
func (t *Template) newSet() (set, error) {
	s := set{}
	for _, source := range t.slices {
		s[snapshot.Ref{Type: snapshot.Endpoint, Name: source.ClusterName}] = made{origin: origin{field: source.Field}}
	}
	for _, r := range t.fixed {
		if err := s.add(r); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s set) add(r made) error {
	if r.Resource == nil {
		return nil
	}
	if other, taken := s[r.Ref()]; !taken {
		s[r.Ref()] = made{Resource: r.Resource, origin: r.origin}
	} else if !r.Equal(other.Resource) {
		return r.clash(other.origin)
	}
	return nil
}

func (r made) clash(other origin) error {
	return r.nameError("a different %s named %.100q comes from %s", r.Ref().Type, r.Ref().Name, other)
}

// Config renders everything but the secrets and the assignments of the first
// endpoints entry, sorted by type and name. It tries that entry on sample
// backends, so that a fault in it shows before a real backend arrives.
func (t *Template) Config(m Member) ([]*snapshot.Resource, error) {
	s, err := t.newSet()
	if err != nil {
		return nil, err
	}
	var b budget
	var endpoints []endpoint
	if t.UsesBackends() {
		endpoints = m.clusterEndpoints(m.Backends)
	}
	wanted := make([][]string, len(m.Clusters))
	for i, cluster := range m.Clusters {
		if wanted[i], err = t.addCluster(s, &m, cluster, endpoints, &b); err != nil {
			return nil, err
		}
	}
	for _, port := range m.Ports {
		if err := t.addPort(s, &m, port, &b); err != nil {
			return nil, err
		}
	}
	if err := t.addGateway(s, &m, &b); err != nil {
		return nil, err
	}
	if err := t.tryAssignment(s, &m, wanted, &b); err != nil {
		return nil, err
	}

	resources := make([]*snapshot.Resource, 0, len(s))
	for _, r := range s {
		if r.Resource != nil {
			resources = append(resources, r.Resource)
		}
	}
	slices.SortFunc(resources, func(a, b *snapshot.Resource) int {
		return cmp.Or(cmp.Compare(a.Ref().Type, b.Ref().Type), cmp.Compare(a.Ref().Name, b.Ref().Name))
	})
	return resources, nil
}

// addCluster adds what is rendered for one cluster. It returns the names of
// the assignments that these ask for and that no other entry supplies.
func (t *Template) addCluster(s set, m *Member, cluster string, endpoints []endpoint, b *budget) ([]string, error) {
	var wanted []string
	for _, e := range slices.Concat(t.moreAssignments, t.clusters) {
		r, err := e.forCluster(m, cluster, endpoints, b)
		if err != nil {
			return nil, err
		}
		if err := s.add(r); err != nil {
			return nil, err
		}
		if r.Resource == nil {
			continue
		}
		for _, ref := range r.References() {
			if _, supplied := s[ref]; ref.Type == snapshot.Endpoint && !supplied {
				wanted = append(wanted, ref.Name)
			}
		}
	}
	return wanted, nil
}

func (t *Template) addPort(s set, m *Member, port Port, b *budget) error {
	if len(port.Clusters) == 0 {
		return nil
	}
	variables := m.forPort(port)
	for _, e := range t.listeners {
		r, err := e.render(m, origin{kind: "port", name: variables.PortName}, variables, b)
		if err != nil {
			return err
		}
		if err := s.add(r); err != nil {
			return err
		}
	}
	return nil
}

// tryAssignment renders the first endpoints entry for each cluster, and
// reserves the names that it gives.
func (t *Template) tryAssignment(s set, m *Member, wanted [][]string, b *budget) error {
	if t.assignment == nil {
		return nil
	}
	if len(m.Clusters) == 0 {
		_, err := t.assignment.forCluster(m, "sample", sampleEndpoints(m.Namespace, "sample"), b)
		return err
	}
	for i, cluster := range m.Clusters {
		r, err := t.assignment.forCluster(m, cluster, sampleEndpoints(m.Namespace, cluster), b)
		if err != nil {
			return err
		}
		if r.Resource == nil {
			continue
		}
		if err := r.checkWanted(wanted[i]); err != nil {
			return err
		}
		// Two clusters can share an assignment only if their backends play no part in it.
		other, taken := s[r.Ref()]
		if taken && other.origin != r.origin && (other.origin.field != r.origin.field || t.assignment.readsBackends()) {
			return r.clash(other.origin)
		}
		s[r.Ref()] = made{origin: r.origin}
	}
	return nil
}

// checkWanted refuses an assignment that its cluster would wait for in vain.
// One for a cluster that asks for none is merely unused.
func (r made) checkWanted(wanted []string) error {
	if len(wanted) == 0 || slices.Contains(wanted, r.Ref().Name) {
		return nil
	}
	return r.nameError("is %.100q, but the cluster asks for %.100q", r.Ref().Name, wanted[0])
}

// Assignment renders the first endpoints entry, which must exist, for one of
// m's clusters. The result has the name that the rendered cluster asks for,
// which is usually, but need not be, cluster itself.
func (t *Template) Assignment(m Member, cluster string, backends []*epicv1.RemoteEndpoint) (*snapshot.Resource, error) {
	r, err := t.assignment.forCluster(&m, cluster, endpointsOf(backends), new(budget))
	if err != nil {
		return nil, err
	}
	// Config has checked the usual name, so the hot path ends here.
	if r.Resource != nil && r.Ref().Name == cluster {
		return r.Resource, nil
	}

	s, err := t.newSet()
	if err != nil {
		return nil, err
	}
	wanted, err := t.addCluster(s, &m, cluster, m.clusterEndpoints(backends), new(budget))
	if err != nil {
		return nil, err
	}
	if r.Resource != nil {
		if err := r.checkWanted(wanted); err != nil {
			return nil, err
		}
		return r.Resource, nil
	}
	if len(wanted) > 0 && !slices.Contains(wanted, cluster) {
		cluster = wanted[0]
	}
	empty, err := snapshot.NewResource(&endpointv3.ClusterLoadAssignment{ClusterName: cluster})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.origin, err)
	}
	return empty, nil
}
