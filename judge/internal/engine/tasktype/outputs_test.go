package tasktype

import (
	"strings"
	"testing"

	"queenside/judge/internal/model/problem"
)

func TestWhichOutputAFileIs(t *testing.T) {
	names := OutputNamesOf(&problem.Problem{Cases: []problem.Case{
		{Name: "sample/1"}, {Name: "secret/1"}, {Name: "secret/2"}, {Name: "later/x", Repeats: "secret/2"},
		{Name: "big"}, {Name: "Big"}, {Name: "7", OutputName: "8.out"}, {Name: "8", OutputName: "9.out"},
		{Name: "cafe\u0301"}, {Name: "th\u00e9"},
	}})
	for file, want := range map[string]string{
		"secret-1.out": "secret-1.out", "mine/secret/1.out": "secret-1.out", "OUTPUT_sample-1.TXT": "sample-1.out",
		"2.out": "secret-2.out", "output_2.txt": "secret-2.out", "big.out": "big.out", "Big.out": "Big.out",
		"8.out": "8.out", "output_8.txt": "9.out", "7.out": "8.out",
		"caf\u00e9.out": "cafe\u0301.out", "the\u0301.out": "th\u00e9.out",
		"1.out": "", "x.out": "", "2.in": "", "2.out.txt": "",
	} {
		if got := names.UsualOf(file); got != want {
			t.Errorf("%s is taken for %q, want %q", file, got, want)
		}
	}
}

func TestAdviceOffersTwoNames(t *testing.T) {
	names := OutputNamesOf(&problem.Problem{Cases: []problem.Case{{Name: "000", OutputName: "output_000.txt"}}})
	if advice := names.Advice().String(); !strings.Contains(advice, "output_000.txt or 000.out") {
		t.Errorf("the advice is %q", advice)
	}
}
