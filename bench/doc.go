// Package bench holds Pennant's benchmarks, each beside its baselines in the
// same run:
//
//	go test -bench . ./bench
//
// A metric whose unit starts with "x-" is a ratio to the figure that it names.
// With -short, the fan-out benchmark is a tenth of the size each way.
package bench
