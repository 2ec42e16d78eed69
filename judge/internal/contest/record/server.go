package record

import "queenside/judge/internal/contest/rules"

// The kinds of action on the server and the contest file.
const (
	ServerStarted ActionKind = "server.started"
	FileChanged   ActionKind = "server.file-changed"
	// TimesChanged is for the contest file's times, and ChangesKept or ChangesSetAside follows it if the jury had
	// made any. ChoiceKept is the jury's word that this was right.
	TimesChanged    ActionKind = "clock.file-changed"
	ChangesKept     ActionKind = "clock.changes-kept"
	ChangesSetAside ActionKind = "clock.changes-set-aside"
	ChoiceKept      ActionKind = "clock.choice-kept"

	ProblemAdded      ActionKind = "problem.added"
	ProblemRemoved    ActionKind = "problem.removed"
	ProblemChanged    ActionKind = "problem.changed"
	StatementChanged  ActionKind = "problem.statement-changed"
	ProblemUnreadable ActionKind = "problem.unreadable"
)

// KindOfStep returns the kind of action that a change of the clock is.
func KindOfStep(step rules.StepKind) ActionKind { return ActionKind("clock." + step) }

// ProblemVersion has the digests by which a change of a problem is noticed, also across a restart.
type ProblemVersion struct {
	Judging    string `json:"judging"`
	Statements string `json:"statements"`
}
