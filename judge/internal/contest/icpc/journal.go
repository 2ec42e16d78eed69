package icpc

import (
	"cmp"
	"slices"
	"time"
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
	changes map[key]Change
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

// ChangesTo returns what would bring the journal up to a layer. Any start of that may be recorded, and the rest
// found again later.
//
// The numbers begin at the time. So those of another journal, or of data that a backup has replaced, are not met again.
func (j *Journal) ChangesTo(layer *Layer, now time.Time) (changes []Change) {
	for _, o := range layer.objects {
		if earlier, digest := j.changes[o.key], o.digest(); earlier.Digest != digest {
			most := max(earlier.Runs, o.runs.count())
			changes = append(changes,
				Change{Type: o.of, ID: o.id, Digest: digest, First: earlier.First, Owner: o.owner, Runs: most})
		}
	}
	var deletions []Change
	for k, earlier := range j.changes {
		if earlier.Digest != 0 && layer.byKey[k] == nil {
			earlier.Digest = 0
			deletions = append(deletions, earlier)
		}
	}
	slices.SortFunc(deletions, func(a, b Change) int { return cmp.Compare(b.First, a.First) })
	changes = append(changes, deletions...)

	next := max(j.last()+1, now.UnixMicro())
	for i := range changes {
		changes[i].Number = next + int64(i)
		changes[i].First = cmp.Or(changes[i].First, changes[i].Number)
	}
	return changes
}

// Record takes in some changes, once they are stored. There must be at least one.
func (j *Journal) Record(changes []Change) {
	if j.changes == nil {
		j.changes = map[key]Change{}
	}
	for _, c := range changes {
		j.changes[key{c.Type, c.ID}] = c
	}
	j.marks = append(j.marks, changes[len(changes)-1].Number)
}
