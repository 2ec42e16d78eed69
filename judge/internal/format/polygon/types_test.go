package polygon_test

import (
	"testing"

	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/testkit"
)

func TestASourcesTypeGivesItsStandard(t *testing.T) {
	for sourceType, want := range map[string]string{
		"cpp.g++11": "cpp11", "cpp.msys2-mingw64-9-g++17": "cpp17", "cpp.gcc14-64-msys2-g++23": "cpp23",
		"cpp.ms2017": "cpp", "cpp.g++": "cpp",
	} {
		p, err := loadEdited(t, `"main.cpp"`, `"main.cpp" type="`+sourceType+`"`)
		testkit.Must(t, err)
		language, err := lang.BuiltIn().Detect(p.Reference)
		testkit.Must(t, err)
		if language.ID != want {
			t.Errorf("%s gives %s, want %s", sourceType, language.ID, want)
		}
	}
}

func TestStandardsAndOptionalLanguagesLeaveTheDigestAlone(t *testing.T) {
	checker := func(sourceType string) string {
		return `<checker><source path="talk.cpp" type="` + sourceType + `"/></checker>`
	}
	const resource = `<files><resources><file path="gen.py" for-types="pas.*">` +
		`<assets><asset name="solution"/></assets></file></resources>`
	plain, err := loadEdited(t, standardChecker, checker("cpp.g++"))
	testkit.Must(t, err)
	stated, err := loadEdited(t, standardChecker, checker("cpp.g++14"), "<files>", resource)
	testkit.Must(t, err)
	if dialect := stated.Checker.Program.Program.Dialect; len(stated.Included["pascal"]) != 1 || dialect != "cpp14" {
		t.Errorf("it has %v, and a checker in %q", stated.Included, dialect)
	}
	if stated.Digest() != plain.Digest() {
		t.Error("the digest has changed")
	}
}
