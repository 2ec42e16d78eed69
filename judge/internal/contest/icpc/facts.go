// Package icpc puts a contest into the terms of the ICPC Contest API, version 2023-06. It is pure, and knows nothing
// of HTTP.
//
// What a reader gets is a View of two layers. One is shared by the whole jury, or by everybody else, and has what the
// standings tell. The other is small, and has what only that reader may know. A Journal numbers the changes of one
// layer, and the event feed is read from two of those.
package icpc

import (
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

// Setting is what needs no submissions to be told.
type Setting struct {
	rules.Contest
	ID  string
	Now time.Time
	// ThawedAt means something only after a thaw. FinalizedAt is zero unless the results are final.
	ThawedAt, FinalizedAt time.Time
}

// Facts are a contest at one moment, with nothing hidden.
type Facts struct {
	Setting
	// Tasks are the problems whose ids are in Problems.
	Tasks        []Task
	Participants []rules.Participant
	// Log is the oldest first, and none is void. Details has one for each of its entries.
	Log            []rules.Entry
	Details        []Detail
	Clarifications []record.Clarification
}

// Task is a problem.
type Task struct {
	ID, Label, Title string
	// TimeLimit is zero where nothing is run.
	TimeLimit      time.Duration
	Cases, Samples int
	MaxScore       result.Points
}

// Language is one that is offered, or that a submission has.
type Language struct {
	ID, Title  string
	Extensions []string
}

// Detail is what the API tells of a submission beyond its entry in the log.
type Detail struct {
	Language string
	Judging  int64
	JudgedAt time.Time
}

func (s Setting) isPassFail() bool { return s.Rules == rules.ICPC }

// JuryRows returns the standings with nothing hidden.
func (f Facts) JuryRows() []rules.Row {
	return f.Standings(f.Participants, f.Log, f.Now, rules.JuryView)
}
