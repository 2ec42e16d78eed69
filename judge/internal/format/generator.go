package format

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"

	"github.com/kballard/go-shellquote"

	"queenside/judge/internal/format/native"
	"queenside/judge/internal/model/problem"
)

// ReadCommand reads a generator's command. Its program lies among the problem's own, or anywhere on this machine.
func ReadCommand(set Set, p *problem.Problem, command string) (*problem.JuryProgram, error) {
	words, err := shellquote.Split(command)
	if err != nil || len(words) == 0 {
		return nil, fmt.Errorf("%q is not a command such as 'gen.py {seed}'", command)
	}
	for _, c := range p.Cases {
		if c.Generator == nil {
			continue
		}
		own := c.Generator.Program
		base := path.Base(own.Name)
		matchesName := words[0] == base || words[0]+path.Ext(base) == base
		if matchesName || filepath.Clean(words[0]) == own.Name {
			generator := c.Generator
			return &problem.JuryProgram{
				Program: own, Args: words[1:], Data: generator.Data, Helper: generator.Helper,
			}, nil
		}
	}
	program, err := set.ReadSubmission(filepath.Join(set.Dir(), "reference", p.ID, words[0]), p)
	if err != nil {
		program, err = set.ReadSubmission(words[0], p)
	}
	return &problem.JuryProgram{Program: program, Args: words[1:]}, err
}

// HasGenerators reports whether some case of a problem, as its set has loaded it, comes from a generator.
func HasGenerators(set Set, p *problem.Problem) bool {
	if specs, ok := set.(*native.Set); ok {
		draft, err := specs.Draft(p.ID)
		return err == nil && slices.ContainsFunc(draft.Origins, native.Origin.IsGenerated)
	}
	return p.Listing != nil || slices.ContainsFunc(p.Cases, func(c problem.Case) bool { return c.Generator != nil })
}
