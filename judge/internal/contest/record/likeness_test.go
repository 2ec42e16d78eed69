package record_test

import (
	"strings"
	"testing"

	"queenside/judge/internal/contest/record"
)

func TestNamesThatLookAlike(t *testing.T) {
	for _, pair := range []string{
		"team01 teamO1", "team01 TEAM-0l", "paul pauI", "coco сосо", "Tom Τοm", "martin rnartin",
		"jose José", "ann ａｎｎ", "ann a.n_n", "Нина нина", "Ηλίας ηλίας", "张三 张\u200b三",
	} {
		if a, b, _ := strings.Cut(pair, " "); !record.LooksLike(a)(b) || !record.LooksLike(b)(a) {
			t.Errorf("%s can be told from %s", a, b)
		}
	}
	for _, pair := range []string{"team01 team02", "team1 team11", "ann anna", "张三 张山", "иван ivan", "!! ??"} {
		if a, b, _ := strings.Cut(pair, " "); record.LooksLike(a)(b) {
			t.Errorf("%s is taken for %s", a, b)
		}
	}
}

func TestWhichNamesMayBeChosen(t *testing.T) {
	for check, names := range map[string]struct {
		test    func(string) bool
		yes, no string
	}{
		"official": {
			record.SoundsOfficial,
			"jury|Jury2|The Jury|j.u.r.y|jurу|Adm1n|admin_li|judge|JUDGE-1|r00t|我是裁判|系统",
			"|injury|badminton|Aaron Judge|square_root|张三|2027",
		},
		"plain": {
			record.IsPlainName,
			"ann|2027001|Zoë.M|nguyễn|张三_oi|さくらー|иван7|ηλίας|محمد|सीता",
			"|...|a b|аnn|ann\u200b|\u3164|ａｎｎ|ᴀnn|ɑnn|ᎪᏴ|a\u202eb|<b>|😀|=1",
		},
	} {
		for name := range strings.SplitSeq(names.yes, "|") {
			if !names.test(name) {
				t.Errorf("%q is not %s", name, check)
			}
		}
		for name := range strings.SplitSeq(names.no, "|") {
			if names.test(name) {
				t.Errorf("%q is %s", name, check)
			}
		}
	}
}
