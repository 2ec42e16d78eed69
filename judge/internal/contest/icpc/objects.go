package icpc

// This file has the objects of the specification, with those of their properties that this judge has.

import "encoding/json"

// Type is the name of an endpoint, and of its events.
type Type string

// The types.
const (
	Contests       Type = "contest"
	JudgementTypes Type = "judgement-types"
	Languages      Type = "languages"
	Problems       Type = "problems"
	Groups         Type = "groups"
	Organizations  Type = "organizations"
	Teams          Type = "teams"
	Accounts       Type = "accounts"
	States         Type = "state"
	Submissions    Type = "submissions"
	Judgements     Type = "judgements"
	Runs           Type = "runs"
	Clarifications Type = "clarifications"
	Awards         Type = "awards"
)

// Collections are the types whose endpoint is a list, and whose changes are in the feed. Each refers only to earlier
// ones.
var Collections = []Type{
	JudgementTypes, Languages, Problems, Groups, Organizations, Teams, Submissions, Judgements, Runs, Clarifications,
	Awards,
}

// Information describes the API itself.
type Information struct {
	Version    string   `json:"version"`
	VersionURL string   `json:"version_url"`
	Provider   provider `json:"provider"`
}

type provider struct {
	Name string `json:"name"`
}

// About is this API's.
var About = Information{
	Version:    "2023-06",
	VersionURL: "https://ccs-specs.icpc.io/2023-06/contest_api",
	Provider:   provider{Name: "Queenside"},
}

// Failure is the body of any answer that is no success.
type Failure struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

// Contest is one as the API lists it.
type Contest struct {
	ID             string `json:"id"`
	Name           string `json:"name"`
	FormalName     string `json:"formal_name"`
	StartTime      string `json:"start_time"`
	Duration       string `json:"duration"`
	FreezeDuration string `json:"scoreboard_freeze_duration,omitempty"`
	ScoreboardType string `json:"scoreboard_type"`
	PenaltyTime    *int   `json:"penalty_time,omitempty"`
}

// ListedContest has a property beyond the specification, without which DOMjudge's submit finds no contest.
type ListedContest struct {
	Contest
	ShortName string `json:"shortname,omitempty"`
}

type state struct {
	Started      *string `json:"started"`
	Frozen       *string `json:"frozen"`
	Ended        *string `json:"ended"`
	Thawed       *string `json:"thawed"`
	Finalized    *string `json:"finalized"`
	EndOfUpdates *string `json:"end_of_updates"`
}

type judgementType struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Penalty bool   `json:"penalty"`
	Solved  bool   `json:"solved"`
}

type language struct {
	ID                 string   `json:"id"`
	Name               string   `json:"name"`
	EntryPointRequired bool     `json:"entry_point_required"`
	Extensions         []string `json:"extensions"`
}

type problem struct {
	ID            string      `json:"id"`
	Label         string      `json:"label"`
	Name          string      `json:"name"`
	Ordinal       int         `json:"ordinal"`
	TimeLimit     float64     `json:"time_limit,omitempty"`
	TestDataCount int         `json:"test_data_count"`
	MaxScore      json.Number `json:"max_score,omitempty"`
}

// named is a group or an organisation.
type named struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type team struct {
	ID             string   `json:"id"`
	Name           string   `json:"name"`
	Label          string   `json:"label"`
	OrganizationID *string  `json:"organization_id"`
	GroupIDs       []string `json:"group_ids"`
	Hidden         bool     `json:"hidden"`
}

// Account is one that can log in.
type Account struct {
	ID       string  `json:"id"`
	Username string  `json:"username"`
	Name     string  `json:"name,omitempty"`
	Type     string  `json:"type"`
	TeamID   *string `json:"team_id"`
}

// Submission is one without its result.
type Submission struct {
	ID          string  `json:"id"`
	LanguageID  string  `json:"language_id"`
	ProblemID   string  `json:"problem_id"`
	TeamID      string  `json:"team_id"`
	Time        string  `json:"time"`
	ContestTime string  `json:"contest_time"`
	EntryPoint  *string `json:"entry_point"`
	Files       []file  `json:"files"`
}

type file struct {
	Href     string `json:"href"`
	Filename string `json:"filename"`
	Mime     string `json:"mime"`
}

type judgement struct {
	ID               string      `json:"id"`
	SubmissionID     string      `json:"submission_id"`
	JudgementTypeID  string      `json:"judgement_type_id"`
	Score            json.Number `json:"score,omitempty"`
	StartTime        string      `json:"start_time"`
	StartContestTime string      `json:"start_contest_time"`
	EndTime          string      `json:"end_time"`
	EndContestTime   string      `json:"end_contest_time"`
	MaxRunTime       *float64    `json:"max_run_time,omitempty"`
}

type run struct {
	ID              string  `json:"id"`
	JudgementID     string  `json:"judgement_id"`
	Ordinal         int     `json:"ordinal"`
	JudgementTypeID string  `json:"judgement_type_id"`
	Time            string  `json:"time"`
	ContestTime     string  `json:"contest_time"`
	RunTime         float64 `json:"run_time"`
}

// Clarification is a question, an answer or an announcement.
type Clarification struct {
	ID          string  `json:"id"`
	FromTeamID  *string `json:"from_team_id"`
	ToTeamID    *string `json:"to_team_id"`
	ReplyToID   *string `json:"reply_to_id"`
	ProblemID   *string `json:"problem_id"`
	Text        string  `json:"text"`
	Time        string  `json:"time"`
	ContestTime string  `json:"contest_time"`
}

type award struct {
	ID       string   `json:"id"`
	Citation string   `json:"citation"`
	TeamIDs  []string `json:"team_ids"`
}

// encode is for the types above, which cannot fail it.
func encode[T any](object T) json.RawMessage {
	text, _ := json.Marshal(object)
	return text
}
