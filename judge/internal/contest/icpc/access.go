package icpc

import (
	"encoding/json"
	"iter"
	"reflect"
	"slices"
	"strings"

	"queenside/judge/internal/contest/record"
)

// Access says what a reader can do, and which properties they get.
type Access struct {
	Capabilities []string   `json:"capabilities"`
	Endpoints    []endpoint `json:"endpoints"`
}

type endpoint struct {
	Type       Type     `json:"type"`
	Properties []string `json:"properties"`
}

// AccessOf returns a reader's.
func AccessOf(reader Reader) Access {
	board := endpointOf[scoreboardHeading]("scoreboard")
	board.Properties = append(board.Properties, "rows")
	access := Access{Capabilities: []string{}, Endpoints: []endpoint{
		endpointOf[Contest](Contests),
		endpointOf[state](States),
		endpointOf[judgementType](JudgementTypes),
		endpointOf[language](Languages),
		endpointOf[problem](Problems),
		endpointOf[named](Groups),
		endpointOf[named](Organizations),
		endpointOf[team](Teams),
		endpointOf[Account](Accounts),
		endpointOf[Submission](Submissions),
		endpointOf[judgement](Judgements),
		endpointOf[run](Runs),
		endpointOf[Clarification](Clarifications),
		endpointOf[award](Awards),
		board,
		endpointOf[event]("event-feed"),
	}}
	if reader.Role == record.Contestant && !reader.IsVisitor {
		access.Capabilities = []string{"team_submit", "team_clar"}
	}
	if reader.ID == 0 {
		access.Endpoints = slices.DeleteFunc(access.Endpoints, func(e endpoint) bool { return e.Type == Accounts })
	}
	return access
}

func endpointOf[T any](of Type) endpoint {
	described := endpoint{Type: of}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		described.Properties = append(described.Properties, name)
	}
	return described
}

// AccountOf returns a juror's, or that of a contestant who takes part.
func AccountOf(a record.Account) Account {
	described := Account{ID: numberID(a.ID), Username: a.Name, Name: a.FullName, Type: "admin"}
	if !a.IsJury() {
		described.Type, described.TeamID = "team", &described.ID
	}
	return described
}

// Encoded returns some accounts as a View gives its objects.
func Encoded(accounts []Account) iter.Seq[json.RawMessage] {
	encoded := make([]json.RawMessage, len(accounts))
	for i, account := range accounts {
		encoded[i] = encode(account)
	}
	return slices.Values(encoded)
}
