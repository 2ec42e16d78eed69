package convert

// This file carries over what is particular to a problem whose submissions are the outputs.

import (
	"path"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
)

// makeOutputsPlain names each output after its case, as a spec does.
func makeOutputsPlain(original, p *problem.Problem, notes *Notes) error {
	if !p.OutputOnly {
		return nil
	}
	if len(tasktype.OutputNamesOf(original).Usual) < len(p.Cases) {
		return refusal.Errorf("it judges one file on several cases, and a spec takes a file for each")
	}
	for i := range p.Cases {
		p.Cases[i].OutputName = ""
	}
	names := tasktype.OutputNamesOf(p)
	for i, c := range original.Cases {
		if names.UsualOf(tasktype.OutputName(c)) != tasktype.OutputName(p.Cases[i]) {
			notes.addf("outputs are now named CASE.out or output_CASE.txt, and no longer as the package asks")
		}
	}
	return nil
}

// addPublicInputs gives a handout the inputs that contestants make their outputs from.
func (x *exporter) addPublicInputs(id string) {
	for _, input := range tasktype.PublicInputs(x.original) {
		x.files[path.Join("inputs", id, input.Path)] = input.Content
	}
}
