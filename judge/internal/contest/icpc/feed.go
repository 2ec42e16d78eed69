package icpc

// The feed is sent in batches. A batch has each object whose latest change lies in a span of a journal, once, as it now
// is, and after what it refers to. A token within a batch names the spans and the place. What has changed again since
// has left those spans, and comes with the next batch. So a reader who resumes misses nothing and gets nothing twice.

import (
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// Journals are those of a view's two layers.
type Journals struct {
	Shared, Own *Journal
}

// marks has a number of each journal.
type marks [2]int64

// place orders a batch's events by their stage, layer, number and part.
type place [4]int64

// Cursor is how far a reader has come. The zero value is the start of the feed.
type Cursor struct {
	// from and to are equal between two batches.
	from, to marks
	at       place
}

// ErrUnknownToken refuses one that this feed has not given out.
var ErrUnknownToken = errors.New("unknown token")

const tokenBase = 36

// ParseToken returns the cursor after the event that had a token. The empty one is the start.
func (j Journals) ParseToken(token string) (c Cursor, _ error) {
	if token == "" {
		return c, nil
	}
	var numbers []int64
	for field := range strings.SplitSeq(token, "-") {
		number, err := strconv.ParseInt(field, tokenBase, 64)
		if err != nil {
			return c, ErrUnknownToken
		}
		numbers = append(numbers, number)
	}
	switch len(numbers) {
	case len(c.to):
		c.from, c.to = marks(numbers), marks(numbers)
	case len(c.to) + len(c.from) + len(c.at):
		c.to, c.from, c.at = marks(numbers), marks(numbers[len(c.to):]), place(numbers[len(c.to)+len(c.from):])
	default:
		return c, ErrUnknownToken
	}
	for i, journal := range j.both() {
		if !journal.hasStoodAt(c.from[i]) || !journal.hasStoodAt(c.to[i]) || c.from[i] > c.to[i] {
			return c, ErrUnknownToken
		}
	}
	return c, nil
}

func (c Cursor) token() string {
	numbers := c.to[:]
	if c.from != c.to {
		numbers = slices.Concat(c.to[:], c.from[:], c.at[:])
	}
	fields := make([]string, len(numbers))
	for i, number := range numbers {
		fields[i] = strconv.FormatInt(number, tokenBase)
	}
	return strings.Join(fields, "-")
}

func (j Journals) both() [2]*Journal { return [2]*Journal{j.Shared, j.Own} }

// Events are what a reader has still to get. They hold on to no journal.
type Events struct {
	batches []batch
	// End is the cursor after them.
	End Cursor
}

type batch struct {
	Cursor
	items []item
}

// item is one change, whose object is nil if that is gone.
type item struct {
	Change
	object *object
	at     place
	// isKnown says that the reader may have an earlier form of it.
	isKnown bool
}

// Since returns the events after a cursor. The journals must have been brought up to the view's layers.
func (j Journals) Since(cursor Cursor, view View) Events {
	present := marks{j.Shared.last(), j.Own.last()}
	events := Events{End: Cursor{from: present, to: present}}
	for _, span := range []Cursor{cursor, {from: cursor.to, to: present}} {
		if span.from != span.to {
			events.batches = append(events.batches, batch{Cursor: span, items: j.itemsIn(span, view)})
		}
	}
	return events
}

func (j Journals) itemsIn(span Cursor, view View) (items []item) {
	layers := [2]*Layer{view.Shared.Layer, view.Own}
	for i, journal := range j.both() {
		if span.from[i] == span.to[i] {
			continue
		}
		for k, change := range journal.changes {
			if change.Number <= span.from[i] || change.Number > span.to[i] || view.isReplaced(change.Owner) {
				continue
			}
			found := item{Change: change, object: layers[i].byKey[k], isKnown: change.First <= span.from[i]}
			found.at = place{found.stage(), int64(i), change.Number}
			if found.object != nil || found.isKnown {
				items = append(items, found)
			}
		}
	}
	slices.SortFunc(items, func(a, b item) int { return slices.Compare(a.at[:], b.at[:]) })
	return items
}

type stage struct {
	of     Type
	isGone bool
}

// stages keep every reference whole, and never leave a submission with two judgements. Tokens have their indices.
var stages = []stage{
	{of: Contests}, {of: JudgementTypes}, {of: Languages}, {of: Problems}, {of: Groups}, {of: Organizations},
	{of: Teams}, {of: States},
	{of: Judgements, isGone: true}, {of: Submissions, isGone: true},
	{of: Submissions}, {of: Judgements}, {of: Clarifications}, {of: Awards},
	{of: Awards, isGone: true}, {of: Clarifications, isGone: true}, {of: Teams, isGone: true},
	{of: Organizations, isGone: true}, {of: Groups, isGone: true}, {of: Problems, isGone: true},
	{of: Languages, isGone: true}, {of: JudgementTypes, isGone: true},
}

func (i item) stage() int64 {
	if i.object != nil && i.object.isLast {
		return int64(len(stages))
	}
	return int64(slices.Index(stages, stage{of: i.Type, isGone: i.object == nil}))
}

type event struct {
	Type  Type            `json:"type"`
	ID    *string         `json:"id"`
	Data  json.RawMessage `json:"data"`
	Token string          `json:"token,omitempty"`
}

// events deletes the runs that an object no longer has, and then gives the object and its runs.
func (i item) events() (events []event) {
	o := cmp.Or(i.object, &object{})
	for number := i.Runs; i.isKnown && number > o.runs.count(); number-- {
		events = append(events, event{Type: Runs, ID: new(runID(i.ID, number))})
	}
	events = append(events, event{Type: i.Type, ID: orNull(i.ID), Data: o.data})
	for number := 1; number <= o.runs.count(); number++ {
		events = append(events, event{Type: Runs, ID: new(runID(i.ID, number)), Data: o.runs.encode(number)})
	}
	return events
}

// Size is about how many bytes they have, without their runs.
func (e Events) Size() (size int) {
	for _, b := range e.batches {
		for _, i := range b.items {
			size += len(cmp.Or(i.object, &object{}).data)
		}
	}
	return size
}

// Lines returns each event as JSON, with its line break.
func (e Events) Lines() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for _, b := range e.batches {
			if !b.eachLine(yield) {
				return
			}
		}
	}
}

func (b batch) eachLine(yield func([]byte) bool) (goesOn bool) {
	for index, i := range b.items {
		events := i.events()
		for part, e := range events {
			after := Cursor{from: b.from, to: b.to, at: i.at}
			after.at[len(after.at)-1] = int64(part)
			if isSent := slices.Compare(after.at[:], b.at[:]) <= 0; isSent {
				continue
			}
			if isLast := index == len(b.items)-1 && part == len(events)-1; isLast {
				after.from = after.to
			}
			e.Token = after.token()
			if !yield(append(encode(e), '\n')) {
				return false
			}
		}
	}
	return true
}
