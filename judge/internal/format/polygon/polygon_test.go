package polygon_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/format/polygon"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/testkit"
)

// The third test has no files, so it is generated.
const descriptor = `<problem>
<names><name language="russian" value="Эхо"/><name language="english" value="Echo"/></names>
<judging><testset name="tests">
<time-limit>3000</time-limit><memory-limit>134217728</memory-limit><input-path-pattern>tests/%02d</input-path-pattern>
<tests><test sample="true" group="a" points="10"/><test group="a" points="20"/>
<test cmd="gen 7" group="b" points="70"/></tests>
<groups><group name="a" points-policy="complete-group"/>
<group name="b"><dependencies><dependency group="a"/><dependency group="empty"/></dependencies></group></groups>
</testset></judging>
<files><executables><executable><source path="gen.py" type="python.3"/></executable></executables></files>
<assets><checker name="std::ncmp.cpp"/>
<solutions><solution tag="main"><source path="main.cpp"/></solution>
<solution tag="time-limit-exceeded"><source path="slow.cpp"/></solution>
<solution tag="do-not-run"><source path="absent.cpp"/></solution></solutions>
</assets></problem>`

const (
	standardChecker = `<checker name="std::ncmp.cpp"/>`
	groupChecker    = `<checker><source path="bygroup.cpp"/></checker>`
	interactor      = `<interactor><source path="talk.cpp"/></interactor>`
)

// loadEdited reads the package after replacing pairs of an old and a new text in its descriptor.
func loadEdited(t *testing.T, pairs ...string) (*problem.Problem, error) {
	t.Helper()
	dir := testkit.Dir(t, testkit.Files{
		"problem.xml": strings.NewReplacer(pairs...).Replace(descriptor),
		"tests/01":    "1\r\n", "tests/01.a": "1\r\n", "tests/02": "2\r\n", "tests/02.a": "2\r\n",
		"gen.py": "", "main.cpp": "", "slow.cpp": "", "talk.cpp": "", "bygroup.cpp": "checker.group()",
	})
	return (&packagefiles.Package{FS: os.DirFS(dir), Path: "p"}).Load(polygon.Reader)
}

func TestADescriptorIsRead(t *testing.T) {
	p, err := loadEdited(t)
	testkit.Must(t, err)
	stored, generated := p.Cases[0], p.Cases[2]
	a, b := p.Groups[0], p.Groups[1]
	for want, got := range map[string][]any{
		"Echo 3s 128 MiB ncmp": {p.Title, p.Limits.Time, p.Limits.Memory, p.Checker.Mode},
		"true 2 false":         {stored.Sample, stored.Input.Size(), stored.Pending},
		"p/gen.py [7] true":    {generated.Generator.Program.Name, generated.Generator.Args, generated.Pending},
		"30/1 true 70/1 [a]":   {a.Points, a.Scoring == problem.ScoreAll, b.Points, b.Needs},
		"p/main.cpp 2 [AC] [TLE]": {
			p.Reference.Name, len(p.Solutions), p.Solutions[0].Expect, p.Solutions[1].Rules[0].Required,
		},
	} {
		if fmt.Sprintln(got...) != want+"\n" {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestAnInteractorNeedsNoChecker(t *testing.T) {
	p, err := loadEdited(t, standardChecker, interactor)
	testkit.Must(t, err)
	if tasktype.Of(p).RunsAlone() || len(p.OutputValidators()) != 1 {
		t.Errorf("the output validators are %v", p.OutputValidators())
	}
}

func TestOnlyACheckerThatAsksIsToldTheGroup(t *testing.T) {
	for checker, want := range map[string]string{standardChecker: "", groupChecker: "--testset tests --group b"} {
		p, err := loadEdited(t, standardChecker, checker)
		testkit.Must(t, err)
		if got := strings.Join(p.Cases[2].JuryArgs, " "); got != want {
			t.Errorf("%s is told %q", checker, got)
		}
	}
}

func TestWhatCannotBeJudgedIsNamed(t *testing.T) {
	for want, edits := range map[string][]string{
		"names no checker":              {standardChecker, ""},
		"with input or output files":    {standardChecker, interactor, "<judging>", `<judging input-file="a.in">`},
		"checker asks for the test's":   {standardChecker, groupChecker + interactor},
		"a scorer":                      {standardChecker, standardChecker + "<scorer/>"},
		"run-count":                     {"<judging>", `<judging run-count="3">`},
		"a points-policy other than":    {"complete-group", "best"},
		`has no generator for "make 7"`: {"gen 7", "make 7"},
		"there is no main solution":     {`tag="main"`, `tag="accepted"`},
		"inside the package":            {"main.cpp", "../main.cpp"},
		"is not a pattern":              {"%02d", "%s"},
	} {
		if _, err := loadEdited(t, edits...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestNeededProgramsInPython2(t *testing.T) {
	p, err := loadEdited(t, "python.3", "python.2")
	if err != nil {
		t.Fatal(err)
	}
	isPython2 := func(c problem.Case) bool { return c.Generator != nil && c.Generator.Program.Language == "python2" }
	if !slices.ContainsFunc(p.Cases, isPython2) {
		t.Error("no generator is in Python 2")
	}
}

func TestTheTagRunTwiceCountsWithoutARunCount(t *testing.T) {
	edits := []string{standardChecker, standardChecker + interactor,
		"</problem>", `<tags><tag value="run-twice"/></tags></problem>`}
	p, err := loadEdited(t, edits...)
	if err != nil || p.Passes == nil || p.Passes.Handover != problem.PolygonHandover {
		t.Fatalf("got %+v, %v", p, err)
	}
	p, err = loadEdited(t, append(edits, "<judging>", `<judging run-count="1">`)...)
	if err != nil || p.Passes != nil {
		t.Errorf("got %+v, %v", p, err)
	}
}
