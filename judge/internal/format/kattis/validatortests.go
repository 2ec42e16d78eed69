package kattis

// This file reads the cases that test the package's validators, and on which no submission runs.

import (
	"math/big"
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/problem"
)

// validatorTestFolders have the plural names of the drafts too.
var validatorTestFolders = map[string]problem.ValidatorTestKind{
	"data/invalid_input": problem.InvalidInput, "data/invalid_inputs": problem.InvalidInput,
	"data/invalid_output": problem.InvalidOutput, "data/invalid_outputs": problem.InvalidOutput,
	"data/valid_output": problem.ValidOutput, "data/valid_outputs": problem.ValidOutput,
}

// addValidatorTests reads a folder and those beneath it. Judging does without them, so their faults are warnings.
func (r *loader) addValidatorTests(parent *folder, name string, kind problem.ValidatorTestKind) {
	var f *folder
	var entries []string
	// Scoring keys mean nothing here, and must not choose how the problem is scored.
	gradingFile, subtaskFile := r.gradingFile, r.subtaskFile
	isRead := r.readOptional("is not used", func() { f, entries = r.openFolder(parent, name) })
	r.gradingFile, r.subtaskFile = gradingFile, subtaskFile
	if !isRead {
		return
	}
	for _, entry := range entries {
		entry = path.Join(name, entry)
		stem, isCase := strings.CutSuffix(entry, ".in")
		isCaseFiles := path.Ext(entry) == ".files"
		switch {
		case packagefiles.IsFolder(r.FS, entry) && !isCaseFiles:
			r.addValidatorTests(f, entry, kind)
		case isCase:
			r.addValidatorTest(f, stem, kind)
		case lacksItsInput(f, entry):
			r.Warnf(entry, "is not used, since it belongs to no file that ends in .in")
		}
	}
}

// lacksItsInput holds for a file such as 1.IN or 1.in.txt, and for an answer or an output that stands alone.
func lacksItsInput(f *folder, name string) bool {
	loose := packagefiles.LooseName(path.Base(name))
	isPartOfCase := slices.Contains([]string{".in", ".ans", ".out"}, path.Ext(loose))
	return isPartOfCase && !f.listed[strings.TrimSuffix(name, path.Ext(name))+".in"]
}

func (r *loader) addValidatorTest(f *folder, stem string, kind problem.ValidatorTestKind) {
	names := []string{stem + ".in"}
	if kind != problem.InvalidInput {
		names = append(names, stem+".ans", stem+".out")
	}
	if at := slices.IndexFunc(names, func(name string) bool { return !f.listed[name] }); at >= 0 {
		r.Warnf(stem+".in", "is not used, since there is no %s file beside it", path.Ext(names[at]))
		return
	}
	// A case that is worth nothing takes any score.
	c := problem.Case{Name: nameOf(stem), Place: r.Place(stem + ".in"), Worth: new(big.Rat)}
	test := problem.ValidatorTest{Kind: kind, Case: c}
	read := func() {
		contents := r.Data(blob.Binary, names...)
		test.Case.Input = contents[0]
		if kind != problem.InvalidInput {
			test.Case.Answer, test.Output = contents[1], contents[2]
		}
		r.readCaseExtras(&test.Case, stem, f)
	}
	if r.readOptional("is not used", read) {
		r.problem.ValidatorTests = append(r.problem.ValidatorTests, test)
	}
}
