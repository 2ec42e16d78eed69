package problem

// This file has what some packages need for making their cases, beside generators.

// Listing is a program that prints which cases a problem has. Until it has run, there are none.
type Listing struct {
	Program *JuryProgram
	// Read returns a copy of the problem with the cases that were printed, and without a Listing.
	// If they are at fault, the error is a diagnostic.List.
	Read func(unlisted *Problem, printed string) (*Problem, error)
}

// InputFrame is put around all that a generator prints.
type InputFrame struct{ Header, Footer string }
