package icpc

import (
	"cmp"
	"slices"
	"strings"

	"queenside/judge/internal/base/phrase"
	"queenside/judge/internal/contest/rules"
)

// These begin the ids of awards, and end in that of a problem or a group.
const (
	firstToSolve = "first-to-solve-"
	groupWinner  = "group-winner-"
)

// Award is one with those who would get it now. Equals share it, and nobody gets one without having scored.
type Award struct {
	ID       string
	Citation *phrase.Phrase
	Winners  []rules.Participant
}

func (a Award) describe() award {
	described := award{ID: a.ID, Citation: a.Citation.Error(), TeamIDs: []string{}}
	// In the order of ranks, an award would change without changing hands.
	byID := func(a, b rules.Participant) int { return cmp.Compare(a.ID, b.ID) }
	for _, p := range slices.SortedFunc(slices.Values(a.Winners), byID) {
		described.TeamIDs = append(described.TeamIDs, numberID(p.ID))
	}
	return described
}

// AwardsOf returns a contest's, given the problems that are the columns of some standings. Practice has none.
func AwardsOf(contest rules.Contest, tasks []Task, rows []rules.Row) []Award {
	if contest.Rules == rules.Practice {
		return nil
	}
	official := slices.DeleteFunc(slices.Clone(rows), func(row rules.Row) bool { return row.Unofficial })
	awards := []Award{{ID: "winner", Citation: phrase.New("Winner"), Winners: ranksWithin(official, 0, 1)}}
	awards = append(awards, medals(contest.MedalsAmong(len(official)), official)...)
	if contest.Rules != rules.OI {
		awards = append(awards, firstSolves(tasks, official)...)
	}
	return append(awards, groupWinners(official)...)
}

func hasScored(row rules.Row) bool { return row.Solved > 0 || row.Score.IsPositive() }

// ranksWithin returns those whose rank is past one, and up to another.
func ranksWithin(rows []rules.Row, past, upTo int) (winners []rules.Participant) {
	for _, row := range rows {
		if row.Rank > past && row.Rank <= upTo && hasScored(row) {
			winners = append(winners, row.Participant)
		}
	}
	return winners
}

func medals(counts rules.Medals, rows []rules.Row) (awards []Award) {
	given := 0
	add := func(id string, citation *phrase.Phrase, count int) {
		if count > 0 {
			awards = append(awards, Award{ID: id, Citation: citation, Winners: ranksWithin(rows, given, given+count)})
			given += count
		}
	}
	add("gold-medal", phrase.New("Gold medal"), counts.Gold)
	add("silver-medal", phrase.New("Silver medal"), counts.Silver)
	add("bronze-medal", phrase.New("Bronze medal"), counts.Bronze)
	return awards
}

func firstSolves(tasks []Task, rows []rules.Row) []Award {
	awards := make([]Award, len(tasks))
	for i, task := range tasks {
		awards[i].ID = firstToSolve + ProblemID(task.ID)
		awards[i].Citation = phrase.New("First to solve problem %s", task.Label)
	}
	for _, row := range rows {
		for column, cell := range row.Cells.Tried() {
			if cell.First {
				awards[column].Winners = append(awards[column].Winners, row.Participant)
			}
		}
	}
	return awards
}

func groupWinners(rows []rules.Row) (awards []Award) {
	members := map[string][]rules.Row{}
	for _, row := range rows {
		if row.Group != "" {
			id := groupID(row.Group)
			members[id] = append(members[id], row)
		}
	}
	for id, group := range members {
		oldest := slices.MinFunc(group, func(a, b rules.Row) int { return cmp.Compare(a.ID, b.ID) })
		awards = append(awards, Award{
			ID:       groupWinner + id,
			Citation: phrase.New("Winner of the group %s", oldest.Group),
			Winners:  ranksWithin(group, 0, group[0].Rank),
		})
	}
	slices.SortFunc(awards, func(a, b Award) int { return strings.Compare(a.ID, b.ID) })
	return awards
}
