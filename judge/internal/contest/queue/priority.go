package queue

// Priority says how urgent a job is. The lower, the sooner.
type Priority int

// The priorities. A job is further if its account has another of its class in the queue.
const (
	Ranked Priority = iota
	FurtherRanked
	Practice
	FurtherPractice
	Rejudge
	// Priorities is how many there are.
	Priorities
)

// known makes a number that came over the network safe as an index.
func (p Priority) known() Priority { return min(max(p, 0), Priorities-1) }
