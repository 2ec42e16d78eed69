package service_test

import (
	"errors"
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

func TestOnlyAChangedProblemNotifies(t *testing.T) {
	c := contesttest.Start(t, rules.ICPC, -time.Hour)
	changes, stop, err := c.As(c.Add("ann", record.Contestant).Account).Subscribe(time.Now())
	testkit.Must(t, err)
	defer stop()
	notifies := func(p problem.Problem, loadError error) bool {
		c.SetProblems([]*problem.Problem{&p}, loadError)
		select {
		case <-changes:
			return true
		default:
			return false
		}
	}
	p := *contesttest.Sum()
	var loadError error
	for what, change := range map[string]func(){
		"title":      func() { p.Title = "Other sums" },
		"limit":      func() { p.Limits.Memory *= 2 },
		"attachment": func() { p.Attachments = []source.File{{Path: "a.txt", Content: blob.Of([]byte("a"))}} },
		"error":      func() { loadError = errors.New("it is broken") },
		"statement": func() {
			p.Statements = map[string]*problem.Statement{"": {Path: "sum.md", Text: blob.Of([]byte("Add them."))}}
		},
	} {
		if notifies(p, loadError) {
			t.Errorf("the same problem notifies, before a new %s", what)
		}
		change()
		if !notifies(p, loadError) {
			t.Errorf("a new %s notifies nobody", what)
		}
	}
}
