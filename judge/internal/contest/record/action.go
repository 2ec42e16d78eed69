package record

import (
	"maps"
	"strconv"
	"time"
)

// Action is an entry in the log of who did what. It is stored as a kind and values, and is worded when it is shown.
type Action struct {
	ID int64
	Actor
	At     time.Time
	Kind   ActionKind
	Values Values
}

// ActionKind is a topic and what happened, such as "rejudge.applied". The log is filtered by topics, and the
// template "action KIND" words an entry. Kinds are stored, so none is ever renamed.
type ActionKind string

// Actor is who did something.
type Actor struct {
	Origin Origin
	// Account is a juror's or an owner's id, and otherwise 0.
	Account int64
	// Name is that account's at the time, or that of the machine's user who ran a command.
	Name string
}

// Origin is the sort of an actor.
type Origin string

// The origins.
const (
	ByJuror   Origin = "juror"
	ByOwner   Origin = "owner" // of the account that it is done to
	ByCommand Origin = "command"
	ByServer  Origin = "server"
)

// Server is the actor of what the server does or notices by itself.
var Server = Actor{Origin: ByServer}

// Did returns an action that happens now.
func (a Actor) Did(kind ActionKind, values Values) Action {
	return Action{Actor: a, At: time.Now(), Kind: kind, Values: values}
}

// With returns the action with one more value, such as the id of a row that has just been made.
func (a Action) With(name string, number int64) Action {
	values := Values{name: strconv.FormatInt(number, 10)}
	maps.Copy(values, a.Values)
	a.Values = values
	return a
}

// Values are the particulars of an action, by name. They never hold a password, a token or a session.
type Values map[string]string

// Has tells an empty value from none.
func (v Values) Has(name string) bool {
	_, has := v[name]
	return has
}

// Int returns a value that is a number.
func (v Values) Int(name string) int {
	number, _ := strconv.Atoi(v[name]) // What is absent is zero.
	return number
}

// ActionFilter chooses entries of the log. What is zero does not count.
type ActionFilter struct {
	// Topic is the first part of a kind.
	Topic string
	// Juror is an account's id.
	Juror  int64
	Origin Origin
	// Text is any part of a value, or of the actor's name.
	Text string
	// Before chooses those that are older than one.
	Before int64
}

// LogExported is the export of the log itself.
const LogExported ActionKind = "export.log"
