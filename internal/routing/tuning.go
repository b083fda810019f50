package routing

import (
	"slices"
	"strings"
	"unique"

	"github.com/pennant/pennant/internal/envoy"
	"github.com/pennant/pennant/internal/model"
)

// Tuning is the settings of a cluster that a route brings. Routes that bring the same share a cluster.
type Tuning struct {
	// Speaks, if set, overrides what the Service says.
	Speaks     Speaks
	Verify     Verification
	ServerName string
	Balancing  model.Balancing
	HealthPort uint16 // another port of the Service
	Idle       model.Timeout
	// Address, if set, stands in for a Service.
	Address model.DNSName
}

// Speaks is a backend's protocol.
type Speaks struct{ Set, HTTP2, TLS bool }

// Verification says which backends' certificates are accepted, unless it is zero.
type Verification struct {
	Trust Trust
	Names [8]string // any of which will do
}

// tuned is interned, so that it adds only a word to each key.
type tuned struct {
	Tuning
	digest string
}

// With returns the upstream with other settings.
func (u Upstream) With(t Tuning) Upstream {
	if u.tuned = (unique.Handle[tuned]{}); t != (Tuning{}) {
		u.tuned = unique.Make(tuned{t, envoy.Digest(t)})
	}
	return u
}

func (u Upstream) isTuned() bool { return u.tuned != unique.Handle[tuned]{} }

func (u Upstream) tuning() (t tuned) {
	if u.isTuned() {
		t = u.tuned.Value()
	}
	return t
}

// Check returns nil only if Envoy will accept a cluster with these settings.
func (t Tuning) Check() error {
	cluster := model.HTTPCluster{Cluster: model.Cluster{Name: "any"}}
	t.apply(&cluster)
	_, err := envoy.HTTPCluster(cluster)
	return err
}

func (t Tuning) apply(cluster *model.HTTPCluster) {
	if t.Speaks.Set {
		cluster.HTTP2, cluster.TLS = t.Speaks.HTTP2, t.Speaks.TLS
	}
	if t.Address.Host != "" {
		cluster.DNS = t.Address
	}
	cluster.ServerName, cluster.Balancing, cluster.Idle, cluster.DNS.HealthPort = t.ServerName, t.Balancing, t.Idle, t.HealthPort
	if t.Verify == (Verification{}) {
		return
	}
	cluster.Verify = &model.BackendTLS{ServerName: t.ServerName, Authority: t.Verify.Trust.Secret()}
	for _, name := range slices.DeleteFunc(t.Verify.Names[:], func(name string) bool { return name == "" }) {
		if strings.Contains(name, "://") {
			cluster.Verify.URIs = append(cluster.Verify.URIs, name)
		} else {
			cluster.Verify.DNSNames = append(cluster.Verify.DNSNames, name)
		}
	}
}
