// Package extensions links every type of Envoy's v3 API into the program.
// Import it for that side effect: a typed_config can be decoded only if its
// type is in the protobuf registry.
package extensions

//go:generate go run generate.go
