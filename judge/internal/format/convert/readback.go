package convert

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/engine/score"
	"queenside/judge/internal/format/native"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// readBack holds what was written to what was meant.
func readBack(root, id string, want *problem.Problem) error {
	set, err := native.Open(root)
	if err != nil {
		return err
	}
	got, err := set.Load(id)
	if err != nil {
		return refusal.Errorf("a spec cannot hold it: %s", strings.ReplaceAll(err.Error(), root+"/", ""))
	}
	if len(got.Cases) != len(want.Cases) {
		return errors.New("the cases that were written are not those that were read")
	}
	wanted, gotten := verdictInputs(want), verdictInputs(got)
	for _, what := range slices.Sorted(maps.Keys(wanted)) {
		if gotten[what] != wanted[what] {
			return refusal.Errorf("%s would not be the same in a spec", what)
		}
	}
	found := simulation{before: want, after: got}.run()
	if found[inScore] || !sameWorths(want, got) {
		return refusal.Errorf("its scores would not be the same in a spec")
	}
	return nil
}

// sameWorths matters where a program gives absolute points, which are measured against a case's worth.
func sameWorths(want, got *problem.Problem) bool {
	validators := want.OutputValidators()
	if len(validators) == 0 {
		return true
	}
	last := validators[len(validators)-1]
	if !last.Points.NeedsWorth() || !givesPoints(want) {
		return true
	}
	wanted, gotten := score.Worth(want), score.Worth(got)
	return slices.EqualFunc(want.Cases, got.Cases, func(a, b problem.Case) bool {
		return wanted(a).Sign() == 0 || wanted(a).FloatString(9) == gotten(b).FloatString(9)
	})
}

// verdictInputs is what verdicts depend on, by what people call it.
func verdictInputs(p *problem.Problem) map[string]blob.Digest {
	var cases []problem.Case
	for _, c := range p.Cases {
		cases = append(cases, problem.Case{
			Input:    c.Input,
			Code:     c.Code,
			Answer:   c.Answer,
			Sample:   c.Sample,
			Limits:   c.Limits,
			Checker:  c.Checker,
			JuryArgs: c.JuryArgs,
			Args:     append([]string{}, c.Args...),
			Files:    append([]source.File{}, c.Files...),
		})
	}
	comparison := p.Checker
	comparison.Program = nil
	all := map[string]blob.Digest{
		"the cases":         blob.DigestOf(cases),
		"the limits":        blob.DigestOf(p.Limits, p.JuryLimits, p.IO),
		"the task type":     blob.DigestOf(p.OutputOnly, p.SecretInputs, p.TwoSteps),
		"the passes":        blob.DigestOf(p.Passes),
		"the communication": blob.DigestOf(p.Communication),
		"the grader":        blob.DigestOf(p.Graders),
		"the data":          blob.DigestOf(append([]source.File{}, p.Data...)),
		"the languages":     blob.DigestOf(append([]string{}, p.Languages...)),
		"the defines":       blob.DigestOf(append([]string{}, p.Defines...)),
		"the comparison":    blob.DigestOf(comparison),
	}
	for _, v := range p.OutputValidators() {
		args := append([]string{}, v.Args...) // A digest tells nil from an empty list.
		all["the "+string(v.Role)] = blob.DigestOf(contentsOf(v.Program), args, v.Protocol)
	}
	return all
}

// contentsOf leaves out a lone file's name, which no build sees.
func contentsOf(program *source.Program) map[string]*blob.Blob {
	contents := map[string]*blob.Blob{}
	for i, file := range slices.Concat(program.Files, program.Neighbours) {
		if i == 0 && !program.Folder {
			file.Path = ""
		}
		contents[file.Path] = file.Content
	}
	return contents
}
