package service

import (
	"slices"
	"time"

	"queenside/judge/internal/contest/queue"
	"queenside/judge/internal/model/result"
)

// trialSource is the site as the queue sees it.
type trialSource struct{ site *Site }

// Lease prefers the contests whose clocks are running.
func (t trialSource) Lease(signatures []string) *queue.Trial {
	now := time.Now()
	var timed, others []*Contest
	for _, c := range t.site.Contests() {
		if reserves(c.setup.Load().rules, now) {
			timed = append(timed, c)
		} else {
			others = append(others, c)
		}
	}
	for _, c := range slices.Concat(timed, others) {
		if trial := c.leaseTrial(signatures); trial != nil {
			return trial
		}
	}
	return nil
}

func (t trialSource) Renew(lease string) bool {
	return slices.ContainsFunc(t.site.startedContests(), func(c *Contest) bool { return c.renewTrial(lease) })
}

func (t trialSource) Finish(lease string, tried *result.Trial) {
	for _, c := range t.site.startedContests() {
		c.finishTrial(lease, tried)
	}
}
