package result

// ProblemList is the problems of a set that can be loaded.
type ProblemList struct {
	Format   int              `json:"format"`
	Problems []ProblemSummary `json:"problems"`
}

// ProblemSummary is what a list says of a problem.
type ProblemSummary struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Digest   string `json:"digest"`
	Cases    int    `json:"cases"`
	MaxScore Points `json:"max_score"`
	Limits   Limits `json:"limits"`
	// TimeInferred says that the time limit is only known once the jury's solutions have run. Limits then has none.
	TimeInferred bool `json:"time_inferred,omitempty"`
	// CasesUnlisted says that the cases are only known once a program has listed them. None are counted then.
	CasesUnlisted bool `json:"cases_unlisted,omitempty"`
}

// ProblemDetail is what a contestant may know of a problem.
type ProblemDetail struct {
	Format int `json:"format"`
	ProblemSummary
	Statement string        `json:"statement"`
	Groups    []GroupDetail `json:"groups"`
	Samples   []SampleText  `json:"samples"`
	// Outputs are the files to hand in, if the problem takes those and no program.
	Outputs []string `json:"outputs,omitempty"`
	// Sections are the statement again, with the samples in their places.
	Sections []StatementSection `json:"-"`
}

// GroupDetail says how a group is scored.
type GroupDetail struct {
	Name    string   `json:"name"`
	Points  Points   `json:"points"`
	Scoring string   `json:"scoring"`
	Needs   []string `json:"needs,omitempty"`
	Cases   int      `json:"cases"`
}

// SampleText is a sample as it is shown.
type SampleText struct {
	Name   string `json:"name"`
	Stdin  string `json:"stdin"`
	Stdout string `json:"stdout"`
	// Interaction is shown in place of both.
	Interaction string     `json:"interaction,omitempty"`
	Args        []string   `json:"args,omitempty"`
	Data        []DataText `json:"data,omitempty"`
	// Match is the checker's mode if Stdout is only something to find in the output.
	Match string `json:"match,omitempty"`
}

// DataText is a file of a sample, or its start.
type DataText struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// StatementSection is a part of a statement, with the samples that follow it.
type StatementSection struct {
	Text    string
	Samples []SampleText
}
