package service

import (
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

// DB returns what the contest is stored in.
func (c *Contest) DB() *db.Contest { return c.db }

// Entries returns what the standings are worked out from.
func (c *Contest) Entries() []rules.Entry { return c.log }

// SetSignature does what a restart with another file of languages does.
func (c *Contest) SetSignature(language, signature string) { c.signatures[language] = signature }

// Finish stores a result as if a worker had judged on the problem as it now is.
func (c *Contest) Finish(j db.Judging, verdict result.Verdict) error {
	state := c.State()
	p, _ := state.problem(j.Problem)
	return c.storeResult(queue.Result{
		Worker:   "test",
		Judging:  j.ID,
		FailFast: state.FailsFast(),
		Report:   &result.Stored{Verdict: verdict, ProblemDigest: p.Digest.String(), Build: result.Build{OK: true}},
		Outcome:  rules.Outcome{Verdict: verdict, Solved: verdict == result.AC},
	})
}

// Receive takes a worker's result on some version of a problem.
func (c *Contest) Receive(j db.Judging, judgedOn Problem, verdict result.Verdict) {
	c.site.onResult(queue.Result{
		Judging: j.ID, Problem: j.Problem, Digest: judgedOn.Digest,
		Report: &result.Stored{Verdict: verdict, ProblemDigest: judgedOn.Digest.String()},
	})
}

// RereadLog takes in the submissions that a test has stored itself.
func (c *Contest) RereadLog() error { return c.rereadLog() }
