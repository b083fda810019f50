package envoy

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"net/http"

	corev3 "github.com/envoyproxy/go-control-plane/envoy/config/core/v3"
	routev3 "github.com/envoyproxy/go-control-plane/envoy/config/route/v3"

	"github.com/pennant/pennant/internal/model"
	"github.com/pennant/pennant/snapshot"
)

// TLSTablePrefix starts the name of every [TLSRouteTable].
const TLSTablePrefix = "tls/"

var requestStart = []*corev3.HeaderValueOption{{Header: &corev3.HeaderValue{Key: "x-request-start", Value: "t=%START_TIME(%s.%3f)%"}}}

var misdirectedHost = &routev3.VirtualHost{Name: "misdirected", Domains: []string{model.AnyHost}, Routes: []*routev3.Route{{
	Match:  &routev3.RouteMatch{PathSpecifier: &routev3.RouteMatch_Prefix{}},
	Action: respond(model.Respond{Status: http.StatusMisdirectedRequest}),
}}}

// RouteTable returns the table that holds each [VirtualHost] of a plain listener, or of a site.
func RouteTable(name string, hosts *snapshot.Parts) (*snapshot.Resource, error) {
	return snapshot.Compose(emptyTable(name), hosts)
}

// VirtualHost returns the part of a [RouteTable] that serves one host.
func VirtualHost(h model.VirtualHost) (*snapshot.Part, error) {
	host, err := virtualHost(h)
	if err != nil {
		return nil, err
	}
	return snapshot.NewPart(host)
}

// TLSRouteTable returns the table that a host's [TLSChain] reads. It answers
// 421 for any other host.
func TLSRouteTable(listener string, h model.VirtualHost, gate *model.Gate) (*snapshot.Resource, error) {
	host, err := virtualHost(h)
	if err != nil {
		return nil, err
	}
	table := emptyTable(GatedTableName(listener, h.Host, gate))
	table.VirtualHosts = []*routev3.VirtualHost{host}
	if h.Host != model.AnyHost {
		table.VirtualHosts = append(table.VirtualHosts, misdirectedHost)
	}
	return snapshot.NewResource(table)
}

// GatedTableName returns the name of a [TLSRouteTable]. Another gate has another table, so that
// routes and their gate change as one: a connection that is draining never gets routes that count on the new gate.
func GatedTableName(listener, host string, gate *model.Gate) string {
	if gate == nil {
		return TLSTableName(listener, host)
	}
	return TLSTableName(listener, host) + "/" + Digest(gate)
}

// Digest returns a short name for plain data.
func Digest[T any](data T) string {
	text, _ := json.Marshal(data) // plain data has no value that fails
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:12])
}

// TLSTableName returns the name of the table of a site, or of a TLS host that has no gate.
func TLSTableName(listener, host string) string { return TLSTablePrefix + listener + "/" + host }

func emptyTable(name string) *routev3.RouteConfiguration {
	return &routev3.RouteConfiguration{
		Name:                            name,
		IgnorePortInHostMatching:        true,
		RequestHeadersToAdd:             requestStart,
		MostSpecificHeaderMutationsWins: true,
	}
}

func virtualHost(h model.VirtualHost) (*routev3.VirtualHost, error) {
	var p packer
	host := &routev3.VirtualHost{Name: h.Host, Domains: []string{h.Host}, Routes: make([]*routev3.Route, 0, len(h.Routes)), TypedPerFilterConfig: p.policies(h.Policies)}
	for _, r := range h.Routes {
		if err := checkRoute(r); err != nil {
			return nil, fmt.Errorf("a route of %s for host %s: %w", r.Source, h.Host, err)
		}
		host.Routes = p.appendRoute(host.Routes, h.Host, r)
	}
	return host, p.err
}
