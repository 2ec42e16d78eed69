package convert

// This file has what is particular to a submit-answer package.

import (
	"path"
	"strings"

	"queenside/judge/internal/base/refusal"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// placedCase is a case with its name in the package.
type placedCase struct {
	problem.Case
	name string
}

func (c placedCase) fileName(extension string) string {
	return strings.ReplaceAll(c.name, "/", "-") + extension
}

// addInputs attaches the inputs, since the format shows contestants no secret case.
func (x *exporter2025) addInputs() error {
	if !x.problem.OutputOnly {
		return nil
	}
	isPlaced := map[string]bool{}
	for _, c := range x.placed {
		if isPlaced[c.Name] {
			return refusal.Errorf("the format's groups would have to repeat the case %s, "+
				"so that its output would be asked for twice", c.Name)
		}
		isPlaced[c.Name] = true
		if !x.problem.SecretInputs {
			x.files[path.Join("attachments", c.fileName(".in"))] = c.Input
		}
	}
	x.notes.addf("outputs are now named after the package's cases, such as %s; other judges may want other names",
		x.placed[0].fileName(".out"))
	return nil
}

// renamedOutputs returns a solution that is outputs as a folder, in which they have the names of the package's cases.
func (x *exporter2025) renamedOutputs(solution *source.Program) (*source.Program, error) {
	handedIn := solution
	if solution.IsZip() {
		unzipped, err := source.Unzip(solution.Files[0], source.MaxBytes)
		if err != nil {
			return nil, err
		}
		handedIn = unzipped
	}
	outputs := tasktype.OutputNamesOf(x.original).Sort(handedIn.Files)
	outputs.TakeLoneFile(x.original.Cases)
	usualNames := map[string]string{}
	for _, c := range x.original.Cases {
		usualNames[c.Name] = tasktype.OutputName(c)
	}
	renamed := &source.Program{Name: strings.TrimSuffix(solution.Name, path.Ext(solution.Name)), Folder: true}
	for _, c := range x.placed {
		if file, lack := outputs.Named(usualNames[c.Name]); lack.IsZero() {
			renamed.Files = append(renamed.Files, source.File{Path: c.fileName(".out"), Content: file.Content})
		}
	}
	return renamed, nil
}
