package template

import "fmt"

// The limits of a Budget, and of nesting.
const (
	maxSteps  = 2_000_000
	maxOutput = 8 << 20
	maxBuilt  = 8 << 20
	maxDepth  = 500
)

// What things cost in steps. One step is about one field lookup.
const (
	callSteps    = 4   // a call through reflection
	jumpSteps    = 16  // break and continue unwind by panicking
	startSteps   = 32  // starting an execution
	floatSteps   = 128 // formatting a float to a given precision
	bytesPerStep = 64  // comparing or hashing text
)

var (
	errSteps  = fmt.Errorf("rendering exceeds the limit of %d steps", maxSteps)
	errOutput = fmt.Errorf("the output exceeds the limit of %d MiB", maxOutput>>20)
	errBuilt  = fmt.Errorf("strings built by functions exceed the limit of %d MiB", maxBuilt>>20)
	errDepth  = fmt.Errorf("blocks and template calls exceed the nesting limit of %d", maxDepth)
)

// Budget counts the work of any number of renderings against one set of
// limits. The zero value is a full budget. It is not safe for concurrent use.
type Budget struct{ steps, output, built int }

func (b *Budget) step(n int) error {
	if b.steps += n; b.steps > maxSteps {
		return errSteps
	}
	return nil
}

func (b *Budget) write(n int) error {
	if b.output += n; b.output > maxOutput {
		return errOutput
	}
	return nil
}

// build calls f only if the most that it can produce fits, and charges what
// it does produce.
func (b *Budget) build(most int, f func() string) (string, error) {
	if b.built+most > maxBuilt {
		return "", errBuilt
	}
	s := f()
	b.built += len(s)
	return s, nil
}
