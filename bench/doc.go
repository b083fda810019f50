// Package bench holds Pennant's benchmarks, each beside its baselines in the
// same run. "make bench" runs them, and the program in report turns their output
// into ratios. With -short they are small enough to be a smoke test.
package bench
