package service_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/contesttest"
)

func TestOnlyRealChangesOfProblemsAreLogged(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	shorter, retitled, other := contesttest.Sum(), contesttest.Sum(), contesttest.Sum()
	shorter.Cases = shorter.Cases[:1]
	retitled.Cases, retitled.Title = shorter.Cases, "Mended"
	other.ID = "other"
	attached := new(*retitled)
	attached.Attachments = []source.File{{Path: "tool.py", Content: blob.Of([]byte("pass"))}}
	for _, p := range []*problem.Problem{contesttest.Sum(), shorter, retitled, attached, other} {
		c.SetProblems([]*problem.Problem{p}, nil)
	}
	for range 2 {
		c.SetProblems([]*problem.Problem{other}, errors.New("it is half written"))
	}

	actions, err := c.As(c.Add("head", record.Jury).Account).Jury().Actions(record.ActionFilter{Topic: "problem"}, 100)
	testkit.Must(t, err)
	var got []string
	for _, action := range slices.Backward(actions) {
		got = append(got, fmt.Sprint(action.Kind, " ", action.Values["problem"]))
	}
	want := []string{
		"problem.changed sum", "problem.statement-changed sum", "problem.statement-changed sum",
		"problem.removed sum", "problem.added other", "problem.unreadable ",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the log has %q, want %q", got, want)
	}
}
