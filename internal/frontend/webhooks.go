package frontend

import (
	"cmp"

	"github.com/pennant/pennant/internal/graph"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/status"
	"github.com/pennant/pennant/internal/webhook"
)

// Contact is how a Pod that Pennant has not provisioned reaches it, and the images that it is given.
type Contact struct {
	XDSAddress, WebhookAddress string
	EnvoyImage, AgentImage     string
}

// Contact returns what the command line says.
func (b *Builder) Contact() Contact {
	o := b.options
	return Contact{o.Provision.XDSAddress, o.WebhookAddress, cmp.Or(o.Provision.EnvoyImage, provision.DefaultEnvoyImage), o.Provision.AgentImage}
}

// Answer has every replica serve some hooks. Only one front end has any.
func (b *Builder) Answer(hooks webhook.Hooks) { b.pipeline.Hooks = &hooks }

// ReasonNoWebhooks is that of webhooks which are not installed or not served.
const ReasonNoWebhooks = "NoWebhooks"

// Webhooks has the leader keep the chart's webhooks callable, and returns why they are not. Call it once.
func (b *Builder) Webhooks() func(*graph.Reader) status.Fault {
	registration := webhook.Register(b.pipeline.Sources, b.options.AuthoritySecret)
	b.pipeline.Writers = append(b.pipeline.Writers, registration.Writers...)
	name := Name{Name: webhook.ConfigurationName(b.Namespace())}
	return func(r *graph.Reader) status.Fault {
		injection, injects := registration.Injection.Get(r, name)
		membership, guards := registration.Membership.Get(r, name)
		switch {
		case b.options.Client == nil: // files need no admission
			return status.Fault{}
		case !injects || !guards:
			return status.Faultf(ReasonNoWebhooks, "the two webhook configurations named %s are not both installed; `pennant install` prints them", name.Name)
		case b.options.WebhookAddress == "":
			return status.Faultf(ReasonNoWebhooks, "Pennant runs without --webhook-address")
		}
		return cmp.Or(injection, membership)
	}
}
