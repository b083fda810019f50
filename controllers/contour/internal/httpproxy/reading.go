package httpproxy

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"k8s.io/apimachinery/pkg/util/validation/field"

	contourv1 "github.com/pennant/pennant/apis/projectcontour/v1"
	"github.com/pennant/pennant/controllers/contour/internal/annotation"
	"github.com/pennant/pennant/controllers/contour/internal/claims"
	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/model"
)

// reading is one object as one fleet sees it, whichever roots include it.
type reading struct {
	fleet    fleet.ID
	name     frontend.Name
	host     *host // of a root
	routes   []route
	includes []include
	tunnel   *tunnel
	found    []finding
}

// include is one whose conditions are sound.
type include struct {
	target frontend.Name
	match  model.Match
	field  *field.Path
}

// lowering is the work on one object for one fleet.
type lowering struct {
	references
	findings
	reader *graph.Reader
	server claims.Server
	name   frontend.Name
}

func (l *lowering) read(object *contourv1.HTTPProxy) *reading {
	spec := &object.Spec
	out := &reading{fleet: l.server.Fleet, name: l.name, includes: l.includes(spec.Includes), routes: make([]route, 0, len(spec.Routes))}
	if spec.VirtualHost != nil {
		out.host = l.host(spec)
		out.host.created = object.CreationTimestamp.Time
	}
	for i := range spec.Routes {
		out.routes = append(out.routes, l.route(i, &spec.Routes[i])...)
	}
	if spec.TCPProxy != nil {
		out.tunnel = l.tunnel(spec.TCPProxy)
	}
	out.found = ordered(l.found)
	return out
}

func (l *lowering) includes(wishes []contourv1.Include) (sound []include) {
	first := map[string]int{}
	for i, wish := range wishes {
		at, before := specPath.Child("includes").Index(i), l.faults
		matches := l.conditions(inInclude, at.Child("conditions"), wish.Conditions)
		match := matches[0]
		if match.Path.Kind != model.StringPrefix {
			l.fail(inInclude, reasonBadPath, at.Child("conditions"), "an include can have a prefix, but no exact or regex")
		}
		if l.contradictions(inInclude, at.Child("conditions"), &match); l.faults > before {
			continue
		}
		key := envoy.Digest(within(everything, match))
		if earlier, repeated := first[key]; !repeated {
			first[key] = i
		} else if claims.CompareMatches(within(everything, match), everything) != 0 {
			l.note(inInclude, "DuplicateMatchConditions", at, fmt.Sprintf("it is skipped, since includes[%d] has the same conditions", earlier))
			continue
		}
		sound = append(sound, include{frontend.Name{Namespace: cmp.Or(wish.Namespace, l.name.Namespace), Name: wish.Name}, match, at})
	}
	return sound
}

func (l *lowering) timeout(part, reason string, at *field.Path, text string) model.Timeout {
	timeout, err := annotation.Timeout(text)
	l.check(part, reason, at, err)
	return timeout
}

// duration reads one that cannot be infinite. Empty is zero.
func (l *lowering) duration(part, reason string, at *field.Path, text string) time.Duration {
	timeout := l.timeout(part, reason, at, text)
	if timeout == model.NoTimeout {
		l.fail(part, reason, at, "it cannot be infinite")
	}
	return time.Duration(timeout)
}

// count bounds a number that another installation's schema may have let through.
func count(n int64) uint32 { return uint32(min(max(n, 0), math.MaxUint32)) }

func howMany(flags ...bool) (set int) {
	for _, flag := range flags {
		if flag {
			set++
		}
	}
	return set
}
