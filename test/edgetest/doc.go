// Package edgetest gives each case of a test a namespace, backends, and the Envoy of a
// Contour, on one API server and one pennant. It needs testenv.MainSealed.
package edgetest
