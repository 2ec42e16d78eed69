package record

// Finalization is the jury's word that some results are final. It is stored as JSON, and is zero until then.
type Finalization struct {
	Stamp
	// Results is their digest. The word holds only while they stay the same.
	Results string
}

// The kinds of action on the results as a whole.
const (
	Finalized   ActionKind = "clock.finalised"
	Unfinalized ActionKind = "clock.unfinalised"
)
