package rules_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

func TestGroupsAndRegistrationInTheFile(t *testing.T) {
	parse := func(more string) (rules.Contest, error) {
		return rules.Parse("c.yaml", []byte("rules: practice\n"+more), rules.Choices{})
	}
	c, err := parse("groups: [Class-A, 007, 高一(3)班]\nregistration: Open")
	if err != nil || !c.OpenRegistration || !c.Admits("class-a") || !c.Admits("007") || c.Admits("7") || c.Admits("") {
		t.Errorf("got %q and %t, %v", c.Groups, c.OpenRegistration, err)
	}
	for more, want := range map[string]string{
		"groups: a, b": "in brackets", "groups: []": "at least one group", "groups: [a, a]": "twice",
		"groups: ['']": "cannot be a group", "registration: true": "registration cannot be",
	} {
		if _, err := parse(more); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %s", more, err, want)
		}
	}
}

func TestUnofficialRowsChangeNothingForTheOthers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := rules.Default
		c.Rules = rapid.SampledFrom([]rules.Rules{rules.ICPC, rules.IOI}).Draw(t, "rules")
		c.Start, c.Duration, c.Problems = time.Unix(1e9, 0), time.Hour, []string{"a", "b"}
		var all []rules.Participant
		for id := range int64(5) {
			all = append(all, rules.Participant{ID: id + 1, Unofficial: rapid.Bool().Draw(t, "unofficial")})
		}
		outcomes := make([]rules.Outcome, 3)
		outcomes[1].Verdict, outcomes[1].Score = result.WA, result.WholePoints(0)
		outcomes[2].Verdict, outcomes[2].Score, outcomes[2].Solved = result.AC, result.WholePoints(100), true
		var log []rules.Entry
		for id := range rapid.Int64Range(0, 12).Draw(t, "submissions") {
			log = append(log, rules.Entry{
				ID:      id + 1,
				Account: rapid.Int64Range(1, 5).Draw(t, "account"),
				Problem: rapid.SampledFrom(c.Problems).Draw(t, "problem"),
				At:      c.Start.Add(time.Duration(id) * 20 * time.Second),
				Outcome: rapid.SampledFrom(outcomes).Draw(t, "outcome"),
			})
		}

		official := slices.DeleteFunc(slices.Clone(all), func(p rules.Participant) bool { return p.Unofficial })
		alone := c.Standings(official, log, c.End(), rules.JuryView)
		for _, row := range c.Standings(all, log, c.End(), rules.JuryView) {
			want := rules.Row{Participant: row.Participant}
			if !row.Unofficial {
				want, alone = alone[0], alone[1:]
			}
			if row.ID != want.ID || row.Rank != want.Rank || !slices.Equal(firstsOf(row), firstsOf(want)) {
				t.Fatalf("got %+v, want %+v", row, want)
			}
		}
	})
}

func firstsOf(row rules.Row) (columns []int) {
	for column, cell := range row.Cells.Tried() {
		if cell.First {
			columns = append(columns, column)
		}
	}
	return columns
}
