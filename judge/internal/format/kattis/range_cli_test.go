package kattis_test

import (
	"fmt"
	"strings"
	"testing"

	"queenside/judge/internal/testkit"
	"queenside/judge/internal/testkit/fixture"
)

func TestALegacyValidatorMayGiveANegativeScoreWithinTheRange(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"problem.yaml":           "type: scoring\nvalidation: custom score\n",
		"output_validators/v.sh": fixture.Script(`read x; [ $x = a ] && s=-2 || s=5; echo $s >"$3"score.txt; exit 42`),
	}, "b"))
	wantsKattisScore(u, "AC", 3, "p/", "echo")
	u.Write(testkit.Files{"p/data/testdata.yaml": "range: -2 +inf\n"})
	wantsKattisScore(u, "AC", 3, "p/", "echo")
	u.Write(testkit.Files{"p/data/testdata.yaml": "range: 0 inf\n"})
	u.WantsJE("the group sample earned -2 points, and the problem allows it at least 0", "p/", "echo")
}

func TestVerifyHoldsStatedScoresToTheRange(t *testing.T) {
	testkit.Slow(t)
	u := newKattisUser(t, fixture.KattisCases(testkit.Files{
		"problem.yaml":                    "type: scoring\n",
		"data/secret/testdata.yaml":       "accept_score: 3.3333333\nrange: 10 10\n",
		"submissions/accepted/echo.sh":    fixture.Echo,
		"submissions/wrong_answer/one.sh": echoUnless("c", "echo no"),
	}, "b", "c", "d"))
	u.Judge("verify", "p/", "--strict").Wants(0)
	for ends, want := range map[string]string{"4 9": "at least 4", "-inf 2": "at most 2"} {
		u.Write(testkit.Files{"p/data/secret/testdata.yaml": "range: " + ends + "\n"})
		u.Judge("verify", "p/").Wants(1, "echo.sh, the group secret earned 3 points", want)
		wantsKattisScore(u, "AC", 4, "p/", "echo")
	}
}

func TestARangeThatCannotBeMeantIsNamed(t *testing.T) {
	for ends, want := range map[string]string{"0 1OO": `"1OO" is neither`, "9 1": "starts above its end"} {
		p, err := read(t, files{
			".timelimit": "1", "problem.yaml": "type: scoring\n", "data/testdata.yaml": "range: " + ends + "\n",
		})
		testkit.Must(t, err)
		if warnings := fmt.Sprint(p.Warnings); !strings.Contains(warnings, want) {
			t.Errorf("the range %s draws %s", ends, warnings)
		}
	}
}
