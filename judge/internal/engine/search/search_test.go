package search

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/model/result"
	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/fixture"
	"queenside/judge/internal/testkit/gradetest"
)

const upToSix = "input: [n: 1..6]\ncases: [{name: one, stdin: 1, stdout: 2}]\n"

func newSearcher(t *testing.T, spec string, more testkit.Files, options Options) *Searcher {
	t.Helper()
	p := gradetest.Problem(t, gradetest.Set(t, spec, more))
	s, err := New(t.Context(), gradetest.Grader(t), p, options)
	testkit.Must(t, err)
	return s
}

func searchAgainst(t *testing.T, s *Searcher, scripts ...string) ([]*Counterexample, result.Search, error) {
	t.Helper()
	var submissions []*grade.Compiled
	for _, script := range scripts {
		compiled, _, err := s.grader.Compile(t.Context(), s.problem, gradetest.Submission(t, script), grade.Options{})
		testkit.Must(t, err)
		submissions = append(submissions, compiled)
	}
	return s.Search(t.Context(), submissions)
}

func TestEachSubmissionGetsItsOwnSmallestCounterexample(t *testing.T) {
	s := newSearcher(t, upToSix, nil, Options{})
	found, summary, err := searchAgainst(t, s, fixture.DoublerBut("[456]"), fixture.Doubler, fixture.DoublerBut("1"))
	testkit.Must(t, err)
	if got := s.Describe(found[0]); got.Stdin != "4\n" || got.Expected != "8\n" || got.Verdict != result.WA {
		t.Errorf("wrong from 4 on: %+v", got)
	}
	if got := s.Describe(found[1]); got != nil {
		t.Errorf("the right submission: %+v", got)
	}
	if got := s.Describe(found[2]); got.Origin != "the case one" {
		t.Errorf("wrong on the stored case: %+v", got)
	}
	if !summary.Exhaustive || !summary.Conclusive || summary.Tried != 6 {
		t.Errorf("the summary is %+v, want all 6 inputs tried", summary)
	}
}

func TestAnInputThatAValidatorRefusesIsNoCounterexample(t *testing.T) {
	validator := testkit.Files{"reference/p/odd.sh": fixture.Script("read n; [ $((n % 2)) = 1 ]")}
	s := newSearcher(t, upToSix+"validator: odd.sh", validator, Options{SkipStored: true})
	found, summary, err := searchAgainst(t, s, fixture.DoublerBut("[246]"))
	if err != nil || found[0] != nil || summary.Tried != 2 || !summary.Exhaustive {
		t.Errorf("got %v, %+v and %v; want only 3 and 5 tried", found, summary, err)
	}
}

func TestAFailingReferenceIsTheProblemsFault(t *testing.T) {
	crashes := testkit.Files{"reference/p/solution.sh": fixture.Script(`read n; [ "$n" -lt 3 ] && echo $((2 * n))`)}
	found, summary, err := searchAgainst(t, newSearcher(t, upToSix, crashes, Options{}), fixture.Doubler)
	fault, isFault := errors.AsType[*ReferenceFault](err)
	if !isFault || found[0] != nil || summary.Conclusive {
		t.Fatalf("got %v, %+v and %v", found, summary, err)
	}
	if got := shownText(fault.Input); got != "3\n" {
		t.Errorf("the reference's input is shrunk to %q, want 3", got)
	}
}

func TestAJuryProgramThatNeedsAnAnswerIsNotBlamedOnTheReference(t *testing.T) {
	const passes = "\npasses: 2\nchecker: {program: check.sh, protocol: kattis}"
	checker := testkit.Files{"reference/p/check.sh": fixture.Script(`cmp -s - "$2" && exit 42; exit 43`)}
	s := newSearcher(t, upToSix+passes, checker, Options{SkipStored: true})
	_, _, err := searchAgainst(t, s, fixture.Doubler)
	if err == nil || !strings.Contains(err.Error(), "has no answer file") {
		t.Errorf("got %v, want the missing answer named", err)
	}
}

func TestOnlyTheSeedDecidesTheInputsAndNoneComesTwice(t *testing.T) {
	s := newSearcher(t, fixture.ListSample+"\ninput:\n- n: 1..9\n- a: {count: n, each: 0..1e9}", nil, Options{})
	inputsOf := func(seed uint64) (texts []string) {
		s.options.Seed = seed
		inputs := s.newSequence()
		for len(texts) < 100 {
			cases, err := inputs.take(t.Context(), 16)
			testkit.Must(t, err)
			for _, c := range cases {
				texts = append(texts, shownText(c.Input))
			}
		}
		return texts
	}
	first := inputsOf(1)
	if !slices.Equal(first, inputsOf(1)) || slices.Equal(first, inputsOf(2)) {
		t.Error("the inputs do not follow from the seed")
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(first))); len(distinct) != len(first) {
		t.Errorf("only %d of %d inputs differ", len(distinct), len(first))
	}
}

func TestTheSeedGoesToItsPlaceOrElseLast(t *testing.T) {
	for args, want := range map[string]string{"": "7", "-n 5": "-n 5 7", "--seed={seed} 5": "--seed=7 5"} {
		if got := strings.Join(withSeed(strings.Fields(args), "7"), " "); got != want {
			t.Errorf("%q becomes %q, want %q", args, got, want)
		}
	}
}
