package native

import (
	"slices"

	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// checkOutputOnly reports the keys that only a contestant's program could make use of.
func (s *spec) checkOutputOnly(root yamlfile.Node) {
	if !s.outputOnly {
		if s.secretInputs {
			root.Errorf(`"secret_inputs:" needs "output_only: true"; other problems never give out a hidden case`)
		}
		return
	}
	const conflict = `"%s:" cannot go with "output_only: true", since contestants hand in no program; ` +
		`remove one of the two`
	excluded := []string{"grader", "interactor", "passes", "io", "languages", "data"}
	for _, key := range root.Entries() {
		if slices.Contains(excluded, key.Name) {
			key.Key.Errorf(conflict, key.Name)
		}
	}
	for _, e := range s.entries {
		if len(e.args) > 0 {
			e.node.Errorf(conflict, "args")
		}
		if len(e.data) > 0 {
			e.node.Errorf(conflict, "data")
		}
	}
}

// makeOutputOnly also refuses a problem for which nobody could hand in all the outputs.
func (l *loader) makeOutputOnly(p *problem.Problem, declared *spec) {
	if !declared.outputOnly {
		return
	}
	p.OutputOnly = true
	p.SecretInputs = declared.secretInputs
	p.BinaryOutputs = declared.binary
	if cases := len(p.Cases); cases > source.MaxFiles {
		l.diagnostics.Errorf(declared.casesPlace, "a submission may have at most %d files, "+
			"and so an output-only problem at most that many cases; this one has %d", source.MaxFiles, cases)
	}
}
