// Package ingress tests Ingresses with real requests, through pennant serve, an
// API server and Envoy.
//
// The API server admits no loopback address to an EndpointSlice, so the tests
// run in a network namespace of their own, which has other addresses. That
// takes Linux with user namespaces, and the ip command, but not root.
package ingress
