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
	if len(numbers) != len(c.to)+len(c.from)+len(c.at) {
		return c, ErrUnknownToken
	}
	c.to, c.from, c.at = marks(numbers), marks(numbers[len(c.to):]), place(numbers[len(c.to)+len(c.from):])
	for i, journal := range j.both() {
		if !journal.hasStoodAt(c.from[i]) || !journal.hasStoodAt(c.to[i]) || c.from[i] > c.to[i] {
			return c, ErrUnknownToken
		}
	}
	return c, nil
}

func (c Cursor) token() string {
	var text []byte
	for _, number := range slices.Concat(c.to[:], c.from[:], c.at[:]) {
		text = strconv.AppendInt(append(text, '-'), number, tokenBase)
	}
	return string(text[1:])
}

func (j Journals) both() [2]*Journal { return [2]*Journal{j.Shared, j.Own} }

func (j Journals) present() marks { return marks{j.Shared.last(), j.Own.last()} }

// Events are a page of what a reader has still to get, with a line for each. They hold on to no journal or layer.
type Events struct {
	Text
	// End is the cursor after them.
	End Cursor
	// HasMore says that the next page is ready. Backlog is about the size of all the pages, without their runs.
	HasMore bool
	Backlog int
}

// Since returns a page of the events after a cursor. The journals must have been brought up to the view's layers.
//
// No page ends before the results begin, or a team that changed between two pages would come after its submissions.
func (j Journals) Since(cursor Cursor, view View) Events {
	const pageBytes = maxHeadBytes - 1<<10
	events := Events{End: Cursor{from: j.present(), to: j.present()}}
	for i, journal := range j.both() {
		events.Backlog += len(journal.after(cursor.from[i])) * usualBytes
	}
	events.Text = TextOf(func(yield func([]byte) bool) {
		size := 0
		for after, line := range j.lines(cursor, view) {
			yield(line)
			if size += len(line); size >= pageBytes && after.at[0] >= firstStageOfResults {
				events.End, events.HasMore = after, true
				return
			}
		}
	})
	return events
}

// lines returns each event as JSON with its line break, and the cursor after it.
func (j Journals) lines(cursor Cursor, view View) iter.Seq2[Cursor, []byte] {
	return func(yield func(Cursor, []byte) bool) {
		for _, span := range []Cursor{cursor, {from: cursor.to, to: j.present()}} {
			for i := range j.itemsIn(span, view) {
				for part, e := range i.events() {
					after := Cursor{from: span.from, to: span.to, at: i.at}
					after.at[len(after.at)-1] = int64(part)
					if isSent := slices.Compare(after.at[:], span.at[:]) <= 0; isSent {
						continue
					}
					e.Token = after.token()
					if !yield(after, append(encode(e), '\n')) {
						return
					}
				}
			}
		}
	}
}

// item is one change, whose object is nil if that is gone.
type item struct {
	Change
	object *object
	at     place
	// isKnown says that the reader may have an earlier form of it.
	isKnown bool
}

// itemsIn returns those of a span in order, from the one that its place is in.
func (j Journals) itemsIn(span Cursor, view View) iter.Seq[item] {
	return func(yield func(item) bool) {
		for stage := span.at[0]; stage <= lastStage; stage++ {
			for layer := range j.both() {
				if !j.eachItemAt(place{stage, int64(layer)}, span, view, yield) {
					return
				}
			}
		}
	}
}

// eachItemAt gives those of one stage and layer.
func (j Journals) eachItemAt(at place, span Cursor, view View, yield func(item) bool) (goesOn bool) {
	stage, layer := at[0], at[1]
	past := span.from[layer]
	switch slices.Compare(at[:2], span.at[:2]) {
	case -1:
		return true
	case 0:
		past = max(past, span.at[2]-1)
	}
	for _, change := range j.both()[layer].after(past) {
		if change.Number > span.to[layer] {
			break
		}
		found := item{Change: change, at: place{stage, layer, change.Number}, isKnown: change.First <= span.from[layer]}
		isNews := change.Digest != 0 || found.isKnown
		if !isNews || view.isReplaced(change.Owner) || !view.isInStage(change, stage) {
			continue
		}
		found.object = view.layers()[layer].find(change.Type, change.ID)
		if !yield(found) {
			return false
		}
	}
	return true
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

var (
	firstStageOfResults = int64(slices.Index(stages, stage{of: Judgements, isGone: true}))
	// lastStage has only the state, once the results are final.
	lastStage = int64(len(stages))
)

func (v View) isInStage(change Change, index int64) bool {
	if change.Type == States && v.Own.find(States, "").isLast {
		return index == lastStage
	}
	return index != lastStage && stages[index] == stage{of: change.Type, isGone: change.Digest == 0}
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
	for id, data := range o.runs.all() {
		events = append(events, event{Type: Runs, ID: &id, Data: data})
	}
	return events
}
