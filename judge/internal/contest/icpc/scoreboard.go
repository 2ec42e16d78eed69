package icpc

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
	"time"

	"golang.org/x/text/collate"
	textlanguage "golang.org/x/text/language"

	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

// Scoreboard is the standings. It holds on to no layer.
type Scoreboard struct {
	heading scoreboardHeading
	Rows    Text
}

type scoreboardHeading struct {
	Time        string `json:"time"`
	ContestTime string `json:"contest_time"`
	State       state  `json:"state"`
}

// Pieces returns its JSON.
func (b Scoreboard) Pieces() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if !yield(append(bytes.TrimSuffix(encode(b.heading), []byte("}")), `,"rows":`...)) {
			return
		}
		for piece := range b.Rows.Pieces() {
			if !yield(piece) {
				return
			}
		}
		yield([]byte("}\n"))
	}
}

type scoreboardRow struct {
	Rank     int              `json:"rank"`
	TeamID   string           `json:"team_id"`
	Score    total            `json:"score"`
	Problems []scoreboardCell `json:"problems"`
}

type total struct {
	NumSolved *int        `json:"num_solved,omitempty"`
	TotalTime *int        `json:"total_time,omitempty"`
	Score     json.Number `json:"score,omitempty"`
	// Time breaks ties, which only ICPC rules do.
	Time *int `json:"time,omitempty"`
}

type scoreboardCell struct {
	ProblemID  string      `json:"problem_id"`
	NumJudged  int         `json:"num_judged"`
	NumPending int         `json:"num_pending"`
	Solved     *bool       `json:"solved,omitempty"`
	Score      json.Number `json:"score,omitempty"`
	Time       *int        `json:"time,omitempty"`
}

// Scoreboard returns that of everybody, or ranks the group with an id on its own. A row has only the problems that its
// team has tried.
func (s *Shared) Scoreboard(group string, now time.Time) (_ Scoreboard, exists bool) {
	if group != "" && !s.has(Groups, group) {
		return Scoreboard{}, false
	}
	rows, _ := s.boards.Get(group, func() (Text, error) { return TextOf(List(s.rowsOf(group))), nil })
	f := s.facts
	heading := scoreboardHeading{Time: absolute(now), ContestTime: f.contestTime(now), State: f.state()}
	return Scoreboard{heading: heading, Rows: rows}, true
}

// rowsOf works from the ledger's facts, which have no results where the layer has none.
func (s *Shared) rowsOf(group string) iter.Seq[json.RawMessage] {
	f := s.ledger.facts
	teams := slices.DeleteFunc(slices.Clone(f.Participants), func(p rules.Participant) bool {
		return p.Unofficial || group != "" && (p.Group == "" || groupID(p.Group) != group)
	})
	collator := collate.New(textlanguage.AmericanEnglish)
	rows := f.Standings(teams, f.Log, f.Now, s.view)
	slices.SortStableFunc(rows, func(a, b rules.Row) int {
		if a.Rank != b.Rank {
			return a.Rank - b.Rank
		}
		return collator.CompareString(teamName(a.Participant), teamName(b.Participant))
	})
	board := board{Facts: f}
	if !f.isPassFail() {
		board.reached = f.minutesReached(f.Tallies(teams, f.Log, f.Now, s.view))
	}
	return func(yield func(json.RawMessage) bool) {
		for _, row := range rows {
			if !yield(encode(board.describeRow(row))) {
				return
			}
		}
	}
}

type board struct {
	Facts
	// reached has the minute at which each cell came to have its score.
	reached map[cellKey]int
}

type cellKey struct {
	account int64
	problem string
}

func (f Facts) minutesReached(tallies []rules.Tally) map[cellKey]int {
	reached := map[cellKey]int{}
	scores := map[cellKey]result.Points{}
	for _, tally := range tallies {
		entry := &f.Log[tally.Index]
		if cell := (cellKey{account: entry.Account, problem: entry.Problem}); tally.Score.Cmp(scores[cell]) != 0 {
			scores[cell] = tally.Score
			reached[cell] = int(tally.At.Sub(f.start()) / time.Minute)
		}
	}
	return reached
}

func (b *board) describeRow(row rules.Row) scoreboardRow {
	described := scoreboardRow{Rank: row.Rank, TeamID: numberID(row.ID), Problems: []scoreboardCell{}}
	lastSolve := 0
	for column, cell := range row.Cells.Tried() {
		described.Problems = append(described.Problems, b.describeCell(row.ID, b.Problems[column], cell))
		lastSolve = max(lastSolve, cell.Minute)
	}
	if !b.isPassFail() {
		described.Score.Score = json.Number(row.Score.Rounded().String())
		return described
	}
	described.Score = total{NumSolved: new(row.Solved), TotalTime: new(row.Penalty)}
	if row.Solved > 0 {
		described.Score.Time = &lastSolve
	}
	return described
}

func (b *board) describeCell(account int64, problemID string, cell rules.Cell) scoreboardCell {
	described := scoreboardCell{ProblemID: ProblemID(problemID), NumJudged: cell.Tries, NumPending: cell.Pending}
	if b.isPassFail() {
		described.Solved = new(cell.Solved)
		if cell.Solved {
			described.Time = new(cell.Minute)
		}
		return described
	}
	described.Score = scoreOf(cell.Score)
	if cell.Score.Rounded().IsPositive() {
		described.Time = new(b.reached[cellKey{account: account, problem: problemID}])
	}
	return described
}
