package convert

// This file names what the Kattis format has no place for.

import (
	"path"
	"slices"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/model/problem"
)

// refuseUnexportable is for what no version of the format has.
func (x *exporter) refuseUnexportable() error {
	p := x.problem
	if p.Communication != nil {
		return refusal.Errorf("it is a communication task, and the Kattis format has no managers")
	}
	if p.TwoSteps {
		return refusal.Errorf("it runs in two steps, which the Kattis format cannot say")
	}
	if p.IO != (problem.IO{}) {
		return refusal.Errorf("it reads or writes files, and the Kattis format has only the standard streams")
	}
	for _, c := range p.Cases {
		if c.Code != nil {
			return refusal.Errorf(`the case %s has "%s:", which the Kattis format cannot run`, c.Name, c.Code.Kind)
		}
		if mode := p.CheckerOn(c).Mode; mode == problem.Numbers || mode.Searches() {
			return refusal.Errorf("the Kattis format has nothing like the checker %s", mode)
		}
	}
	return nil
}

// lackedByLegacy returns what a problem has that only 2025-09 has a place for, or "".
func lackedByLegacy(p *problem.Problem) string {
	at := slices.IndexFunc(p.Cases, problem.Case.HasArgsOrFiles)
	switch {
	case p.Communication != nil, p.TwoSteps, p.HasCode(): // No version has these, which is said later.
	case p.Passes != nil:
		return "it has several passes, and the legacy Kattis format has no multi-pass type"
	case p.OutputOnly:
		return "it is output-only, and the legacy Kattis format has no submit-answer type"
	case at >= 0:
		return "the case " + p.Cases[at].Name + " gives a submission args or data, which the legacy format cannot"
	case len(p.Graders) > 0, len(p.Included) > 0:
		return "it has a grader, which a legacy export cannot carry"
	case len(p.Data) > 0:
		return "it gives submissions data, which the legacy Kattis format cannot"
	}
	return ""
}

// addTeachersKeys carries attachments over to a legacy package.
func (x *exporter) addTeachersKeys() error {
	p := x.problem
	switch {
	case len(p.Languages) > 0:
		return refusal.Errorf("it takes only some languages, which the legacy Kattis format cannot say; %s", try2025)
	case hasOwnPoints(p) && givesPoints(p):
		return refusal.Errorf("it has points and a checker that gives scores; put its cases into a group instead")
	case hasOwnPoints(p):
		x.notes.addf("the problem's %s points are left out, since the package is pass-fail", decimal(p.Points))
	}
	x.noteDefines()
	for _, file := range p.Attachments {
		x.files[path.Join("attachments", file.Path)] = file.Content
	}
	return nil
}

const try2025 = "try --to " + string(Kattis2025)

func (x *exporter) noteDefines() {
	for _, name := range x.problem.Defines {
		x.notes.addf("submissions are no longer built with the macro %s, which the Kattis format cannot define", name)
	}
}
