package icpc

import (
	"cmp"
	"iter"
	"slices"
	"time"
	"unique"
)

// Change is the latest to one object. It has nothing of the object's content, so what has been withdrawn or hidden
// cannot be read from the past. Changes are stored, so no field is ever renamed.
type Change struct {
	Type Type   `json:"type"`
	ID   string `json:"id,omitempty"`
	// Digest is 0 for an object that is gone.
	Digest uint64 `json:"digest,omitempty"`
	// Number is this change's, and First that of the object's first.
	Number int64 `json:"number"`
	First  int64 `json:"first"`
	Owner  int64 `json:"owner,omitempty"`
	// Runs is the most that the object has had.
	Runs int `json:"runs,omitempty"`
}

// Journal has the latest change to each object that a layer has ever had. The zero value is empty.
type Journal struct {
	// changes are in the order of their numbers. One that a later one has outdated has only its number.
	changes  []Change
	outdated int
	// indices are those of the changes, by type and id.
	indices map[Type]map[string]int32
	// marks are the numbers at which it has stood, in order.
	marks []int64
}

func (j *Journal) last() int64 {
	if len(j.marks) == 0 {
		return 0
	}
	return j.marks[len(j.marks)-1]
}

func (j *Journal) hasStoodAt(number int64) bool {
	_, isMark := slices.BinarySearch(j.marks, number)
	return isMark || number == 0
}

// after returns the changes that have higher numbers.
func (j *Journal) after(number int64) []Change {
	index, _ := slices.BinarySearchFunc(j.changes, number+1, func(c Change, number int64) int {
		return cmp.Compare(c.Number, number)
	})
	return j.changes[index:]
}

// CatchUp brings the journal up to a layer. It hands the changes over a few at a time, and takes in those that have
// been stored. After an error, the rest are found again.
//
// The numbers begin at the time. So those of another journal, or of data that a backup has replaced, are not met again.
func (j *Journal) CatchUp(layer *Layer, now time.Time, store func([]Change) error) error {
	const atOnce = 1000 // Submissions wait for the same writer.
	var changes []Change
	flush := func() error {
		if len(changes) == 0 {
			return nil
		}
		if err := store(changes); err != nil {
			return err
		}
		j.Record(changes)
		changes = changes[:0]
		return nil
	}
	for change := range j.differences(layer) {
		change.Number = max(j.last()+1, now.UnixMicro()) + int64(len(changes))
		change.First = cmp.Or(change.First, change.Number)
		if changes = append(changes, change); len(changes) < atOnce {
			continue
		}
		if err := flush(); err != nil {
			return err
		}
	}
	return flush()
}

// differences have no numbers yet. Each may be recorded before the next is asked for.
func (j *Journal) differences(layer *Layer) iter.Seq[Change] {
	return func(yield func(Change) bool) {
		kinds := []iter.Seq[*object]{
			slices.Values(layer.objects), layer.ledger.all(Submissions), layer.ledger.all(Judgements),
		}
		for _, objects := range kinds {
			for o := range objects {
				if change, differs := j.changeTo(o); differs && !yield(change) {
					return
				}
			}
		}
		slices.Values(j.deletions(layer))(yield)
	}
}

func (j *Journal) changeTo(o *object) (_ Change, differs bool) {
	var earlier Change
	if index, exists := j.indices[o.of][o.id]; exists {
		earlier = j.changes[index]
	}
	change := Change{Type: o.of, ID: o.id, Digest: o.digest(), First: earlier.First, Owner: o.owner}
	change.Runs = max(earlier.Runs, o.runs.count())
	return change, change.Digest != earlier.Digest
}

// deletions are the newest first, so that an answer goes before its question.
func (j *Journal) deletions(layer *Layer) (deletions []Change) {
	for _, earlier := range j.changes {
		if earlier.Digest != 0 && !layer.has(earlier.Type, earlier.ID) {
			earlier.Digest = 0
			deletions = append(deletions, earlier)
		}
	}
	slices.SortFunc(deletions, func(a, b Change) int { return cmp.Compare(b.First, a.First) })
	return deletions
}

// Record takes in some changes that have been stored. There must be at least one.
func (j *Journal) Record(changes []Change) {
	if j.indices == nil {
		j.indices = map[Type]map[string]int32{}
	}
	for _, c := range changes {
		c.Type = unique.Make(c.Type).Value()
		if j.indices[c.Type] == nil {
			j.indices[c.Type] = map[string]int32{}
		}
		if index, exists := j.indices[c.Type][c.ID]; exists {
			j.changes[index] = Change{Number: j.changes[index].Number}
			j.outdated++
		}
		j.indices[c.Type][c.ID] = int32(len(j.changes))
		j.changes = append(j.changes, c)
	}
	j.marks = append(j.marks, changes[len(changes)-1].Number)
	const maxOutdatedOneIn = 8
	if j.outdated > len(j.changes)/maxOutdatedOneIn {
		j.compact()
	}
}

func (j *Journal) compact() {
	j.changes, j.outdated = slices.DeleteFunc(j.changes, func(c Change) bool { return c.Type == "" }), 0
	for index, c := range j.changes {
		j.indices[c.Type][c.ID] = int32(index)
	}
}
