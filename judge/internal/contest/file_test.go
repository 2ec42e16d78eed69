package contest_test

import (
	"path/filepath"
	"testing"
	"time"

	"queenside/judge/internal/contest"
	"queenside/judge/internal/testkit"
)

func TestSpellingsOfTheClock(t *testing.T) {
	for _, text := range []string{
		"start: 2027-01-10T09:00:00Z\nduration: 5h\n",
		"\ufeffstart: 2027-01-10 17:00 +08:00\r\nduration: 5:00:00\r\nrules: ICPC\r\n",
		"start: '2027-01-10T04:00:00-0500'\nduration: 300 minutes\n",
	} {
		c, err := contest.Read(filepath.Join(testkit.Dir(t, testkit.Files{"c.yaml": text}), "c.yaml"), nil, nil)
		if err != nil || !c.Start.Equal(start) || c.Duration != 5*time.Hour || c.Rules != contest.ICPC || c.Penalty != 20*time.Minute {
			t.Errorf("%q reads as %+v, %v", text, c, err)
		}
	}
}
