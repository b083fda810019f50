package marin3r

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"google.golang.org/protobuf/proto"

	marin3rv1alpha1 "github.com/pennant/pennant/apis/marin3r/v1alpha1"
	pennantv1 "github.com/pennant/pennant/apis/pennant/v1"
	"github.com/pennant/pennant/internal/endpoints"
	"github.com/pennant/pennant/internal/envoy/bootstrap"
	"github.com/pennant/pennant/internal/fleet"
	"github.com/pennant/pennant/internal/frontend"
	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/origin"
	"github.com/pennant/pennant/internal/rawconfig"
	"github.com/pennant/pennant/internal/revision"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/snapshot"
)

// A condition has room for about this many errors.
const maxErrors = 10

// content is a revision as Envoy resources, or only the fault that it has instead.
type content struct {
	fault status.Fault

	origins origin.Set
	written *snapshot.Snapshot
	secrets []rawconfig.SecretSource
	// deadEnd is a reference to a cluster that is not given. Envoy fails only the requests that lead there.
	deadEnd     status.Fault
	unsupported []pennantv1.UnsupportedField
}

// hash is what a taint is keyed by.
func (c *content) hash() string { return c.written.ConfigHash().String() }

// lane gives each revision its turn, and each namespace a bounded share of the process.
type lane = graph.Lane[string, string]

// decodeOptions decodes each revision that some fleet may serve, once for its namespace.
func decodeOptions(configs *graph.Collection[fleet.ID, config], policy endpoints.Policy) *graph.Collection[frontend.Name, *content] {
	uses := graph.FlatMap(configs, graph.Same, func(_ *graph.Reader, id fleet.ID, c config) map[revision.Use]string {
		texts := map[revision.Use]string{}
		for _, option := range c.options {
			texts[revision.Use{Fleet: id, Revision: option.Name}] = option.Content
		}
		return texts
	})
	texts := revision.Contents(uses, revision.Use.Name, func(text string) string { return text })
	return graph.Background(texts, graph.Never,
		func(name frontend.Name, _ string) lane { return lane{Pool: name.Namespace, Name: name.Name} },
		func(_ context.Context, name frontend.Name, text string) *content {
			return decode(name.Namespace, text, policy)
		})
}

func secretSources(name frontend.Name, c *content) (string, []rawconfig.SecretSource) {
	return name.Namespace, c.secrets
}

// decode reads a revision's text as it stands: it is no template.
func decode(namespace, text string, policy endpoints.Policy) *content {
	if len(text) > revision.MaxSize {
		return refused("spec: has %d KiB, and a revision holds at most %d KiB", (len(text)+1023)>>10, revision.MaxSize>>10)
	}
	var spec marin3rv1alpha1.EnvoyConfigSpec
	if err := json.Unmarshal([]byte(text), &spec); err != nil {
		return refused("spec: %v", err)
	}
	raw, errs := rawconfig.ReadAll(&spec, namespace)
	c := &content{origins: origin.NewSet(raw.Secrets, raw.Slices), secrets: raw.Secrets}
	var budget rawconfig.Budget
	for _, entry := range raw.Entries {
		if len(errs) > maxErrors {
			break
		}
		if err := c.add(entry, policy, &budget); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", entry.Field, err))
		}
	}
	if len(errs) == 0 { // or a reference may be to an entry that failed
		errs = c.link()
	}
	if len(errs) > 0 {
		return refused("%s", together(errs))
	}
	c.written = c.origins.Written()
	if err := c.written.Validate(snapshot.Types()...); err != nil {
		return refused("spec: %v", err)
	}
	return c
}

func refused(format string, args ...any) *content {
	return &content{fault: status.Faultf(status.ReasonInvalidSpec, format, args...)}
}

// together joins errors that begin with a path in the spec.
func together(errs []error) string {
	var messages []string
	for _, err := range errs[:min(len(errs), maxErrors)] {
		messages = append(messages, inSpec+err.Error())
	}
	if len(errs) > maxErrors {
		messages = append(messages, "and more")
	}
	return strings.Join(messages, "; ")
}

func (c *content) add(entry rawconfig.Entry, policy endpoints.Policy, budget *rawconfig.Budget) error {
	document, err := entry.Parse(budget)
	if err != nil {
		return err
	}
	resource, err := document.Resource(entry.Type, func(m proto.Message) error { return origin.Check(m, policy) }, budget)
	if err != nil {
		return err
	}
	if ref := resource.Ref(); ref.Type == snapshot.Runtime && ref.Name != bootstrap.RuntimeLayer && len(c.unsupported) < maxErrors {
		path, _, _ := strings.Cut(entry.Field, " ")
		c.unsupported = append(c.unsupported, pennantv1.UnsupportedField{
			Field:  inSpec + path,
			Reason: fmt.Sprintf("the bootstrap that Pennant writes loads only the runtime named %q, not %.100q", bootstrap.RuntimeLayer, ref.Name),
		})
	}
	return c.origins.Add(entry.Field, resource)
}

// link returns the references for which Envoy would wait in vain.
func (c *content) link() (errs []error) {
	for from, ref := range c.origins.Dangling() {
		err := fmt.Errorf("%s: refers to the %s %.100q, which the spec does not give", from.Field, ref.Type, ref.Name)
		if ref.Type == snapshot.Cluster {
			c.deadEnd = cmp.Or(c.deadEnd, status.Faultf("ClusterNotFound", "%s%v", inSpec, err))
		} else {
			errs = append(errs, err)
		}
	}
	return errs
}
