package service

import (
	"strconv"
	"time"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
)

// resume takes up the jury's changes under the contest file's present times, and logs the start of the server.
func (c *Contest) resume(file string) error {
	stored, err := c.db.Clock()
	if err != nil {
		return err
	}
	changes, err := c.db.Changes()
	if err != nil {
		return err
	}
	now := time.Now()
	c.clock, c.rules.Changes = c.rules.Resume(stored, changes, now)
	notice := &record.Notice{} // The end of another contest is no news.
	if end, isSame := c.rules.EndIn(rules.Run{Times: stored.Times, Changes: changes}, now); isSame {
		notice = noticeOfEnd(end, c.rules.End())
	}

	started := record.Server.Did(record.ServerStarted, record.Values{"file": file, "rules": string(c.rules.Rules)})
	actions := append([]record.Action{started}, c.changesOfTimes(stored)...)
	// With a full disk the contest can still be shown, and the next start or change stores the clock.
	if err := c.db.SetClock(c.clock, c.rules.Changes, notice, actions...); err != nil {
		c.logger.Error("cannot log the start", "cause", err)
	}
	return nil
}

func (c *Contest) changesOfTimes(before rules.Clock) (actions []record.Action) {
	if before.Version == c.clock.Version {
		return nil
	}
	if before.Version > 0 {
		values := record.Values{}
		c.addTimes(values, "old_", before.Times)
		c.addTimes(values, "", c.clock.Times)
		actions = append(actions, record.Server.Did(record.TimesChanged, values))
	}
	carried := c.clock.Carried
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
func (c *Contest) addTimes(values record.Values, prefix string, times rules.Times) {
	if times.Duration == 0 {
		return
	}
	values[prefix+"start"] = c.rules.Wall(times.Start)
	values[prefix+"minutes"] = wholeMinutes(times.Duration)
	values[prefix+"freeze"] = wholeMinutes(times.Freeze)
}

func wholeMinutes(span time.Duration) string {
	return strconv.FormatInt(int64(span.Round(time.Minute)/time.Minute), 10)
}
