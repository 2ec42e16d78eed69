package search

import (
	"errors"
	"fmt"

	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
)

// ErrFixedInputs means that a search makes no sense for a problem.
var ErrFixedInputs = errors.New("it is output-only, so a submission is no program to try on other inputs")

// Obstacle says why no new cases can be made for a problem, or returns nil.
func Obstacle(p *problem.Problem, options Options) error {
	if tasktype.Of(p).TakesOutputs() {
		return ErrFixedInputs
	}
	for _, c := range p.Cases {
		if c.Code != nil {
			return fmt.Errorf(`its case %s has "%s:", which a search cannot make`, c.Name, c.Code.Kind)
		}
		if c.HasArgsOrFiles() {
			return fmt.Errorf("its case %s has args or data of its own, which a search cannot make", c.Name)
		}
		if mode := p.CheckerOn(c).Mode; mode.Searches() {
			return fmt.Errorf("the checker %s needs to be told what to look for in each case, "+
				"which the reference's output does not say", mode)
		}
	}
	if p.Input == nil && options.Generator == nil {
		return ErrNoInputs
	}
	return nil
}
