package icpc

import (
	"slices"
	"strings"

	"queenside/judge/internal/contest/record"
)

// Question returns the object of a contestant's question, without its answer.
func (s Setting) Question(c record.Clarification) Clarification {
	asked := Clarification{
		ID:          numberID(c.ID),
		FromTeamID:  new(numberID(c.Asker.ID)),
		Text:        c.Question,
		Time:        absolute(c.At),
		ContestTime: s.contestTime(c.At),
	}
	if c.Problem != "" {
		asked.ProblemID = new(ProblemID(c.Problem))
	}
	return asked
}

// addClarifications gives a visitor none.
func (v View) addClarifications(reader Reader) {
	if reader.IsVisitor {
		return
	}
	for _, c := range v.Shared.facts.Clarifications {
		knowsAsker := (reader.IsJury() || c.Asker.ID == reader.ID) && v.HasTeam(c.Asker.ID)
		mayNameProblem := c.Problem != "" || reader.HasYetToStart && !c.IsAnnouncement() && c.Asker.ID != reader.ID
		isTooEarly := mayNameProblem && !reader.SeesProblems || slices.Contains(reader.Withheld, c.Problem)
		if c.IsWithdrawn || isTooEarly || !c.Public && !knowsAsker {
			continue
		}
		asked := v.Shared.facts.Question(c)
		if !v.Own.has(Problems, ProblemID(c.Problem)) {
			asked.ProblemID = nil
		}
		if knowsAsker {
			v.Own.add(Clarifications, asked.ID, encode(asked))
		}
		if c.Answer == "" {
			continue
		}
		said := v.Shared.facts.answer(c, asked)
		if !knowsAsker && !c.IsAnnouncement() {
			// A question must name its team, which the pages keep from the others.
			said.ReplyToID = nil
			said.Text = "> " + strings.ReplaceAll(c.Question, "\n", "\n> ") + "\n\n" + c.Answer
		}
		v.Own.add(Clarifications, said.ID, encode(said))
	}
}

func (s Setting) answer(c record.Clarification, asked Clarification) Clarification {
	at := latest(c.At, c.Answered.At)
	said := Clarification{
		ID:          asked.ID,
		ProblemID:   asked.ProblemID,
		Text:        c.Answer,
		Time:        absolute(at),
		ContestTime: s.contestTime(at),
	}
	if !c.IsAnnouncement() {
		said.ID, said.ReplyToID = asked.ID+"-reply", &asked.ID
	}
	if !c.Public {
		said.ToTeamID = asked.FromTeamID
	}
	return said
}
