package icpc

// This file has what clients send.

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"strings"
)

// Where keeps the objects that have some ids. A filter is a property and a value, which is empty for null. One that is
// no id of such objects is ignored.
func Where(objects iter.Seq[json.RawMessage], filters map[string]string) iter.Seq[json.RawMessage] {
	filters = maps.Clone(filters)
	maps.DeleteFunc(filters, func(property, _ string) bool { return !strings.HasSuffix(property, "_id") })
	if len(filters) == 0 {
		return objects
	}
	return func(yield func(json.RawMessage) bool) {
		for data := range objects {
			if matches(data, filters) && !yield(data) {
				return
			}
		}
	}
}

func matches(data json.RawMessage, filters map[string]string) bool {
	var properties map[string]json.RawMessage
	_ = json.Unmarshal(data, &properties) // This package wrote it.
	for property, wanted := range filters {
		if value, exists := properties[property]; exists && string(value) != string(encode(orNull(wanted))) {
			return false
		}
	}
	return true
}

// serversOwn are the properties that a team must not give.
type serversOwn struct {
	ID          *string `json:"id"`
	Time        *string `json:"time"`
	ContestTime *string `json:"contest_time"`
}

func (s serversOwn) check(teamID *string, sender int64) error {
	switch {
	case s != serversOwn{}:
		return errors.New("leave out id, time and contest_time, which the server sets")
	case teamID != nil && *teamID != numberID(sender):
		return fmt.Errorf("you can send this only as the team %d", sender)
	}
	return nil
}

// NewSubmission is one that a team sends. Its entry point is ignored, since the judge finds that itself.
type NewSubmission struct {
	serversOwn
	ProblemID  string    `json:"problem_id"`
	LanguageID string    `json:"language_id"`
	TeamID     *string   `json:"team_id"`
	Files      []newFile `json:"files"`
}

type newFile struct {
	Data []byte `json:"data"`
	Mime string `json:"mime"`
}

// ParseSubmission reads what an account has sent. Its error may be shown to the sender.
func ParseSubmission(body []byte, sender int64) (s NewSubmission, _ error) {
	err := json.Unmarshal(body, &s)
	switch {
	case err != nil:
		return s, fmt.Errorf("send a JSON object, with the data of its zip in Base64: %w", err)
	case s.ProblemID == "" || s.LanguageID == "":
		return s, errors.New("give problem_id and language_id")
	case len(s.Files) != 1 || s.Files[0].Mime != "" && s.Files[0].Mime != "application/zip":
		return s, errors.New("files must have exactly one file, which is a zip")
	}
	return s, s.check(s.TeamID, sender)
}

// Zip returns its files.
func (s NewSubmission) Zip() []byte { return s.Files[0].Data }

// NewQuestion is a clarification that a team sends. Questions have no threads here, so what it replies to is ignored.
type NewQuestion struct {
	serversOwn
	ProblemID  string  `json:"problem_id"`
	FromTeamID *string `json:"from_team_id"`
	ToTeamID   *string `json:"to_team_id"`
	Text       string  `json:"text"`
}

// ParseQuestion reads what an account has sent. Its error may be shown to the sender.
func ParseQuestion(body []byte, sender int64) (q NewQuestion, _ error) {
	err := json.Unmarshal(body, &q)
	switch {
	case err != nil:
		return q, fmt.Errorf("send a JSON object: %w", err)
	case q.ToTeamID != nil:
		return q, errors.New("leave out to_team_id, since a question goes to the jury")
	}
	return q, q.check(q.FromTeamID, sender)
}
