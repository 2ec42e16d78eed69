package verify

// This file compares the files in the set with what the spec makes of them.

import (
	"slices"

	"queenside/judge/internal/base/diagnostic"
)

// findUnlisted warns of sources that nothing runs, and that can therefore rot.
func (v *verifier) findUnlisted() {
	for _, name := range v.Draft.Unlisted {
		if v.Grader.Languages.WithoutOptional().OfFile(name) == nil {
			continue
		}
		v.Warnf(diagnostic.Place{File: v.Draft.Shown(name)}, `nothing lists this program, so it is never checked; `+
			`add it under "solutions:" in %s, or remove it`, v.Problem.Spec)
	}
}

func (v *verifier) findLeftovers() {
	for _, leftover := range v.Draft.Leftovers {
		at := diagnostic.Place{File: v.Draft.Shown(leftover)}
		v.Errorf(at, "this generated file belongs to no case; run `judge generate` to remove it")
	}
}

// findOutdated reports the generated files that are missing or stale, and returns which cases lack a usable answer.
func (v *verifier) findOutdated() []bool {
	outdated := make([]bool, len(v.Problem.Cases))
	for i, c := range v.Problem.Cases {
		origin := v.Draft.Origins[i]
		change, err := v.InputChange(i)
		outdated[i] = v.IsAnswerOutdated(i, change)
		switch {
		case err != nil:
			v.Fault(err)
		case change != nil && change.Old != nil:
			v.Errorf(c.Place, "%s is stale: the case %s now has another input; run `judge generate`",
				v.Draft.Shown(change.Path), c.Name)
		case change != nil:
			v.Errorf(c.Place, "%s is missing; run `judge generate`", v.Draft.Shown(change.Path))
		case origin.SetupChange != nil && c.Answer != nil:
			v.Errorf(c.Place, "%s is stale: the case %s now has other args or data, or is of another kind; "+
				"run `judge generate`", v.Draft.Shown(origin.AnswerFile), c.Name)
		case outdated[i]:
			v.Errorf(origin.InputPlace, "%s is missing; run `judge generate`", v.Draft.Shown(origin.AnswerFile))
		}
	}
	return outdated
}

// fillAnswers takes the answers that are outdated from the reference.
func (v *verifier) fillAnswers(outdated []bool) (ok bool) {
	if !slices.Contains(outdated, true) {
		return true
	}
	outputs, ok := v.ReferenceOutputs(func(i int) bool { return outdated[i] })
	for i, output := range outputs {
		if output == nil {
			continue
		}
		answer, err := v.AsStored(output)
		if err != nil {
			v.Fault(err)
			return false
		}
		v.Problem.Cases[i].Answer = answer
	}
	return ok
}
