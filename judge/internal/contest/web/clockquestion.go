package web

// This file says what a change of the clock will do. It goes by the effect, whichever action has it.

import (
	"time"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/contest/service"
)

func (r *request) clockQuestion(change service.ClockChange, plan service.ClockPlan) question {
	q := question{Back: "/jury", Basis: plan.Basis}
	q.Heading, q.Button = r.clockHeading(change, plan)
	r.tellOfEnd(&q, plan.Effect)
	r.tellOfSubmissions(&q, plan.Effect)
	r.tellOfFreeze(&q, plan.Effect)
	if last := plan.Last; last != nil {
		q.tell(r.stepSentence(*last, plan.Before))
	}
	if change.Kind != rules.Undoing {
		q.tell(r.t("You can undo this on the jury's page."))
	}
	return q
}

func (r *request) clockHeading(change service.ClockChange, plan service.ClockPlan) (heading, button string) {
	switch {
	case change.Kind == rules.Undoing:
		return r.t("Undo the last change of the clock?"), r.t("Undo")
	case plan.Reopens():
		return r.t("Reopen the contest?"), r.t("Reopen")
	case change.Kind == rules.Thawing:
		return r.t("Thaw the standings?"), r.t("Thaw")
	case change.Kind == rules.Choosing:
		return r.t("Take the other choice?"), r.t("Change the clock")
	case change.Kind == rules.Extending:
		return r.tn(change.Minutes, "Extend the contest by %d minute?", "Extend the contest by %d minutes?"),
			r.t("Extend")
	case plan.Closes():
		return r.t("End the contest?"), r.t("End the contest")
	}
	return r.t("Move the end of the contest?"), r.t("Set the end")
}

func (r *request) tellOfEnd(q *question, e rules.Effect) {
	from, to := e.Before.End(), e.After.End()
	if to.Equal(from) {
		return
	}
	q.Moments = []namedMoment{
		{Name: r.t("The end so far"), At: from, Wall: e.Before.Wall(from)},
		{Name: r.t("The new end"), At: to, Wall: e.After.Wall(to)},
	}
	minutesLeft := int((to.Sub(e.Now) + time.Minute - 1) / time.Minute)
	switch {
	case e.Reopens():
		q.warn(r.t("The contest is over. This reopens it, and contestants can submit again."))
	case e.Closes():
		q.warn(r.t("The new end has passed, so the contest is over at once."))
	case e.IsOver():
		q.warn(r.t("The new end has passed too, so the contest stays over."))
	}
	if !e.IsOver() {
		q.tell(r.t("The contest ends %d h %d min from now.", minutesLeft/60, minutesLeft%60))
	}
	if e.After.Window > 0 {
		q.tell(r.t("No window gets longer than its %s. To give somebody more, set their extra time.",
			lengthOf(e.After.Window)))
	}
	if e.Reopens() && e.After.Window > 0 {
		q.warn(r.t("Whoever has not started can then do so, and may have read the problems and the results."))
	}
	switch wasSecret, isSecret := e.Before.HidesVerdicts(e.Now), e.After.HidesVerdicts(e.Now); {
	case wasSecret && !isSecret:
		q.warn(r.t("Contestants see their verdicts at once."))
	case isSecret && !wasSecret:
		q.warn(r.t("Verdicts are hidden again, but contestants may have seen theirs."))
	}
}

func (r *request) tellOfSubmissions(q *question, e rules.Effect) {
	switch {
	case e.LeftOut > 0:
		q.warn(r.tn(e.LeftOut, "%d submission was made after the new end, and is left out of the standings.",
			"%d submissions were made after the new end, and are left out of the standings."))
	case e.After.End().Before(e.Before.End()):
		q.tell(r.t("No submission so far is left out."))
	}
	if e.TakenIn > 0 {
		q.warn(r.tn(e.TakenIn, "%d submission that was left out counts again.",
			"%d submissions that were left out count again."))
	}
	if e.Shown > 0 {
		q.warn(r.tn(e.Shown, "The result of %d more submission becomes public. No undo makes people forget it.",
			"The results of %d more submissions become public. No undo makes people forget them."))
	}
	if e.Hidden > 0 {
		q.warn(r.tn(e.Hidden, "The result of %d submission is hidden again, but people may have seen it.",
			"The results of %d submissions are hidden again, but people may have seen them."))
	}
}

func (r *request) tellOfFreeze(q *question, e rules.Effect) {
	start := e.After.Wall(e.After.FreezeStart())
	switch {
	case e.After.Freeze == 0:
	case e.After.Thawed:
		q.tell(r.t("Everybody sees the final standings."))
	case e.After.Window > 0:
		q.tell(r.t("The last %s of each window stay frozen until you thaw the standings.", lengthOf(e.After.Freeze)))
	case e.Before.Thawed:
		q.warn(r.t("The standings have been thawed. They are frozen again from %s, until you thaw them.", start))
	case e.After.IsFrozen(e.Now) && !e.After.FreezeStart().Before(e.After.End()):
		q.tell(r.t("The freeze hides no result, but lasts until you thaw the standings."))
	case e.After.IsFrozen(e.Now):
		q.tell(r.t("The standings are frozen from %s, until you thaw them.", start))
	default:
		q.tell(r.t("The freeze begins at %s.", start))
	}
	switch wasOpen, isOpen := e.Before.TakesPractice(e.Now), e.After.TakesPractice(e.Now); {
	case isOpen && !wasOpen:
		q.tell(r.t("Practice opens."))
	case wasOpen && !isOpen:
		q.tell(r.t("Practice closes until the results are out again. What was sent as practice stays unranked."))
	}
}

func (r *request) stepSentence(step rules.ClockStep, c rules.Contest) string {
	at := c.Wall(step.At.Truncate(time.Minute))
	switch step.Kind {
	case rules.Extending:
		return r.t("The last change was an extension, by %s at %s.", step.By, at)
	case rules.Thawing:
		return r.t("The last change was the thaw, by %s at %s.", step.By, at)
	}
	return r.t("The last change was a new end, by %s at %s.", step.By, at)
}
