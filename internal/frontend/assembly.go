package frontend

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// Assignment returns a cluster's endpoints: a list, to which a spread, if there is one,
// adds other clusters and sidecars. [Builder.Serve] then fits each cluster that refers to it for those.
func Assignment(name string, local envoy.Group, spread *endpoints.Spread) (resource Resource, err error) {
	if spread == nil {
		resource.Value, err = envoy.GroupedAssignment(name, local)
		return resource, err
	}
	all := slices.Clip(spread.Endpoints)
	for _, address := range local.Backends {
		all = append(all, model.Endpoint{Address: address}) // counts only if the spread lacks it
	}
	resource.spread = &spreading{reach: spread.Reach}
	if len(spread.Crossings) > 0 {
		if resource.spread.far, err = envoy.TieredAssignment(envoy.FarName(name), all, local.HealthPorts); err != nil {
			return Resource{}, err
		}
		all = slices.DeleteFunc(slices.Clone(all), model.Endpoint.IsGateway)
		for i := range all {
			all[i].Via = "" // a sidecar may admit plain text
		}
	}
	resource.Value, err = envoy.TieredAssignment(name, all, local.HealthPorts)
	return resource, err
}

// spreading is what the assignment of a global Service brings with it.
type spreading struct {
	far   *snapshot.Resource // nil without crossings
	reach endpoints.Reach
}

func (s *spreading) equal(other *spreading) bool {
	return s == other || s != nil && other != nil && s.far.Equal(other.far) && s.reach.Equal(other.reach)
}

// assembly is a fleet's snapshot, and what is needed to fit its clusters. For a fleet with no global Service that is nothing.
type assembly struct {
	snapshot *snapshot.Snapshot
	// unfitted has the clusters that have been fitted, as their front end made them.
	unfitted *snapshot.Snapshot
	reaches  *reaches
	// misfits has the clusters that could not be fitted, and why. They lack their gateways and sidecars.
	misfits map[string]error
}

// reaches is replaced as a whole, which churn of endpoints never causes.
type reaches struct {
	byAssignment map[string]endpoints.Reach
	secrets      map[snapshot.Ref]*snapshot.Resource
	meshes       []Name
	far          int // how many assignments have a second form
}

var noReaches = &reaches{}

func (a assembly) equal(other assembly) bool {
	return a.snapshot.Hash() == other.snapshot.Hash() && a.unfitted.Hash() == other.unfitted.Hash() && a.reaches == other.reaches && maps.Equal(a.misfits, other.misfits)
}

func (a assembly) fault() (worst status.Fault) {
	for cluster, err := range a.misfits {
		worst = status.Worst(worst, status.Faultf("InvalidConfiguration", "cluster %s cannot use the mesh or other clusters: %v", cluster, err))
	}
	return worst
}

// limit leaves out of the count what no front end has charged to a tenant, or one
// with global Services could put a shared fleet on hold. A cluster asks for only one form of its assignment.
func (a assembly) limit() int {
	all := cmp.Or(a.reaches, noReaches)
	return MaxResources + all.far + len(all.secrets)
}

type resourceChange = graph.Change[ResourceKey, Resource]

// edit is a change of a snapshot.
type edit struct {
	put    []*snapshot.Resource
	remove []snapshot.Ref
}

func (e *edit) set(ref snapshot.Ref, value *snapshot.Resource) {
	if value != nil {
		e.put = append(e.put, value)
	} else {
		e.remove = append(e.remove, ref)
	}
}

func assemble(last assembly, changes []resourceChange) assembly {
	before := cmp.Or(last.reaches, noReaches)
	now := before.after(changes)
	var served edit
	clusters := map[snapshot.Ref]*snapshot.Resource{}
	for _, change := range changes {
		ref := change.Key.Ref
		if ref.Type == snapshot.Cluster && (before != noReaches || now != noReaches) {
			clusters[ref] = change.Value.Value
			continue
		}
		served.set(ref, change.Value.Value)
		if spread := change.Value.spread; spread != nil && spread.far != nil {
			served.set(spread.far.Ref(), spread.far)
		} else if ref.Type == snapshot.Endpoint && len(before.byAssignment[ref.Name].Crossings) > 0 {
			served.set(snapshot.Ref{Type: ref.Type, Name: envoy.FarName(ref.Name)}, nil)
		}
	}
	if now != before {
		last.addAffected(clusters, before, now)
		for ref := range before.secrets {
			if now.secrets[ref] == nil {
				served.set(ref, nil)
			}
		}
		served.put = slices.AppendSeq(served.put, maps.Values(now.secrets))
	}
	next := assembly{unfitted: last.unfitted, reaches: now, misfits: last.misfits}
	if len(clusters) > 0 {
		next.fitAll(clusters, &served)
	}
	next.snapshot = last.snapshot.Apply(served.put, served.remove)
	return next
}

// fitAll adds to served the form of each cluster that is to be served. A nil one is removed.
func (a *assembly) fitAll(clusters map[snapshot.Ref]*snapshot.Resource, served *edit) {
	var unfitted edit
	a.misfits = maps.Collect(maps.All(a.misfits)) // a copy that is never nil
	for ref, cluster := range clusters {
		fitted, err := a.reaches.fit(cluster)
		if delete(a.misfits, ref.Name); err != nil {
			a.misfits[ref.Name] = err
		}
		if fitted != nil {
			served.set(ref, fitted)
			unfitted.set(ref, cluster)
		} else {
			served.set(ref, cluster)
			unfitted.set(ref, nil)
		}
	}
	a.unfitted = a.unfitted.Apply(unfitted.put, unfitted.remove)
}

// addAffected adds the unchanged clusters whose assignments have another reach.
func (a assembly) addAffected(clusters map[snapshot.Ref]*snapshot.Resource, before, now *reaches) {
	for served := range a.snapshot.All(snapshot.Cluster) {
		cluster := cmp.Or(a.unfitted.Get(served.Ref()), served)
		old, had := before.of(cluster)
		reach, has := now.of(cluster)
		if _, changed := clusters[cluster.Ref()]; !changed && (had != has || !graph.Deep(old.Crossings, reach.Crossings)) {
			clusters[cluster.Ref()] = cluster
		}
	}
}

func (all *reaches) of(cluster *snapshot.Resource) (reach endpoints.Reach, isSpread bool) {
	for _, ref := range cluster.References() {
		if ref.Type == snapshot.Endpoint {
			reach, isSpread = all.byAssignment[ref.Name]
		}
	}
	return reach, isSpread
}

// fit returns nil for a cluster that is to stay as it is.
func (all *reaches) fit(cluster *snapshot.Resource) (*snapshot.Resource, error) {
	if cluster == nil {
		return nil, nil
	}
	reach, isSpread := all.of(cluster)
	if !isSpread {
		return nil, nil
	}
	return envoy.FailingOver(cluster, reach.Crossings)
}

// after returns the same value unless a reach has changed.
func (all *reaches) after(changes []resourceChange) *reaches {
	var changed map[string]endpoints.Reach
	for _, change := range changes {
		if change.Key.Type != snapshot.Endpoint {
			continue
		}
		old, had := all.byAssignment[change.Key.Name]
		spread := change.Value.spread
		if spread == nil && !had || spread != nil && had && old.Equal(spread.reach) {
			continue
		}
		if changed == nil {
			changed = map[string]endpoints.Reach{}
			maps.Copy(changed, all.byAssignment)
		}
		if delete(changed, change.Key.Name); spread != nil {
			changed[change.Key.Name] = spread.reach
		}
	}
	if changed == nil {
		return all
	}
	return newReaches(changed)
}

func newReaches(byAssignment map[string]endpoints.Reach) *reaches {
	if len(byAssignment) == 0 {
		return noReaches
	}
	all := &reaches{byAssignment: byAssignment, secrets: map[snapshot.Ref]*snapshot.Resource{}}
	// In order, since an assignment that is made in the background may have an older certificate than the rest.
	for _, name := range slices.Sorted(maps.Keys(byAssignment)) {
		all.far += min(len(byAssignment[name].Crossings), 1)
		for _, secret := range byAssignment[name].Secrets {
			all.secrets[secret.Ref()] = secret
		}
		for _, mesh := range byAssignment[name].Meshes {
			if !slices.Contains(all.meshes, mesh) {
				all.meshes = append(all.meshes, mesh)
			}
		}
	}
	return all
}
