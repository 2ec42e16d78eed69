package icpc

import (
	"encoding/json"
	"hash/fnv"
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
	// runs belong to a judgement, and change with it. They are many, so they are encoded only to be sent.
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

func (l *Layer) has(of Type, id string) bool { return l.byKey[key{of, id}] != nil }
