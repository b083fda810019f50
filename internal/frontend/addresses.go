package frontend

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/pennant/pennant/internal/ipam"
	"github.com/pennant/pennant/internal/provision"
	"github.com/pennant/pennant/internal/source"
)

// Addresses returns the registry of public addresses. Call it once.
func (b *Builder) Addresses() *ipam.Registry {
	namespace := b.options.AuthoritySecret.Namespace
	claims := source.Objects(b.pipeline.Sources, &corev1.ConfigMap{}, source.Filter{HasLabel: ipam.ClaimLabel, Namespace: namespace})
	registry := ipam.NewRegistry(namespace, claims)
	registry.InUse = provision.AddressInUse
	b.pipeline.Writers = append(b.pipeline.Writers, registry.Allocate, registry.Free)
	return registry
}
