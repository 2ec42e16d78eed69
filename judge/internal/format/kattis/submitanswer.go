package kattis

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/problem"
)

// checkSubmitAnswer reports the types that need a program to run.
func (r *loader) checkSubmitAnswer() {
	needsProgram := r.isMultiPass || r.validatorRole == problem.RoleInteractor
	if r.problem.OutputOnly && needsProgram {
		r.Errorf(metadataFile, "the type submit-answer cannot go with interactive or multi-pass; remove one of them")
	}
}

// addCaseWithoutInput is for a submit-answer problem that has no data, as the format's own example has none.
// It asks for one answer, and an accepted submission gives that.
func (r *loader) addCaseWithoutInput(root *folder) {
	r.Warnf(metadataFile, "there is no data, so the problem has one case, with no input and the answer of an "+
		"accepted submission; to choose that answer, put an empty 1.in and 1.ans in %s", secretFolder)
	secret := &folder{path: secretFolder, settings: root.settings, items: []item{{index: 0}}}
	c := problem.Case{Name: "secret/1", Input: blob.Of(nil), Pending: true, Place: r.Place(metadataFile)}
	r.setOutputArgs(&c, root.settingsFile, root.settings.outputArgs)
	r.problem.Cases = []problem.Case{c}
	root.items = []item{{folder: secret}}
}

// isSubmittedAnswer reports whether a file among the submissions is outputs, although its name is no program's.
func (r *loader) isSubmittedAnswer(name string) bool {
	if !r.problem.OutputOnly || !strings.HasPrefix(name, "submissions/") {
		return false
	}
	isNote := strings.HasPrefix(strings.ToLower(path.Base(name)), "readme")
	return !isNote && slices.Contains([]string{".txt", ".out", ".zip"}, path.Ext(name))
}
