package service_test

import (
	"fmt"
	"testing"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

// courtOfOutputs has a submission for each of the cases a, b and c, into which the earlier ones have carried over.
func courtOfOutputs(t *testing.T) court {
	c := newCourt(t)
	p := contesttest.Sum()
	p.OutputOnly = true
	p.Cases = nil
	for _, name := range []string{"a", "b", "c"} {
		p.Cases = append(p.Cases, problem.Case{Name: name, Input: blob.Of(nil), Answer: blob.Of(nil)})
	}
	c.SetProblems([]*problem.Problem{p}, nil)
	ann := c.Add("ann", record.Contestant).Account
	for _, name := range p.Cases {
		time.Sleep(time.Millisecond) // Each gets a time of its own.
		_, err := c.As(ann).Submit(service.Draft{Problem: "A", File: name.Name + ".out", Source: []byte(name.Name)})
		testkit.Must(t, err)
	}
	c.finishAll(result.AC)
	return c
}

func TestASubmissionThatTheClockLeavesOutKeepsWhatElseItCarries(t *testing.T) {
	c := courtOfOutputs(t)
	last, err := c.jury().Submission(3)
	testkit.Must(t, err)
	moveClock(t, c.jury(), service.ClockChange{Kind: rules.SettingEnd, End: last.At.Format(time.RFC3339Nano)})
	testkit.Must(t, c.jury().Void(1, ""))
	moveClock(t, c.jury(), service.ClockChange{Kind: rules.Undoing})

	outputs, err := c.DB().Outputs(last.ID)
	testkit.Must(t, err)
	var names []string
	for _, output := range outputs {
		names = append(names, output.Name)
	}
	if got := fmt.Sprint(names); got != "[b.out c.out]" {
		t.Errorf("it counts again with the outputs %s", got)
	}
}

func TestAnUndoLeavesWhatHasSinceBeenJudgedOnOtherOutputs(t *testing.T) {
	c := courtOfOutputs(t)
	seen := c.rejudge(record.Filter{}, result.WA)
	testkit.Must(t, c.jury().ApplyRejudge(seen.ID, seen.Basis))
	beforeVoid := c.preview(seen.ID)
	testkit.Must(t, c.jury().Void(2, ""))
	c.finishAll(result.RE)

	wantRefusal(t, c.jury().UndoRejudge(seen.ID, beforeVoid.Basis), service.Conflict)
	seen = c.preview(seen.ID)
	if undoable := seen.Undoable(); len(undoable) != 2 {
		t.Errorf("an undo is said to change %+v", undoable)
	}
	testkit.Must(t, c.jury().UndoRejudge(seen.ID, seen.Basis))
	if log := c.Entries(); log[0].Verdict != result.AC || log[1].Verdict != result.RE {
		t.Errorf("the log is %+v", log)
	}
}

// What it has carried into later submissions would stay in them, and count once the problem is back.
func TestOutputsCannotBeVoidedWhileTheirProblemIsOutOfTheContest(t *testing.T) {
	c := courtOfOutputs(t)
	c.SetProblems(nil, nil)
	wantRefusal(t, c.jury().Void(1, ""), service.Conflict)
}

func TestARestoreCannotMakeALaterSubmissionTooLargeToJudge(t *testing.T) {
	for limit, large := range map[string]record.Output{
		"unpacked": {Size: record.MaxOutputs, Deflated: []byte{0}},
		"zipped":   {DeflatedSize: record.MaxUpload/2 + 1, Deflated: make([]byte, record.MaxUpload/2+1)},
	} {
		t.Run(limit, func(t *testing.T) {
			if len(large.Deflated) > 1 {
				testkit.Slow(t)
			}
			c := courtOfOutputs(t)
			submitLarge := func(name string) int64 {
				s := record.Submission{Entry: rules.Entry{Account: c.head.ID, Problem: "sum", At: time.Now()}}
				large.Name, large.Digest = name, name
				testkit.Must(t, c.DB().Submit(&s, record.Receipt{}, nil, large))
				testkit.Must(t, c.RereadLog())
				return s.ID
			}
			first := submitLarge("a.out")
			testkit.Must(t, c.jury().Void(first, ""))
			submitLarge("b.out")
			wantRefusal(t, c.jury().Restore(first, ""), service.Conflict)
		})
	}
}
