// Package ingress tests Ingresses with real requests, through pennant serve, an
// API server and Envoy, in a network namespace of their own.
package ingress
