package db

import (
	"testing"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
)

func TestFailuresKeepToTheirAttemptAndTheirRoom(t *testing.T) {
	site, _, err := OpenOrCreate(t.Context(), t.TempDir())
	testkit.Must(t, err)
	defer site.Close()
	d, err := site.Contest("cup", "cup.yaml")
	testkit.Must(t, err)
	testkit.Must(t, d.exec("INSERT INTO accounts (name, full_name, role, password, token, edition) "+
		"VALUES ('ann', '', 'contestant', x'00', x'00', 1)"))
	const room, attempt = 100, 7
	judgeWith := func(sentBy int64, outputSize int) int64 {
		s := record.Submission{}
		s.Account = 1
		testkit.Must(t, d.Submit(&s, record.Receipt{}, []byte("x")))
		_, err := d.SetResult(Result{Judging: s.Judging, Attempt: attempt, Report: &result.Report{Verdict: result.WA}})
		testkit.Must(t, err)
		failure := record.PackedFailure{Case: "a", Summary: make([]byte, 5), Output: make([]byte, outputSize)}
		testkit.Must(t, d.AddFailures(s.Judging, sentBy, []record.PackedFailure{failure}, room))
		return s.Judging
	}
	ofAnother := judgeWith(attempt+1, 10)
	small, large, later := judgeWith(attempt, 20), judgeWith(attempt, 60), judgeWith(attempt, 30)

	for judging, want := range map[int64][2]bool{
		ofAnother: {false, false}, small: {true, true}, large: {true, false}, later: {true, true},
	} {
		kept, err := d.KeptOf(judging, "a")
		testkit.Must(t, err)
		if got := [2]bool{kept.Summary != nil, kept.HasOutput}; got != want || kept.IsOld {
			t.Errorf("judging %d has its summary and its output: %v, want %v", judging, got, want)
		}
	}
	if total, err := one(d, itself[int], "SELECT size FROM failures_total"); total != 65 {
		t.Errorf("the total is %d (%v), want 65", total, err)
	}
}
