package tps

// This file reads what contestants may download.

import (
	"path"
	"slices"
	"strings"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/base/memo"
	"queenside/judge/internal/format/packagefiles"
	"queenside/judge/internal/model/source"
)

const publicFolder = "public"

// publicLists are the places of the list of public files, from the latest edition back.
var publicLists = []string{"public/files", templatesFolder + "/public.files"}

var (
	secretWord = memo.Regexp(`(?i)secret`)
	secretPart = memo.Regexp(`(?ms)^[ \t]*(//|#) BEGIN SECRET[ \t]*$.*?^[ \t]*(//|#) END SECRET[ \t]*$\n?`)
)

// readPublic takes only what the list names, as tps does.
func (r *loader) readPublic() {
	at := slices.IndexFunc(publicLists, r.hasScript)
	if at < 0 {
		if len(r.List(publicFolder)) > 0 {
			r.Warnf(publicFolder, "is not given to contestants, since there is no %s to list its files", publicLists[0])
		}
		return
	}
	list := publicLists[at]
	text := r.script(list)
	names := strings.NewReplacer(
		"PROBLEM_NAME_PLACE_HOLDER", r.settings.Name,
		"GRADER_NAME_PLACE_HOLDER", r.graderName(),
	)
	for place, line := range r.contentLines(list, names.Replace(text)) {
		words := strings.Fields(line)
		switch {
		case words[0] == "copy_test_inputs" && r.problem.OutputOnly: // Such a task gives out its inputs anyway.
		case len(words) != 2 || words[0] != publicFolder && words[0] != taskLayout.folder:
			r.Diagnostics.Warnf(place, "this line is ignored; write public or grader, and then the path of a file")
		case r.WithinLimit(list, len(r.problem.Attachments)+1, source.MaxFiles, "attachments"):
			r.addPublic(list, words[0], words[1])
		default:
			return
		}
	}
}

func (r *loader) addPublic(list, folder, listed string) {
	name, ok := r.LocalPath(list, listed)
	isAdded := slices.ContainsFunc(r.problem.Attachments, func(file source.File) bool { return file.Path == name })
	if !ok || isAdded {
		return
	}
	file := path.Join(folder, name)
	if r.Lacks(file) {
		r.Warnf(file, "is missing, so contestants do not get it")
		return
	}
	content := r.Data(blob.Binary, file)[0]
	if content == nil {
		return
	}
	if folder == taskLayout.folder {
		whole := blob.Cleaned([]byte(packagefiles.TextOf(content)))
		content = blob.Of(secretPart().ReplaceAll(whole, nil))
	}
	if secretWord().MatchString(packagefiles.TextOf(content)) {
		r.Warnf(file, `is not given to contestants, since it has the word "secret" in its public part`)
		return
	}
	r.problem.Attachments = append(r.problem.Attachments, source.File{Path: name, Content: content})
}
