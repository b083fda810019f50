// Package gateway tests what Gateway API's conformance suite leaves out, through
// pennant serve, an API server and Envoy, in a network namespace of their own.
package gateway
