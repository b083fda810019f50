package preview

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/manifest"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
	"github.com/pennant/pennant/snapshot"
	"github.com/pennant/pennant/xds"
)

// Previewer is a replica's side.
type Previewer struct {
	frontEnds []frontend.FrontEnd
	scheme    *runtime.Scheme
	options   frontend.Options
	sources   *source.Set
	turn      chan struct{} // a preview takes as much memory as the replica's own translation
}

// New returns a previewer for the pipeline that has these front ends, options and inputs.
func New(frontEnds []frontend.FrontEnd, scheme *runtime.Scheme, options frontend.Options, sources *source.Set) *Previewer {
	return &Previewer{frontEnds, scheme, options, sources, make(chan struct{}, 1)}
}

// Preview writes nothing, and leaves nothing running.
func (p *Previewer) Preview(ctx context.Context, request Request) (Result, error) {
	select {
	case p.turn <- struct{}{}:
		defer func() { <-p.turn }()
	case <-ctx.Done():
		return Result{}, ctx.Err()
	}
	t, err := p.newTrial(ctx)
	if err != nil {
		return Result{}, err
	}
	merged := make([]source.Object, len(request.Objects))
	for i, proposal := range request.Objects {
		if merged[i], err = p.decode(proposal.Merged); err != nil {
			return Result{}, err
		}
		// One that was stored under a looser schema is left to the replica's own copy.
		if current, err := p.decode(proposal.Current); err == nil {
			t.inputs.Propose(current)
		}
	}
	before, err := t.settle(ctx, p.options.Cache)
	if err != nil {
		return Result{}, err
	}

	proposed := make([]string, len(merged))
	for i, object := range merged {
		// Only some front ends watch namespaces, but all objects need theirs.
		if _, isNamespace := object.(*corev1.Namespace); t.inputs.Propose(object) || isNamespace {
			proposed[i] = label(object)
		}
	}
	after, err := t.settle(ctx, p.options.Cache)
	if err == nil && t.annotateServices(before, after) {
		after, err = t.settle(ctx, p.options.Cache)
	}
	if err != nil {
		return Result{}, err
	}
	fleets, err := compareFleets(before, after)
	result := Result{Fleets: fleets}
	result.Proposed, result.Others = compareVerdicts(before.verdicts, after.verdicts, proposed)
	return result, err
}

// decode checks what the API server would, since translation relies on that and
// a request need not have been there. It returns nil for a kind that no front end has.
func (p *Previewer) decode(text []byte) (source.Object, error) {
	objects, faults := manifest.Read(p.scheme, []string{"-"}, bytes.NewReader(text), "default")
	for _, fault := range faults {
		if fault, ok := errors.AsType[*manifest.Error](fault); ok {
			fault.File, fault.Line = "", 0
		}
	}
	switch {
	case len(faults) > 0:
		return nil, errors.Join(faults...)
	case len(objects) != 1:
		return nil, fmt.Errorf("an entry of the request holds %d objects, not one", len(objects))
	default:
		return objects[0].Object, nil
	}
}

// state is the outcome of a translation.
type state struct {
	snapshots map[fleet.ID]*snapshot.Snapshot // nil for a fleet that has nothing to serve
	outlooks  map[fleet.ID]provision.Outlook
	verdicts  map[string]frontend.Verdict // by label
}

// trial is a second pipeline, whose writers never run.
type trial struct {
	pipeline *frontend.Pipeline
	inputs   *source.Fork
	cache    *xds.Cache
	state
}

func (p *Previewer) newTrial(ctx context.Context) (t *trial, err error) {
	t = &trial{cache: xds.NewCache(), state: state{
		map[fleet.ID]*snapshot.Snapshot{}, map[fleet.ID]provision.Outlook{}, map[string]frontend.Verdict{},
	}}
	settings := p.options.Settings
	settings.LocalPort = nil // it would reserve and store a port for each new listener
	t.pipeline = frontend.NewPipeline(p.frontEnds, frontend.Options{
		Settings: settings, Log: slog.New(slog.DiscardHandler), Cache: t.cache,
		Client: p.options.Client, Authority: p.options.Authority, AuthoritySecret: p.options.AuthoritySecret,
		OnFleet:   func(id fleet.ID, exists bool) { record(t.snapshots, id, nil, exists) },
		OnOutlook: func(id fleet.ID, outlook provision.Outlook, exists bool) { record(t.outlooks, id, outlook, exists) },
		OnVerdict: func(object source.Object, verdict frontend.Verdict) { t.verdicts[label(object)] = verdict },
	})
	t.inputs, err = p.sources.Fork(ctx, t.pipeline.Sources)
	return t, err
}

func record[V any](values map[fleet.ID]V, id fleet.ID, value V, exists bool) {
	if values[id] = value; !exists {
		delete(values, id)
	}
}

func label(object source.Object) string {
	name := object.GetName()
	if object.GetNamespace() != "" {
		name = object.GetNamespace() + "/" + name
	}
	return reflect.TypeOf(object).Elem().Name() + " " + name
}

func (t *trial) settle(ctx context.Context, live *xds.Cache) (state, error) {
	if err := t.pipeline.Graph.Settle(ctx); err != nil {
		return state{}, err
	}
	for id := range t.snapshots {
		if t.snapshots[id] = t.cache.Snapshot(id.String()); t.snapshots[id] == nil {
			// A fleet on hold keeps its last snapshot, which no input gives any longer.
			t.snapshots[id] = live.Snapshot(id.String())
		}
	}
	return state{maps.Clone(t.snapshots), maps.Clone(t.outlooks), maps.Clone(t.verdicts)}, nil
}

// annotateServices does what the provisioner would, since listeners follow
// some annotations of their Service. It reports whether there was any to change.
func (t *trial) annotateServices(before, after state) (changed bool) {
	for id, outlook := range after.outlooks {
		earlier := before.outlooks[id].Annotations
		if outlook.Service == nil || maps.Equal(earlier, outlook.Annotations) {
			continue
		}
		service := outlook.Service.DeepCopy()
		service.Annotations = map[string]string{}
		for key, value := range outlook.Service.Annotations {
			if _, ours := earlier[key]; !ours {
				service.Annotations[key] = value
			}
		}
		maps.Copy(service.Annotations, outlook.Annotations)
		changed = t.inputs.Propose(service) || changed
	}
	return changed
}
