package problem

import "queenside/judge/internal/base/blob"

// ValidatorTest is a case that tests the jury's own programs. No submission runs on it.
type ValidatorTest struct {
	Kind ValidatorTestKind
	Case Case
	// Output is nil for an InvalidInput.
	Output *blob.Blob
}

// ValidatorTestKind says what must become of a ValidatorTest.
type ValidatorTestKind int

// The kinds. The last two have a valid input.
const (
	InvalidInput  ValidatorTestKind = iota // some input validator refuses it
	InvalidOutput                          // the checker rejects it
	ValidOutput                            // the checker accepts it
)
