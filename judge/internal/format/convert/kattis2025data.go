package convert

import (
	"cmp"
	"fmt"
	"math/big"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// testGroup is a folder of cases.
type testGroup struct {
	// name is that of the problem's group, if the cases are one.
	name  string
	cases []problem.Case
	// worth is that of each case, and is told to a wrapper that gives points.
	worth *big.Rat
	how   earning
	// scoring has the lines of test_group.yaml that say how it is scored.
	scoring string
}

const passFail = "pass-fail"

func scoringKeys(points *big.Rat, aggregation string) string {
	return fmt.Sprintf("max_score: %s\nscore_aggregation: %s\n", decimal(points), aggregation)
}

func (x *exporter2025) addData() error {
	if err := x.refuseUnwritableData(); err != nil {
		return err
	}
	p := x.problem
	samples := x.casesWhere(func(c problem.Case) bool { return c.Sample })
	secret := x.casesWhere(func(c problem.Case) bool { return !c.Sample })
	if len(secret) == 0 {
		secret = samples
	}
	// The format shows a sample's files.
	var hidden []problem.Case
	if tasktype.Of(p).HidesInput() && len(samples) > 0 {
		x.notes.addf("the samples are now secret cases, since their inputs are for the interactor alone; " +
			"add samples with .interaction files")
		hidden = x.casesWhere(func(c problem.Case) bool { return c.Sample && c.Group == "" })
	} else {
		if p.OutputOnly {
			samples = x.withoutScored(samples)
		}
		x.addGroup("sample", testGroup{cases: samples, worth: new(big.Rat), how: inFull})
	}

	switch {
	case !x.scoring && tasktype.Of(p).HidesInput():
		x.addGroup("secret", testGroup{cases: p.Cases})
		x.notePassFail(samples, secret)
	case !x.scoring:
		x.addGroup("secret", testGroup{cases: secret})
		x.notePassFail(samples, secret)
		x.noteOrder(slices.Concat(samples, secret))
	default:
		x.addScoredGroups(hidden, secret)
	}
	return nil
}

// withoutScored drops the samples that are among the secret cases too.
func (x *exporter2025) withoutScored(samples []problem.Case) []problem.Case {
	areAll := len(samples) == len(x.problem.Cases)
	return slices.DeleteFunc(slices.Clone(samples), func(c problem.Case) bool {
		return areAll || x.scoring && c.Group != ""
	})
}

func (x *exporter2025) refuseUnwritableData() error {
	p := x.problem
	const wholePoints = "%s is worth %s points, and the Kattis format has only whole ones"
	for _, g := range p.Groups {
		if !g.Points.IsInt() {
			return refusal.Errorf(wholePoints, "the group "+g.Name, g.Points.FloatString(2))
		}
	}
	if points := p.UngroupedPoints(); !points.IsInt() {
		return refusal.Errorf(wholePoints, "it", points.FloatString(2))
	}
	for _, c := range p.Cases {
		if name := firstIgnored(slices.Concat(p.Data, c.Files)); name != "" {
			return refusal.Errorf("the Kattis format ignores a file with a name such as %s; "+
				"use only letters from A to Z, digits, dots, - and _", name)
		}
	}
	return nil
}

// addScoredGroups takes the samples that must stay secret and are in no group, and the cases that earn the points of
// a problem without groups.
func (x *exporter2025) addScoredGroups(hidden, ungrouped []problem.Case) {
	p := x.problem
	total := score.For(p).NominalMax().Exact
	x.files.text("data/secret/test_group.yaml", scoringKeys(total, "sum"))

	groups := problem.GroupsAfterNeeds(p.Groups)
	// Each group may have a second folder, and the samples may have one.
	maxFolders := 2*len(groups) + 2
	count := 0
	nextFolder := func(name string) string {
		count++
		return "secret/" + numbered(count-1, maxFolders, name)
	}
	zero := new(big.Rat)
	if len(hidden) > 0 {
		x.addGroup(nextFolder("samples"),
			testGroup{cases: hidden, worth: zero, how: inFull, scoring: scoringKeys(zero, passFail)})
	}
	if len(groups) == 0 {
		all, _ := x.testGroupOf(problem.Group{Points: total, Scoring: problem.ScoreEach}, ungrouped)
		x.addGroup(nextFolder("all"), all)
	}

	// required has the folder that stands for a group under require_pass.
	required := map[string]string{}
	for _, g := range groups {
		own, isPassFail := x.testGroupOf(g, x.casesWhere(func(c problem.Case) bool { return c.Group == g.Name }))
		var needs []string
		for _, name := range allNeeds(groups, g) {
			needs = append(needs, required[name])
		}
		if needs != nil {
			slices.Sort(needs)
			own.scoring += "require_pass: " + list(needs, quoted) + "\n"
		}
		x.folders[g.Name] = nextFolder(g.Name)
		x.addGroup(x.folders[g.Name], own)
		required[g.Name] = x.folders[g.Name]

		// Only a group that passes or fails as one can be required, so another gets such a twin.
		if !isPassFail && len(p.GroupsNeeding(g)) > 0 {
			own.how = inFull
			own.scoring = scoringKeys(zero, passFail)
			required[g.Name] = nextFolder(g.Name + "-passed")
			x.addGroup(required[g.Name], own)
		}
	}
	if x.givesPoints {
		x.notes.addf("a case that earns part of its points is called accepted there, with those points")
	}
}

func (x *exporter2025) testGroupOf(g problem.Group, cases []problem.Case) (_ testGroup, isPassFail bool) {
	group := testGroup{name: g.Name, cases: cases, worth: g.Points, how: inPart}
	aggregation := passFail
	switch {
	case g.Scoring == problem.ScoreEach:
		aggregation = "sum"
		group.worth = new(big.Rat).Quo(g.Points, big.NewRat(int64(len(cases)), 1))
	case x.givesPoints:
		aggregation = "min"
	}
	group.scoring = scoringKeys(g.Points, aggregation)
	return group, aggregation == passFail
}

func (x *exporter2025) addGroup(folder string, g testGroup) {
	if len(g.cases) == 0 {
		return
	}
	folder = path.Join("data", folder)
	shared := x.outputValidatorArgs(problem.Case{}, g)
	text := g.scoring + listKey("output_validator_args", shared)
	if g.name != "" && x.validatesByGroup() {
		text += listKey("input_validator_args", []string{"--group", g.name})
	}
	if text != "" {
		x.files.text(folder+"/test_group.yaml", text)
	}
	for i, c := range g.cases {
		stem := path.Join(folder, numbered(i, len(g.cases), c.Name))
		x.placed = append(x.placed, placedCase{Case: c, name: strings.TrimPrefix(stem, "data/")})
		x.files[stem+".in"] = c.Input
		x.files[stem+".ans"] = cmp.Or(c.Answer, blob.Of(nil))
		x.addFiles(stem+".files", source.Overlay(x.problem.Data, c.Files))
		text := listKey("args", c.Args)
		if own := x.outputValidatorArgs(c, g); !slices.Equal(own, shared) {
			text += "output_validator_args: " + list(own, quoted) + "\n"
		}
		if text != "" {
			x.files.text(stem+".yaml", text)
		}
	}
}

// listKey is empty for an empty list.
func listKey(key string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	return key + ": " + list(items, quoted) + "\n"
}
