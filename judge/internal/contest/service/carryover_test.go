package service

import (
	"testing"
	"time"

	"queenside/judge/internal/contest/rules"
)

func TestOutputsCarryOverOnlyWithinOneSitting(t *testing.T) {
	start := time.Date(2027, 1, 10, 9, 0, 0, 0, time.UTC)
	sent := func(id int64, minute time.Duration, virtual int64) rules.Entry {
		at := start.Add(minute * time.Minute)
		return rules.Entry{ID: id, Account: 1, At: at, IsPractice: minute > 300, Virtual: virtual}
	}
	s := State{Contest: rules.Contest{Rules: rules.IOI, Start: start, Duration: 5 * time.Hour, Window: time.Hour}}
	s.OwnClocks = rules.OwnClocks{1: {Sittings: []rules.Sitting{{ID: 2, Start: start.Add(time.Hour)}}}}
	log := []rules.Entry{
		sent(1, 10, 0), // Its start has been taken back.
		sent(2, 70, 0), sent(3, 80, 0), sent(4, 400, 7), sent(5, 410, 7), sent(6, 900, 8), sent(7, 2000, 0),
	}
	for i, want := range []int64{0, 0, 2, 0, 4, 0, 3} {
		got, found := s.carriedInto(log[i], log[:i])
		if found != (want != 0) || found && got != want {
			t.Errorf("submission %d gets the outputs of %d (%t), want %d", log[i].ID, got, found, want)
		}
	}
}
