package convert

import (
	"math/big"
	"path"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/model/problem"
)

// addTeachersKeys carries over attachments, and names what the legacy format has no place for.
func (x *exporter) addTeachersKeys() error {
	p := x.problem
	for _, c := range p.Cases {
		if c.Code != nil {
			return refusal.Errorf(`the case %s has "%s:", which the Kattis format cannot run`, c.Name, c.Code.Kind)
		}
		if c.HasArgsOrFiles() {
			return refusal.Errorf("the case %s gives a submission args or data, which the Kattis format cannot", c.Name)
		}
		if mode := p.CheckerOn(c).Mode; mode == problem.Numbers || mode.Searches() {
			return refusal.Errorf("the Kattis format has nothing like the checker %s", mode)
		}
	}
	hasOwnPoints := p.UngroupedPoints().Cmp(big.NewRat(problem.DefaultPoints, 1)) != 0
	switch {
	case len(p.Graders) > 0:
		return refusal.Errorf("it has a grader, which the Kattis format cannot build with a submission")
	case len(p.Data) > 0:
		return refusal.Errorf("it gives submissions data, which the Kattis format cannot")
	case len(p.Languages) > 0:
		return refusal.Errorf("it takes only some languages, which the Kattis format cannot say")
	case hasOwnPoints && givesPoints(p):
		return refusal.Errorf("it has points and a checker that gives scores; put its cases into a group instead")
	case hasOwnPoints:
		x.notes.addf("the problem's %s points are left out, since the package is pass-fail", decimal(p.Points))
	}
	for _, name := range p.Defines {
		x.notes.addf("submissions are no longer built with the macro %s, which the Kattis format cannot define", name)
	}
	for _, file := range p.Attachments {
		x.files[path.Join("attachments", file.Path)] = file.Content
	}
	return nil
}
