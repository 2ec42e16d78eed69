package icpc

import (
	"encoding/json"
	"hash/fnv"
	"iter"
	"strconv"
)

// key names an object. The contest and its state have no id.
type key struct {
	of Type
	id string
}

// object is one as it is sent.
type object struct {
	key
	data json.RawMessage
	// owner is the account whose own layer has the object too, in more detail.
	owner int64
	// isLast puts its event after all others.
	isLast bool
	// runs belong to a judgement, and change with it.
	runs *runs
}

// digest is never 0.
func (o *object) digest() uint64 {
	hash := fnv.New64a()
	hash.Write(o.data)
	hash.Write([]byte(strconv.Itoa(o.runs.count())))
	return hash.Sum64() | 1
}

// Layer is some objects. Once it is made it never changes.
type Layer struct {
	objects []*object
	byKey   map[key]*object
	ledger  ledger
}

func newLayer() *Layer { return &Layer{byKey: map[key]*object{}} }

// add returns the object, which may then be filled in. Of two with one id, the first stays.
func (l *Layer) add(of Type, id string, data json.RawMessage) *object {
	added := &object{key: key{of, id}, data: data}
	if l.byKey[added.key] == nil {
		l.objects = append(l.objects, added)
		l.byKey[added.key] = added
	}
	return added
}

func (l *Layer) has(of Type, id string) bool {
	_, isInLedger := l.ledger.indexOf(key{of, id})
	return isInLedger || l.byKey[key{of, id}] != nil
}

// find returns nil if there is none.
func (l *Layer) find(of Type, id string) *object {
	if index, isInLedger := l.ledger.indexOf(key{of, id}); isInLedger {
		return l.ledger.at(of, index)
	}
	return l.byKey[key{of, id}]
}

func (l *Layer) all(of Type) iter.Seq[*object] {
	if l.ledger.count(of) > 0 {
		return l.ledger.all(of)
	}
	return func(yield func(*object) bool) {
		for _, o := range l.objects {
			if o.of == of && !yield(o) {
				return
			}
		}
	}
}
