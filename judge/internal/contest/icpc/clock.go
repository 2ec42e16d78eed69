package icpc

import (
	"time"

	"queenside/judge/internal/contest/rules"
)

// Describe returns the contest's own object.
func (s Setting) Describe() Contest {
	described := Contest{
		ID:             ContestID(s.ID),
		Name:           s.Title,
		FormalName:     s.Title,
		StartTime:      absolute(s.start()),
		Duration:       relative(s.end().Sub(s.start())),
		ScoreboardType: "score",
	}
	if s.Freeze > 0 {
		described.FreezeDuration = relative(s.End().Sub(s.frozenAt()))
	}
	if s.isPassFail() {
		described.ScoreboardType = "pass-fail"
		described.PenaltyTime = new(int(s.Penalty / time.Minute))
	}
	return described
}

// frozenAt lies within the contest, however the jury has moved the end.
func (s Setting) frozenAt() time.Time {
	from := latest(s.FreezeStart(), s.Start)
	if from.After(s.End()) {
		return s.End()
	}
	return from
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func (s Setting) state() (told state) {
	phase := s.PhaseAt(s.Now)
	if phase == rules.Before {
		return told
	}
	told.Started = new(absolute(s.start()))
	if s.Freeze > 0 && !s.Now.Before(s.frozenAt()) {
		told.Frozen = new(absolute(s.frozenAt()))
	}
	if phase != rules.Over {
		return told
	}
	last := s.End()
	told.Ended = new(absolute(last))
	if s.Freeze > 0 && s.Thawed {
		last = latest(last, s.ThawedAt)
		told.Thawed = new(absolute(last))
	}
	if s.FinalizedAt.IsZero() {
		return told
	}
	told.Finalized = new(absolute(s.FinalizedAt))
	if told.Frozen == nil || told.Thawed != nil {
		told.EndOfUpdates = new(absolute(latest(last, s.FinalizedAt).Add(time.Millisecond)))
	}
	return told
}
