package service

import (
	"queenside/judge/internal/contest/db"
	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

// ForgetICPC leaves the API only what a restart would.
func (c *Contest) ForgetICPC() {
	c.icpc.jurys.drop()
	c.icpc.others.drop()
}

// HoldJurysICPC stands for a long reading by the jury.
func (c *Contest) HoldJurysICPC() (release func()) { return c.icpc.jurys.lock() }

// FinishCases is Finish for a problem whose sample is passed, and whose hidden case gets a verdict.
func (c *Contest) FinishCases(j db.Judging, verdict result.Verdict) error {
	p, _ := c.State().problem(j.Problem)
	report := &result.Report{Verdict: verdict, ProblemDigest: p.Digest.String(), Build: result.Build{OK: true}}
	report.Cases = []result.Case{{Sample: true, Verdict: result.AC, CPU: 7}, {Verdict: verdict, CPU: 4321}}
	outcome := rules.Outcome{Verdict: verdict}
	if p.Problem != nil {
		outcome = rules.OutcomeOf(p.Problem, report)
	}
	stored := (*result.Stored)(report)
	return c.storeResult(queue.Result{Worker: "test", Judging: j.ID, Report: stored, Outcome: outcome})
}
