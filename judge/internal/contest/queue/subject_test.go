package queue

import (
	"fmt"
	"testing"
)

func TestAWorkerTakesTheMostUrgentOfWhatItCanJudgeAndWants(t *testing.T) {
	r := roundRobin{signatures: []string{"c", "py"}}
	for _, job := range []Job{
		{Signatures: []string{"c"}, Priority: Rejudge},
		{Signatures: []string{"c"}, Priority: FurtherPractice},
		{Signatures: []string{"c"}, Priority: Practice},
		{Signatures: []string{"py", "c", "py"}},
		{Signatures: []string{"c", "java"}},
		{Signatures: []string{"c"}},
		{Signatures: []string{"c", "py"}},
	} {
		r.add(subjectOf(job))
	}
	r.add("c_new") // from a server of release 1
	wants := func(p Priority, _ bool) bool { return p != FurtherPractice }
	var turns []subject
	for next, ok := r.take(wants); ok; next, ok = r.take(wants) {
		turns = append(turns, next)
	}
	if got := fmt.Sprint(turns); got != "[v3-c-py_0 v3-c_0 v3-c_2 v3-c_4]" {
		t.Errorf("the turns are %s", got)
	}
}
