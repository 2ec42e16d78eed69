package rules_test

import (
	"maps"
	"math/rand/v2"
	"strconv"
	"testing"

	"queenside/judge/internal/contest/rules"
)

func TestAnArchiveNumbersProblemsAsTheyCome(t *testing.T) {
	numbers := rules.Numbers(nil).With([]string{"b", "2", "d"}).With([]string{"a", "d"}).With([]string{"1", "b"})
	if want := (rules.Numbers{"1": 1, "2": 2, "d": 3, "a": 4, "b": 5}); !maps.Equal(numbers, want) {
		t.Errorf("got %v, want %v", numbers, want)
	}
}

func TestANumberChangesOnlyForAnIDThatReadsAsIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(18, 1))
	for range 200 {
		var numbers rules.Numbers
		for range 8 {
			var ids []string
			for _, i := range rng.Perm(30)[:rng.IntN(12)] {
				ids = append(ids, []string{"", "p", "q"}[i%3]+strconv.Itoa(i/3+1))
			}
			next := numbers.With(ids)
			owners := map[int]string{}
			for id, number := range next {
				_, isAnID := next[strconv.Itoa(number)]
				if owners[number] != "" || isAnID && id != strconv.Itoa(number) {
					t.Fatalf("%d is ambiguous in %v", number, next)
				}
				owners[number] = id
			}
			for id, number := range numbers {
				if next[id] != number && owners[number] != strconv.Itoa(number) {
					t.Fatalf("%s has moved: %v, then %v", id, numbers, next)
				}
			}
			for _, id := range ids {
				if next[id] == 0 {
					t.Fatalf("%s has no number in %v", id, next)
				}
			}
			numbers = next
		}
	}
}
