package kattis

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/engine/tasktype"
	"queenside/judge/internal/model/problem"
)

func (r *loader) addCases(f *folder, stems []string) {
	names := r.caseFiles(f, stems)
	contents := map[string]*blob.Blob{}
	for i, content := range r.Data(blob.Binary, names...) {
		contents[names[i]] = content
		r.checkBOM(names[i], content)
	}
	for _, stem := range stems {
		c := problem.Case{
			Name:   nameOf(stem),
			Sample: strings.HasPrefix(stem, sampleFolder+"/"),
			Input:  contents[stem+".in"],
			Answer: contents[stem+".ans"],
			Place:  r.Place(stem + ".in"),
		}
		r.readCaseExtras(&c, stem, f)
		f.items = append(f.items, item{index: len(r.problem.Cases)})
		r.problem.Cases = append(r.problem.Cases, c)
	}
}

// caseFiles returns the inputs and then the answers, and reports the answers that are missing.
func (r *loader) caseFiles(f *folder, stems []string) []string {
	needsAnswers := tasktype.Of(r.problem).NeedsAnswers()
	var inputs, answers []string
	for _, stem := range stems {
		inputs = append(inputs, stem+".in")
		switch {
		case f.listed[stem+".ans"]:
			answers = append(answers, stem+".ans")
		case !needsAnswers:
		case f.listed[stem+".out"]:
			r.Misnamed(stem+".out", path.Base(stem)+".ans")
		default:
			r.Errorf(stem+".in", "has no answer; add %s.ans", printable.Line(path.Base(stem)))
		}
	}
	return slices.Concat(inputs, answers)
}

// checkBOM warns of the first file that a Windows editor has marked. The format takes cases byte for byte.
func (r *loader) checkBOM(name string, content *blob.Blob) {
	if content == nil || r.warnedOfBOM {
		return
	}
	start, _ := blob.Head(content, 3) // It has just been read.
	if string(start) == "\uFEFF" || strings.HasPrefix(string(start), "\xff\xfe") {
		r.warnedOfBOM = true
		r.Warnf(name, "starts with a byte-order mark, which counts as part of the case; "+
			"save the cases as UTF-8 without one")
	}
}

func (r *loader) readCaseExtras(c *problem.Case, stem string, f *folder) {
	own := f.settings
	file := f.settingsFile
	if name := stem + ".yaml"; f.listed[name] && name != f.settingsFile {
		if root, ok := r.parse(name, &r.Diagnostics); ok {
			r.Fields(root, r.argumentKeys(&own), displayKeys...)
			file = name
		}
	}
	if name := stem + ".files"; f.listed[name] && len(r.List(name)) > 0 {
		c.Files = r.Files(name)
	}
	c.Args = own.args
	r.setOutputArgs(c, file, own.outputArgs)
	for i, name := range r.validatorNames {
		args := slices.Concat(own.inputArgs[""], own.inputArgs[name], own.args)
		if extension := path.Ext(name); extension != "" {
			args = slices.Concat(own.inputArgs[strings.TrimSuffix(name, extension)], args)
		}
		if len(args) == 0 || lang.DescribesInput(r.problem.Validators[i].Program) {
			continue
		}
		if c.ValidatorArgs == nil {
			c.ValidatorArgs = map[int][]string{}
		}
		c.ValidatorArgs[i] = args
	}
}
