// Package federation runs two clusters, each with an API server and a pennant. Every
// Envoy, and each network's backends, are in a network namespace of their own.
package federation
