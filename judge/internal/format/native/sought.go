package native

import (
	"queenside/judge/internal/engine/compare"
	"queenside/judge/internal/model/problem"
)

// checkSought reports the written answers that no output could be judged by.
func (l *loader) checkSought(p *problem.Problem, planned []plannedCase) {
	for i, c := range p.Cases {
		mode := p.CheckerOn(c).Mode
		origin := planned[i].origin
		lacksPattern := mode == problem.Regex && (origin.Derived || c.Answer == nil && origin.AnswerFile != "")
		switch {
		case lacksPattern:
			l.diagnostics.Errorf(origin.InputPlace,
				`the checker regex needs a pattern, which no program can generate; `+
					`give the case "stdout:" or a stored answer`)
		case c.Answer != nil && !origin.Derived:
			if err := compare.CheckAnswer(mode, c.Answer); err != nil {
				l.diagnostics.Errorf(origin.AnswerPlace, "%v", err)
			}
		}
	}
}

// checkDerived reports the generated answers that no output could be judged by. A draft may have them, since
// `judge generate` can replace them.
func (l *loader) checkDerived(p *problem.Problem, planned []plannedCase) {
	for i, c := range p.Cases {
		if origin := planned[i].origin; origin.Derived && c.Answer != nil {
			if err := compare.CheckAnswer(p.CheckerOn(c).Mode, c.Answer); err != nil {
				l.diagnostics.Errorf(origin.AnswerPlace, "%v", err)
			}
		}
	}
}
