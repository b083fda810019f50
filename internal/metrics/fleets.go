package metrics

import (
	"maps"
	"slices"
	"strings"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/pki"
)

// Fleets follows what is stored of each fleet: its readiness and its credentials.
type Fleets struct {
	mu          sync.Mutex
	ready       map[fleet.ID]metav1.ConditionStatus
	credentials map[types.NamespacedName]pki.Validity
}

// Fleets adds the number of fleets of each kind by readiness. Only the leader
// gives it, so that a sum over replicas counts each fleet once.
func (r *Registry) Fleets(kinds []string, leading func() bool) *Fleets {
	f := &Fleets{ready: map[fleet.ID]metav1.ConditionStatus{}, credentials: map[types.NamespacedName]pki.Validity{}}
	fleets := describe("pennant_fleets", "Fleets by their stored Ready condition, on the leader.", "kind", "ready")
	r.onScrape(func(set setGauge) {
		if !leading() {
			return
		}
		counts := f.count()
		for _, kind := range kinds {
			for _, ready := range []metav1.ConditionStatus{metav1.ConditionTrue, metav1.ConditionFalse, metav1.ConditionUnknown} {
				set(fleets, counts[readiness{kind, ready}], kind, strings.ToLower(string(ready)))
			}
		}
	}, fleets)
	return f
}

// SetConditions takes the stored conditions of a fleet's owner.
func (f *Fleets) SetConditions(id fleet.ID, conditions []metav1.Condition, exists bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch ready := meta.FindStatusCondition(conditions, pennantv1.ConditionReady); {
	case !exists:
		delete(f.ready, id)
	case ready == nil:
		f.ready[id] = metav1.ConditionUnknown
	default:
		f.ready[id] = ready.Status
	}
}

// SetCredentials takes a Secret of credentials, or nil for one that has gone.
func (f *Fleets) SetCredentials(name types.NamespacedName, secret *corev1.Secret) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.credentials, name)
	if secret == nil {
		return
	}
	if validity, ok := pki.ValidityIn(secret); ok {
		f.credentials[name] = validity
	}
}

type readiness struct {
	kind  string
	ready metav1.ConditionStatus
}

func (f *Fleets) count() map[readiness]float64 {
	f.mu.Lock()
	defer f.mu.Unlock()
	counts := map[readiness]float64{}
	for id, ready := range f.ready {
		counts[readiness{id.Kind, ready}]++
	}
	return counts
}

func (f *Fleets) credentialsInUse() []pki.Validity {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Collect(maps.Values(f.credentials))
}
