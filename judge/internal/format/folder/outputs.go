package folder

// This file has what Hydro, UOJ and LemonLime say of a problem whose submissions are the outputs.

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/format/packagefiles"
)

// takeOutputsOnline is for the judges that never show a case. Contestants get only the files of one folder there.
func (r *loader) takeOutputsOnline(downloads string) {
	r.problem.OutputOnly = true
	r.problem.SecretInputs = true
	if len(filesIn(r.FS, downloads)) > 0 {
		r.problem.Attachments = r.Files(downloads)
	}
}

// nameOutput reports a name that no file which is handed in could have.
func (r *loader) nameOutput(c *testCase, name string) {
	const maxBytes = 200
	isUsable := name != "" && name[0] != '.' && len(name) <= maxBytes && name == printable.Line(name)
	if !isUsable || strings.ContainsAny(name, `/\`) {
		r.Errorf(r.config, "the output for the case %.60q would have the name %.60q, which no file can be given",
			c.name, name)
	}
	c.outputName = name
}

// hydroOutputs are the keys that say what is handed in.
type hydroOutputs struct{ subType, filename string }

// hydroLoneOutput names the one file that is judged on every case. Hydro has no name for it.
const hydroLoneOutput = "answer.txt"

var (
	hydroOutputPattern = memo.Regexp(`^[\w#.-]+$`)
	notInHydroName     = memo.Regexp(`[^\w.-]`)
)

func (r *hydroLoader) nameOutputs(keys hydroOutputs) {
	for _, s := range r.subtasks {
		for i, c := range s.cases {
			id := cmp.Or(max(0, c.number), i+1)
			switch {
			case keys.subType != "multi":
				r.nameOutput(c, hydroLoneOutput)
			case hydroOutputPattern().MatchString(keys.filename):
				r.nameOutput(c, strings.Replace(keys.filename, "#", strconv.Itoa(id), 1))
			default: // The input then holds nothing but the name.
				r.nameOutput(c, notInHydroName().ReplaceAllString(startOf(r.FS, r.in(c.input)), ""))
			}
		}
	}
}

// nameOutputOf names a test's output as its answer is named, unless it shares that of another test.
func (r *uojLoader) nameOutputOf(c *testCase, number int) {
	id := r.conf.count(number, packagefiles.MaxCases, numbered("output_file_id", number)...)
	if r.conf.find(numbered("output_gen", id)...) != nil {
		r.Unsupported(r.config, "output_gen, which mixes outputs with programs,")
	}
	r.nameOutput(c, path.Base(r.fileOf(uojMainTests, "output", id)))
}

// nameOutputOf names a case's output after its input.
func (r *lemonLoader) nameOutputOf(c *testCase) {
	r.nameOutput(c, stemOf(path.Base(c.input))+"."+r.task.AnswerFileExtension)
}
