package verify

import (
	"slices"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/grade"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
)

func (v *verifier) findDuplicates() {
	type content struct{ input, answer blob.Digest }
	seen := map[content]problem.Case{}
	for i, c := range v.Problem.Cases {
		key := content{input: c.InputDigest()}
		if !tasktype.Of(v.Problem).NeedsAnswers() && c.Answer != nil {
			key.answer = c.Answer.Digest() // It is then a second input, for the jury's program.
		}
		if v.Problem.CheckerOn(c).Mode.Searches() && c.Answer != nil {
			key.answer = c.Answer.Digest() // Several cases may look for different things in one output.
		}
		first, isDuplicate := seen[key]
		origin := v.Draft.Origins[i]
		switch {
		case !isDuplicate:
			seen[key] = c
		case origin.Random != nil: // Drawing it has warned that there is no other.
		case c.Repeats != "": // It is one test that several groups hold.
		case first.Group != c.Group && first.Group != "" && c.Group != "":
			v.Warnf(origin.InputPlace, `the case %s is a duplicate of %s; `+
				`remove it, and let one group include another with "needs:"`, c.Name, first.Name)
		default:
			v.Warnf(origin.InputPlace, "the case %s is a duplicate of %s: they have the same input; remove one",
				c.Name, first.Name)
		}
	}
}

// validateNeededCases asks the validators about each case as a member of the groups that need it.
// It only warns, since a validator may ask more of a group's cases than its subtask does.
func (v *verifier) validateNeededCases() {
	conflicts := v.NeedsConflicts(func(g problem.Group, c problem.Case) (string, error) {
		c.Group = g.Name
		for _, validator := range v.Validators {
			complaint, err := validator.Validate(v.Ctx, c)
			if complaint != "" || err != nil {
				return complaint, err
			}
		}
		return "", nil
	})
	groupSizes := map[string]int{}
	for _, c := range v.Problem.Cases {
		groupSizes[c.Group]++
	}
	for _, conflict := range conflicts {
		// Groups that share no case, such as small and large ones, were not meant to include each other.
		if conflict.Count == groupSizes[conflict.Case.Group] {
			continue
		}
		v.Warnf(v.Draft.GroupPlaces[conflict.Group],
			`the group %s needs the case %s of the group %s, which the validator refuses for %[1]s, `+
				`so a program that solves exactly %[1]s may earn nothing for it; `+
				`take what leads to %[3]s out of its "needs", or let the validator take that case: %s`,
			conflict.Group, conflict.Case.Name, conflict.Case.Group, conflict.Reason)
	}
}

// measureCoverage says how much of the declared input space the cases reach.
func (v *verifier) measureCoverage() {
	if !v.AllInputsFit() {
		return
	}
	v.Result.Exhaustive = v.coversEveryInput()
	if !v.Result.Exhaustive {
		v.Result.Findings = append(v.Result.Findings, v.Problem.Input.Unreached(v.Reaches)...)
	}
}

func (v *verifier) coversEveryInput() bool {
	const maxRefused = 20
	present := map[blob.Digest]bool{}
	for _, c := range v.Problem.Cases {
		present[c.Input.Digest()] = true
	}
	enumeration := v.Problem.Input.Enumerate()
	absent := 0
	for text, ok := enumeration.Next(); ok; text, ok = enumeration.Next() {
		c := problem.Case{Input: blob.Of(text)}
		if present[c.Input.Digest()] {
			continue
		}
		absent++
		if absent > maxRefused || !v.isRefused(c) {
			return false
		}
	}
	return enumeration.Complete()
}

// isRefused is false if a validator only crashes, since the input may then be valid.
func (v *verifier) isRefused(c problem.Case) bool {
	return slices.ContainsFunc(v.Validators, func(validator *grade.JuryProgram) bool {
		complaint, _ := validator.Validate(v.Ctx, c)
		return complaint != ""
	})
}
