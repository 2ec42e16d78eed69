package roster_test

import (
	"strings"
	"testing"

	"queenside/judge/internal/format/roster"
)

func TestAPastedListNeedsNoHeader(t *testing.T) {
	for text, want := range map[string]string{
		"007\r\n\r\n7\r\n":                  "[{007 } {7 }]",
		"a, Ann Li\nb":                      "[{a Ann Li} {b }]",
		"a\tLi, Ann\nb\tBo":                 "[{a Li, Ann} {b Bo}]",
		"a,Ann\nb,Bo\tLi":                   "[{a Ann} {b Bo Li}]",
		"a, Ann\nb\tBo\nc，张三":               "[{a Ann} {b Bo} {c 张三}]",
		"a\tAnn\nb, \"Li, Bo\"":             "[{a Ann} {b Li, Bo}]",
		"a, Ann\n\nb\tLi, Bo":               "[{a Ann} {b Li, Bo}]",
		"a;Li, Ann":                         "[{a Li, Ann}]",
		"a，张三":                              "[{a 张三}]",
		"\uFEFFname,id\nAnn,a":              "[{a Ann}]",
		"Class 1\nid,name\na,Ann":           "[{a Ann}]",
		"a,Ann\nb,Candidate\nc,Cy":          "[{a Ann} {b Candidate} {c Cy}]",
		"ann\nteam\nbo":                     "[{ann } {team } {bo }]",
		"a,Li, Ann":                         "list:1: the line has more than an id and a name",
		"a, \"Li, Ann\"":                    "[{a Li, Ann}]",
		"id,name,school\na,Ann,KTH":         "[{a Ann}]",
		"a\nb\nA":                           "list:3: the id A differs only in letter case",
		"a,\"Ann\nb,Bo\nc,Cy":               "a quote is not closed",
		"2.02E+11,Ann\n202000000002,Bo Li ": "has rounded the id",
	} {
		people, err := roster.ReadPasted(text)
		got := listOf(people)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
