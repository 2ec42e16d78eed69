package web_test

import (
	"testing"
	"time"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/servetest"
)

func TestContestantsAreToldOfTheNewEndOfTheirOwnContestOnly(t *testing.T) {
	testkit.Slow(t)
	start := time.Now().Add(-time.Hour).Truncate(time.Second)
	lasting := func(length time.Duration) string { return servetest.Timed("icpc", start, length, 0) }
	s := servetest.Serve(t, lasting(5*time.Hour), nil)
	ann := s.Join("ann")
	const heading = "The end of the contest has been moved"
	endAfter := func(length time.Duration) string {
		return `The end is now at <time datetime="` + start.Add(length).UTC().Format("2006-01-02T15:04:05")
	}
	s.RestartWith(servetest.Timed("icpc", start, 5*time.Hour, time.Hour))
	ann.Get("/").Wants(200).Lacks(heading)

	s.RestartWith(lasting(6 * time.Hour))
	ann.Get("/").Wants(200, heading, endAfter(6*time.Hour))
	s.LogIn(s.Ready.Jury).Ask("/jury/extend?minutes=60").Confirm().Wants(303)
	s.RestartWith(lasting(6 * time.Hour))
	ann.Get("/").Wants(200, "<title>(1) ", endAfter(7*time.Hour))
	ann.Get("/language?to=zh-Hans&back=/").Wants(303)
	ann.Get("/").Wants(200, "比赛结束时间已调整", "现在的结束时间是 <time")

	s.RestartWith(servetest.Timed("icpc", start.Add(24*time.Hour), 5*time.Hour, 0))
	ann.Get("/").Wants(200).Lacks(`class="notice"`)
}
