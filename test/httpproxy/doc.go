// Package httpproxy tests HTTPProxies, what they refer to, and a Contour's settings with real
// requests, through pennant serve, an API server and Envoy, in a network namespace of their own.
package httpproxy
