package revision

import (
	"iter"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/status"
)

// Kept is how many revisions a fleet remembers, and how many taints.
const Kept = 10

// Past is what a fleet's stored status says of its revisions. What the fleet
// serves follows from that and its spec alone, so replicas and restarts agree.
type Past struct {
	pennantv1.History
	// LastGood is the latest revision that every proxy accepted, or that was
	// valid while there was none to ask. Only in that case is it not AcceptedRevision.
	LastGood string

	namespace, retry string
}

// PastOf reads the status of a fleet's owner.
func PastOf(owner metav1.Object, history pennantv1.History, lastGood string) Past {
	p := Past{History: history, LastGood: lastGood, namespace: owner.GetNamespace()}
	if retry := owner.GetAnnotations()[pennantv1.RetryAnnotation]; retry != "" {
		p.retry = Digest(retry)
	}
	p.Taints = slices.DeleteFunc(slices.Clone(p.Taints), func(t pennantv1.Taint) bool { return t.Retry != p.retry })
	return p
}

// Option is a revision as it renders for a fleet.
type Option struct {
	Revision string
	Wanted   bool // it is what the spec asks for
	Accepted bool // its Config is the latest that proxies accepted, so a rejection now has some other cause
	Renders  bool
	Complete bool   // it lacks no Secret that matters; Envoy would put a listener in service without it
	Omits    int    // how many of its inputs, such as routes, had to be left out
	Config   string // a hash of what it renders, less endpoints and secrets
	// OnlyEndpoints says that nothing but endpoints sets it apart from the last good and the
	// accepted revision. A verdict is on Config, so it may come before Envoy has seen those.
	OnlyEndpoints bool
}

// Choice is the option that a fleet serves. Renders is false if there is none.
type Choice struct {
	Option
	Tainted bool
	// Rejection is Envoy's reason for the taint of the wanted option, if it has one.
	Rejection string
}

// Choose returns the best option that renders, with its value. Untainted comes
// first, or else accepted; then fewer omissions, then complete, then the order
// given. It stops asking for options once none could be better.
func Choose[V any](p Past, options iter.Seq2[Option, V]) (choice Choice, value V) {
	for option, v := range options {
		if !option.Renders {
			continue
		}
		next := Choice{Option: option, Rejection: choice.Rejection}
		if i := slices.IndexFunc(p.Taints, func(t pennantv1.Taint) bool { return t.Config == option.Config }); i >= 0 {
			if next.Tainted = true; option.Wanted {
				next.Rejection = p.Taints[i].Message
			}
		}
		if !choice.Renders || slices.Compare(next.flaws(), choice.flaws()) < 0 {
			choice, value = next, v
		}
		if slices.Max(choice.flaws()) == 0 {
			break
		}
	}
	return choice, value
}

// flaws counts what is wrong with a choice, the worst kind first.
func (c Choice) flaws() []int {
	flaws := []int{0, c.Omits, 0}
	switch {
	case c.Tainted && c.Accepted:
		flaws[0] = 1
	case c.Tainted:
		flaws[0] = 2
	}
	if !c.Complete {
		flaws[2] = 1
	}
	return flaws
}

// Fallback says that the fleet serves something other than its spec.
func (c Choice) Fallback() bool { return c.Renders && !c.Wanted }

// Programmed returns why the proxies do not run the spec, given why they do not run what is served.
func (c Choice) Programmed(served status.Fault) status.Fault {
	switch {
	// The spec's own rejection stands until the proxies have accepted the fallback.
	case c.Fallback() && served.Reason == status.ReasonRejected && !strings.Contains(served.Message, c.Rejection):
		return status.Faultf(status.ReasonRejected, "%s; the last good configuration is served, since every proxy rejected the spec: %s", served.Message, c.Rejection)
	case c.Fallback() && c.Rejection != "":
		return status.Faultf(status.ReasonRolledBack, "every proxy rejected the configuration, so the last good one is served: %s", c.Rejection)
	case served.Reason == status.ReasonRejected:
		return served
	case c.Fallback():
		return status.Faultf(status.ReasonServingLastGood, "the spec is not accepted, so the last good configuration is served")
	default:
		return served
	}
}

// WithFallback adds to the spec's fault that of the resources that are served in its place.
func (c Choice) WithFallback(spec, served status.Fault) status.Fault {
	if !c.Fallback() || strings.Contains(spec.Message, served.Message) {
		return spec
	}
	if served = served.At("in the last good configuration, which is served"); !spec.Exists() {
		return served
	}
	return status.Faultf(spec.Reason, "%s; %s", spec.Message, served.Message)
}

// Verdict is what a fleet's proxies make of the configuration that it serves.
type Verdict struct {
	// Proven says that it is fit to fall back on: every proxy has accepted it, or there is none to ask.
	Proven bool
	// Accepted says that there are proxies, and that each has accepted it.
	Accepted bool
	// Refusal is Envoy's reason, if there are proxies and each has rejected it.
	// A rejection of endpoints or of a secret is none.
	Refusal string
}

// Record returns the history that follows a verdict on a choice, and whether
// that choice is now the last good one. wanted is empty if the spec names no revision.
func (s *Store) Record(r *graph.Reader, p Past, wanted string, c Choice, v Verdict) (_ pennantv1.History, good bool) {
	// Status names a revision only once a restart could find it.
	stored := func(name string) bool {
		_, found := s.Find(r, types.NamespacedName{Namespace: p.namespace, Name: name})
		return found
	}
	h, config := p.History, c.Config
	switch {
	case !c.Renders:
	case v.Accepted:
		h.Taints = slices.DeleteFunc(slices.Clone(h.Taints), func(t pennantv1.Taint) bool { return t.Config == config })
		switch good = c.Complete && stored(c.Revision); {
		case good && !c.OnlyEndpoints:
			h.AcceptedRevision = c.Revision
		case good && p.LastGood != c.Revision:
			h.AcceptedRevision = p.LastGood // Its endpoints were served until now, and none is rejected.
		}
	case v.Refusal != "" && !c.Tainted && !c.Accepted:
		h.Taints = append(slices.Clip(h.Taints), pennantv1.Taint{Config: config, Revision: c.Revision, Message: v.Refusal, Retry: p.retry})
		h.Taints = h.Taints[max(0, len(h.Taints)-Kept):]
	default:
		good = v.Proven && c.Complete && !c.Tainted && stored(c.Revision)
	}
	if good {
		p.LastGood = c.Revision
	}

	h.Revisions = slices.Clone(h.Revisions)
	if wanted != BuiltIn && stored(wanted) {
		h.Revisions = append(slices.DeleteFunc(h.Revisions, func(name string) bool { return name == wanted }), wanted)
	}
	for len(h.Revisions) > Kept {
		i := slices.IndexFunc(h.Revisions, func(name string) bool { return name != p.LastGood && name != h.AcceptedRevision })
		h.Revisions = slices.Delete(h.Revisions, max(i, 0), max(i, 0)+1)
	}
	return h, good
}

// Uses returns what a fleet needs of the store, for [Store.Keep]. known are the
// revisions whose content is at hand, the wanted one above all.
func (p Past) Uses(id fleet.ID, known ...Revision) map[Use]string {
	uses := map[Use]string{}
	for _, name := range append([]string{p.LastGood, p.AcceptedRevision}, p.Revisions...) {
		uses[Use{id, name}] = ""
	}
	for _, revision := range known {
		if len(revision.Content) <= MaxSize {
			uses[Use{id, revision.Name}] = revision.Content
		}
	}
	delete(uses, Use{id, ""})
	delete(uses, Use{id, BuiltIn})
	return uses
}
