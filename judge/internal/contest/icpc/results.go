package icpc

// This file has submissions and judgements, in as much detail as the pages give each reader.

import (
	"fmt"

	"queenside/judge/internal/contest/record"
	"queenside/judge/internal/contest/rules"
	"queenside/judge/internal/model/result"
)

// rejected says only that a submission does not solve its problem.
const rejected = "RE"

var judgementTypes = []judgementType{
	{ID: "AC", Name: "Accepted", Solved: true},
	{ID: rejected, Name: "Rejected", Penalty: true},
	{ID: "WA", Name: "Wrong Answer", Penalty: true},
	{ID: "TLE", Name: "Time Limit Exceeded", Penalty: true},
	{ID: "MLE", Name: "Memory Limit Exceeded", Penalty: true},
	{ID: "OLE", Name: "Output Limit Exceeded", Penalty: true},
	{ID: "RTE", Name: "Run-Time Error", Penalty: true},
	{ID: "NO", Name: "No Output", Penalty: true},
	{ID: "CE", Name: "Compile Error"},
	{ID: "JE", Name: "Judging Error"},
}

func typeOfVerdict(verdict result.Verdict) string {
	switch verdict {
	case result.AC, result.WA, result.TLE, result.MLE, result.OLE, result.CE, result.JE:
		return string(verdict)
	case result.RE:
		return "RTE"
	case result.Missing:
		return "NO"
	}
	return rejected
}

// undisclosed stands for the language of another's submission, which no page tells and the specification requires.
var undisclosed = Language{ID: "undisclosed", Title: "Not disclosed"}

// FileName is that of each submission's zip.
const FileName = "files.zip"

// Submission returns one as its owner and the jury get it.
func (s Setting) Submission(stored record.Submission) Submission {
	described := s.publicSubmission(stored)
	described.LanguageID = LanguageID(stored.Language)
	href := fmt.Sprintf("contests/%s/submissions/%d/files", ContestID(s.ID), stored.ID)
	described.Files = []file{{Href: href, Filename: FileName, Mime: "application/zip"}}
	return described
}

func (s Setting) publicSubmission(stored record.Submission) Submission {
	return Submission{
		ID:          numberID(stored.ID),
		LanguageID:  undisclosed.ID,
		ProblemID:   ProblemID(stored.Problem),
		TeamID:      numberID(stored.Account),
		Time:        absolute(stored.At),
		ContestTime: s.contestTime(stored.At),
		Files:       []file{},
	}
}

// publicJudgement has only what the standings show. How long judging took would tell more.
func (s Setting) publicJudgement(stored record.Submission, tally rules.Tally) judgement {
	at, contestTime := absolute(stored.At), s.contestTime(stored.At)
	described := judgement{
		ID:               numberID(stored.Judging),
		SubmissionID:     numberID(stored.ID),
		JudgementTypeID:  rejected,
		StartTime:        at,
		StartContestTime: contestTime,
		EndTime:          at,
		EndContestTime:   contestTime,
	}
	switch isFree := s.isPassFail() && stored.Verdict == result.CE; {
	case isFree:
		described.JudgementTypeID = typeOfVerdict(result.CE)
	case tally.IsSolved, !s.isPassFail() && tally.Score.IsPositive():
		described.JudgementTypeID = typeOfVerdict(result.AC)
	}
	if !s.isPassFail() {
		described.Score = scoreOf(tally.Score)
	}
	return described
}

// ownJudgement has the cell's score under IOI rules. Clients take the highest, and cannot put subtasks together.
func (s Setting) ownJudgement(stored record.Submission, tally rules.Tally) judgement {
	described := s.publicJudgement(stored, tally)
	described.JudgementTypeID = s.typeOf(stored.Outcome, tally)
	if !s.isPassFail() && s.Rules != rules.IOI {
		described.Score = scoreOf(stored.Score)
	}
	return described
}

// typeOf accepts exactly what counts towards the rank, since clients take the score of nothing else.
func (s Setting) typeOf(outcome rules.Outcome, tally rules.Tally) string {
	earns := outcome.Solved || !s.isPassFail() && outcome.Score.IsPositive()
	switch {
	case earns && !tally.IsReplaced:
		return typeOfVerdict(result.AC)
	case outcome.Verdict == result.AC:
		return rejected
	}
	return typeOfVerdict(outcome.Verdict)
}

func (s Setting) juryJudgement(stored record.Submission, tally rules.Tally, cases Cases) judgement {
	described := s.ownJudgement(stored, tally)
	ended := latest(stored.Judged.At, stored.At)
	described.EndTime, described.EndContestTime = absolute(ended), s.contestTime(ended)
	var slowest float64
	for _, told := range cases.all() {
		slowest = max(slowest, told.RunTime)
	}
	if len(cases) > 0 {
		described.MaxRunTime = &slowest
	}
	return described
}
