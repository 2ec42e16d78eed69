package format_test

import (
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/format/cms"
	"queenside/judge/internal/format/folder"
	"queenside/judge/internal/format/kattis"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/format/polygon"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/result"
)

func FuzzKattis(f *testing.F) {
	const current = "problem_format_version: 2025-09\ntype: scoring\n"
	f.Add("name: {en: A}\nlimits: {time_limit: 1.5, memory: 64}\nvalidator_flags: float_tolerance 1e-6", "", "", "",
		"timelimit = 1.5")
	f.Add("type: scoring\nvalidation: custom score", "range: 0 100\ngrader_flags: avg",
		"accept_score: 30\nreject_score: -1\non_reject: continue", "", "")
	f.Add(current+"constants: {n: 40}", "max_score: 80",
		"max_score: {{n}}\nscore_aggregation: sum\nrequire_pass: sample",
		"accepted/*.{c,py}:\n  secret/a: {score: [1, 40], permitted: [AC]}", "name = 'A'")
	f.Add(current, "max_score: unbounded\nscore_aggregation: min", "score_aggregation: min",
		"accepted: {use_for_time_limit: false}", "")
	f.Fuzz(func(t *testing.T, metadata, secret, group, rules, ini string) {
		wantSound(t, kattis.Reader, with(kattisCases, files{
			"problem.yaml": metadata, "data/secret/testdata.yaml": secret, "data/secret/a/test_group.yaml": group,
			"data/secret/b/testdata.yaml":  group,
			"submissions/submissions.yaml": rules, "domjudge-problem.ini": ini, "submissions/accepted/a.c": "",
			"output_validators/v.py": "",
		}))
	})
}

var kattisCases = files{
	"data/sample/1.in": "", "data/sample/1.ans": "", "data/secret/a/1.in": "", "data/secret/a/1.ans": "",
	"data/secret/a/2.in": "", "data/secret/a/2.ans": "", "data/secret/b/1.in": "", "data/secret/b/1.ans": "",
}

// FuzzGraderFlags picks the flags by number, since a fuzzer would rarely spell several.
func FuzzGraderFlags(f *testing.F) {
	known := strings.Fields("sum avg min max worst_error first_error always_accept accept_if_any_accepted " +
		"ignore_sample other")
	spell := func(picks []byte) string {
		words := []string{"grader_flags:"}
		for _, pick := range picks {
			words = append(words, known[int(pick)%len(known)])
		}
		return strings.Join(words, " ")
	}
	f.Add([]byte{8}, []byte{5, 7}, []byte{2}, true)
	f.Add([]byte{3, 6}, []byte{1}, []byte{9}, false)
	f.Fuzz(func(t *testing.T, top, secret, group []byte, isScored bool) {
		have := with(kattisCases, files{
			"data/testdata.yaml": spell(top), "data/secret/testdata.yaml": spell(secret),
			"data/secret/a/testdata.yaml": spell(group),
		})
		if isScored {
			have["problem.yaml"] = "type: scoring"
		}
		p := wantSound(t, kattis.Reader, have)
		if p == nil {
			t.Fatal("flags alone are no reason to refuse a package")
		}
		got := score.For(p).Score(resultsOf(p, -1)).Score.Exact
		full := score.For(p).NominalMax().Exact
		if got.Cmp(full) != 0 {
			t.Errorf("passing every case earns %s of %s", got, full)
		}
	})
}

func FuzzPolygon(f *testing.F) {
	f.Add(polygonFiles["problem.xml"])
	f.Add(`<problem><judging input-file="in"><testset><time-limit>1</time-limit><memory-limit>9999999</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern>
<tests><test sample="true"/><test group="b" points="1.5"/><test cmd="a 1" group="a" points="2"/></tests>
<groups><group name="b" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
</groups></testset></judging>
<files><resources><file path="a.c" for-types="c.*"><assets><asset name="solution"/></assets></file></resources>
<executables><executable><source path="a.c"/></executable></executables></files>
<assets><checker><source path="a.c"/></checker><validator><source path="a.c"/></validator>
<solutions><solution tag="main"><source path="a.c"/>
<extra-tags><extra-tag group="a" tag="rejected"/></extra-tags></solution></solutions></assets></problem>`)
	f.Fuzz(func(t *testing.T, descriptor string) {
		wantSound(t, polygon.Reader, with(polygonFiles, files{"problem.xml": descriptor, "a.c": ""}))
	})
}

func FuzzFolder(f *testing.F) {
	f.Add(hydroFiles["config.yaml"], "g2_3.in", "G2_3.ANS")
	f.Add("1.in: {score: 40, subtaskId: 1, timeLimit: 500}\n2.out: {score: 60, subtaskId: 2}", "g.in3", "g.ou3")
	f.Add("subtasks:\n- {id: 1, score: 10, type: sum, cases: [{input: 1.in, output: 1.out, score: 3}, "+
		"{input: 2.in}]}\n"+
		"- {type: max, if: [1], time: 2s, cases: [{input: 1.in, output: /dev/null}]}", "input1.txt", "output1.txt")
	f.Add("{checker_type: testlib, checker: {file: a.c, lang: cc}, filename: g, langs: [py], time_limit_rate: {py: 2}}",
		"a.c", "std.c")
	f.Add("{type: interactive, interactor: a.c, validator: a.c, user_extra_files: [b.h], subtasks: [{id: 1, "+
		"score: 7}]}", "a.c", "b.h")
	f.Add("", "1.in.txt", "checker.cpp")
	f.Fuzz(func(t *testing.T, config, name, other string) {
		if strings.Contains(name+other, "/") || strings.Trim(name, ".") == "" || strings.Trim(other, ".") == "" {
			t.Skip("no file has such a name")
		}
		wantSound(t, folder.Reader, with(hydroFiles, files{name: "", other: "", "config.yaml": config}))
	})
}

// FuzzCMS gives the list of cases each of its three forms.
func FuzzCMS(f *testing.F) {
	f.Add("n_input: 2\nscore_type: GroupMul\nscore_type_parameters: [[9, '00'], [1, 1]]", "#ST: 10\n1\n#COPY: att/a")
	f.Add("time_limit: 1", ": GEN g gen/generator.py N\n: SUBTASK 5 a\n: CONSTRAINT $N < 9\n1\n: SUBTASK 1\n: STDEP *")
	f.Add("time_limit = 1", "N = 1\n[group.g]\ncopy = ['att/a']\n[subtask.a]\nscore = 9\ninclude = ['*']\n"+
		"testcases = ['$N $#', {args = [], repeat = 2, group_name = 'h'}]")
	f.Fuzz(func(t *testing.T, settings, list string) {
		programs := files{"gen/generator.py": "", "gen/validator.py": "", "sol/solution.c": "", "att/a": ""}
		wantSound(t, cms.Reader, with(programs, files{"task.yaml": settings, "gen/GEN": list}))
		wantSound(t, cms.Reader, with(programs, files{"task.yaml.orig": settings, "gen/cases.gen": list}))
		wantSound(t, cms.Reader, with(programs, files{"task.toml": settings, "gen/gen.toml": list}))
	})
}

func FuzzUOJ(f *testing.F) {
	const start = "use_builtin_judger on\nn_tests 2\n"
	f.Add(uojFiles["problem.conf"])
	f.Add(start + "point_score_1 7\ntime_limit_2 0.5\n# a remark\n")
	f.Add(start + "n_subtasks 2\nsubtask_end_1 1\nsubtask_type_2 min\nsubtask_dependence_2 many\n" +
		"subtask_dependence_2_1 1\n")
	f.Fuzz(func(t *testing.T, conf string) {
		wantSound(t, folder.Reader, with(uojFiles, files{"problem.conf": conf, "chk.cpp": "quitp"}))
	})
}

func FuzzLemon(f *testing.F) {
	f.Add(lemonFiles["mock.cdf"])
	f.Add(strings.NewReplacer(`"comparisonMode": 1`, `"comparisonMode": 4, "specialJudge": "spj.exe"`,
		`"echo/2.in"`, `"echo/2.in", "1_lemon_SUbtaskDEPENDENCE_fLAg"`).Replace(lemonFiles["mock.cdf"]))
	f.Fuzz(func(t *testing.T, contest string) {
		reader := packagefiles.Reader{Read: func(b *packagefiles.Package) *problem.Problem {
			tasks, err := folder.ParseLemon(b.FS, "mock.cdf")
			if err != nil {
				b.Errorf("mock.cdf", "%v", err)
				return nil
			}
			return folder.ReadLemon(b, "mock.cdf", tasks, tasks[0].ID())
		}}
		wantSound(t, reader, with(lemonFiles, files{"mock.cdf": contest, "data/spj.cpp": ""}))
	})
}

// wantSound checks that a package is either refused with findings, and then returns nil, or is a problem that can be
// judged and scored.
func wantSound(t *testing.T, reader packagefiles.Reader, have files) *problem.Problem {
	t.Helper()
	tree := fstest.MapFS{}
	for name, content := range have {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	p, err := (&packagefiles.Package{FS: tree, Path: "p"}).Load(reader)
	if err != nil {
		if !errors.As(err, new(diagnostic.List)) {
			t.Fatalf("the judge is blamed: %v", err)
		}
		return nil
	}
	hasLimits := p.Limits.Time > 0 && p.Limits.Memory > 0 && p.Limits.Output > 0
	hasJudge := p.Checker.Decides() || p.Interactor != nil
	if len(p.Cases) == 0 || !hasLimits || !hasJudge {
		t.Fatalf("it cannot be judged: %+v", p)
	}
	for _, jury := range append([]*problem.JuryProgram{p.Checker.Program, p.Interactor}, p.Validators...) {
		if jury != nil && jury.Program == nil {
			t.Fatalf("a program of the jury has no files: %+v", jury)
		}
	}
	wantSoundCases(t, p)
	// Only Kattis has points for a failure, and a stated most that the cases need not add up to.
	wantSoundScores(t, p, !packagefiles.Has(tree, "data/secret"))
	return p
}

func wantSoundScores(t *testing.T, p *problem.Problem, isBounded bool) {
	t.Helper()
	for failing := -1; failing < min(len(p.Cases), 8); failing++ {
		sheet := score.For(p).Score(resultsOf(p, failing))
		if sheet.Score.Exact == nil || failing < 0 && sheet.Verdict != result.AC {
			t.Fatalf("failing case %d gives %+v", failing, sheet)
		}
		if !isBounded {
			continue
		}
		order := sheet.Score.Exact.Cmp(score.For(p).NominalMax().Exact)
		if order > 0 || failing < 0 && order != 0 || sheet.Score.Exact.Sign() < 0 {
			t.Fatalf("failing case %d earns %s of %s", failing, sheet.Score.Exact, score.For(p).NominalMax().Exact)
		}
	}
}

func wantSoundCases(t *testing.T, p *problem.Problem) {
	t.Helper()
	isGroup := func(name string) bool {
		return slices.ContainsFunc(p.Groups, func(g problem.Group) bool { return g.Name == name })
	}
	names := map[string]bool{}
	for _, c := range p.Cases {
		hasFiles := (c.Input != nil || c.Generator != nil) && (c.Answer != nil || c.Pending || p.Interactor != nil)
		if c.Name == "" || names[c.Name] || !hasFiles || c.Group != "" && !isGroup(c.Group) {
			t.Fatalf("the case %+v is unsound", c)
		}
		names[c.Name] = true
	}
	for _, g := range p.Groups {
		if g.Points == nil || slices.ContainsFunc(g.Needs, func(need string) bool { return !isGroup(need) }) {
			t.Fatalf("the group %+v is unsound", g)
		}
	}
	if p.Tree == nil {
		return
	}
	leaves := leavesOf(p.Tree)
	if len(leaves) != len(p.Cases) || !slices.IsSorted(leaves) || len(slices.Compact(leaves)) != len(p.Cases) {
		t.Fatalf("the tree has the cases %v", leaves)
	}
}

func leavesOf(b *problem.Node) (cases []int) {
	if b.IsCase {
		return []int{b.Case}
	}
	for _, child := range b.Children {
		cases = append(cases, leavesOf(child)...)
	}
	return cases
}

// resultsOf accepts every case but one.
func resultsOf(p *problem.Problem, failing int) (cases []result.Case) {
	for i, c := range p.Cases {
		cases = append(cases, result.Case{
			Name: c.Name, Group: c.Group, Sample: c.Sample, Verdict: result.AC, Credit: new(big.Rat),
		})
		if i == failing {
			cases[i].Verdict = result.WA
		}
	}
	return cases
}
