package service

import (
	"cmp"
	"strconv"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// resume takes up the jury's changes under a contest file's times, and logs that the file has been read.
func (c *Contest) resume(file rules.Contest, read record.Action) (rules.Clock, rules.Changes, error) {
	stored, clockErr := c.db.Clock()
	changes, err := c.db.Changes()
	if err := cmp.Or(clockErr, err); err != nil {
		return stored, changes, err
	}
	now := time.Now()
	var clock rules.Clock
	clock, file.Changes = file.Resume(stored, changes, now)
	notice := &record.Notice{} // The end of another contest is no news.
	if end, isSame := file.EndIn(rules.Run{Times: stored.Times, Changes: changes}, now); isSame {
		notice = noticeOfEnd(end, file.End())
	}

	actions := append([]record.Action{read}, changesOfTimes(file, stored, clock)...)
	// With a full disk the contest can still be shown, and the next start or change stores the clock.
	if err := c.db.SetClock(clock, file.Changes, notice, actions...); err != nil {
		c.logger.Error("cannot log that the contest file has been read", "cause", err)
	}
	return clock, file.Changes, nil
}

func changesOfTimes(file rules.Contest, before, after rules.Clock) (actions []record.Action) {
	if before.Version == after.Version {
		return nil
	}
	if before.Version > 0 {
		values := record.Values{}
		addTimes(values, file, "old_", before.Times)
		addTimes(values, file, "", after.Times)
		actions = append(actions, record.Server.Did(record.TimesChanged, values))
	}
	carried := after.Carried
	if carried == nil {
		return actions
	}
	kind := record.ChangesKept
	if carried.Fate == rules.SetAside {
		kind = record.ChangesSetAside
	}
	values := record.Values{"minutes": wholeMinutes(carried.From.Changes.Extension)}
	if carried.DropsThaw {
		values["thaw_dropped"] = "yes"
	}
	return append(actions, record.Server.Did(kind, values))
}

// addTimes adds none for practice.
func addTimes(values record.Values, file rules.Contest, prefix string, times rules.Times) {
	if times.Duration == 0 {
		return
	}
	values[prefix+"start"] = file.Wall(times.Start)
	values[prefix+"minutes"] = wholeMinutes(times.Duration)
	values[prefix+"freeze"] = wholeMinutes(times.Freeze)
}

func wholeMinutes(span time.Duration) string {
	return strconv.FormatInt(int64(span.Round(time.Minute)/time.Minute), 10)
}
