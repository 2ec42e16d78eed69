package icpc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"golang.org/x/text/collate"
	textlanguage "golang.org/x/text/language"

	"queenside/judge/internal/contest/rules"
)

// Scoreboard is the standings.
type Scoreboard struct {
	Time        string          `json:"time"`
	ContestTime string          `json:"contest_time"`
	State       state           `json:"state"`
	Rows        json.RawMessage `json:"rows"`
}

type scoreboardRow struct {
	Rank     int              `json:"rank"`
	TeamID   string           `json:"team_id"`
	Score    total            `json:"score"`
	Problems []scoreboardCell `json:"problems"`

	sortKey []byte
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
	rows, _ := s.boards.Get(group, func() (json.RawMessage, error) { return encode(s.rowsOf(group)), nil })
	f := s.facts
	return Scoreboard{Time: absolute(now), ContestTime: f.contestTime(now), State: f.state(), Rows: rows}, true
}

func (s *Shared) rowsOf(group string) []scoreboardRow {
	rows := []scoreboardRow{}
	collator := collate.New(textlanguage.AmericanEnglish)
	var keys collate.Buffer
	rankAmongAll, rank := 0, 0
	for _, row := range s.rows {
		if row.Unofficial || group != "" && groupID(row.Group) != group {
			continue
		}
		if row.Rank != rankAmongAll {
			rankAmongAll, rank = row.Rank, len(rows)+1
		}
		described := s.describeRow(row)
		described.Rank = rank
		described.sortKey = collator.KeyFromString(&keys, teamName(row.Participant))
		rows = append(rows, described)
	}
	slices.SortStableFunc(rows, func(a, b scoreboardRow) int {
		return cmp.Or(a.Rank-b.Rank, bytes.Compare(a.sortKey, b.sortKey))
	})
	return rows
}

func (s *Shared) describeRow(row rules.Row) scoreboardRow {
	described := scoreboardRow{TeamID: numberID(row.ID), Problems: []scoreboardCell{}}
	lastSolve := 0
	for column, cell := range row.Cells.Tried() {
		described.Problems = append(described.Problems, s.describeCell(row.ID, s.facts.Problems[column], cell))
		lastSolve = max(lastSolve, cell.Minute)
	}
	if !s.facts.isPassFail() {
		described.Score.Score = json.Number(row.Score.Rounded().String())
		return described
	}
	described.Score = total{NumSolved: new(row.Solved), TotalTime: new(row.Penalty)}
	if row.Solved > 0 {
		described.Score.Time = &lastSolve
	}
	return described
}

func (s *Shared) describeCell(account int64, problemID string, cell rules.Cell) scoreboardCell {
	described := scoreboardCell{ProblemID: ProblemID(problemID), NumJudged: cell.Tries, NumPending: cell.Pending}
	if s.facts.isPassFail() {
		described.Solved = new(cell.Solved)
		if cell.Solved {
			described.Time = new(cell.Minute)
		}
		return described
	}
	described.Score = scoreOf(cell.Score)
	if cell.Score.Rounded().IsPositive() {
		described.Time = new(s.reached[cellKey{account: account, problem: problemID}])
	}
	return described
}
