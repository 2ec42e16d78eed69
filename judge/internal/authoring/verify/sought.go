package verify

import (
	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/engine/compare"
	"queenside/judge/internal/model/problem"
)

// probeAnswers reports the first answer under which a lenient built-in checker accepts garbage.
func (v *verifier) probeAnswers() {
	for i, c := range v.Problem.Cases {
		checker := v.Problem.CheckerOn(c)
		place := v.Draft.Origins[i].AnswerPlace
		if err := compare.CheckAnswer(checker.Mode, c.Answer); err != nil {
			v.Errorf(place, "%v", err)
			return
		}
		if checker.Mode != problem.Regex {
			continue
		}
		difference, err := compare.Outputs(checker, c.Answer, blob.Of([]byte(garbage)))
		if err == nil && difference.IsZero() {
			v.Warnf(place, "the checker regex accepts garbage on the case %s; narrow its pattern", c.Name)
			return
		}
	}
}
