package folder

// This file reads the tasks of LemonLime whose submissions are built together with files of the jury.

import (
	"path"

	"queenside/judge/internal/base/blob"
	"queenside/judge/internal/model/source"
)

// readLibrary reads what LemonLime calls interaction: a header and a grader.
func (r *lemonLoader) readLibrary() {
	r.include([]string{r.task.Interactor, r.task.Grader}, []string{r.task.InteractorName, "__grader.cpp"})
}

// readCommunication reads a task whose grader has any number of files.
func (r *lemonLoader) readCommunication() {
	task := r.task
	switch sources := task.SourceFilesPath; {
	case len(sources) == 0 || len(task.GraderFilesPath) != len(task.GraderFilesName):
		r.errorf("the lists of sources and of the grader's files are not complete")
	// A hand-in is found by the task's name, and nothing in it tells which other sources belong to it.
	case len(sources) > 1 || path.Base(sources[0]) != task.ID()+".cpp":
		r.unsupported("communication with several sources, or with one that is not a .cpp named after the task,")
	default:
		r.include(task.GraderFilesPath, task.GraderFilesName)
	}
}

// include has files of the data folder built with each submission, under other names.
func (r *lemonLoader) include(paths, names []string) {
	var files []source.File
	for i, stored := range paths {
		if name, ok := r.LocalPath(r.config, names[i]); ok {
			files = append(files, source.File{Path: name, Content: r.Data(blob.Text, r.in(r.file(stored)))[0]})
		}
	}
	r.problem.Languages = []string{"cpp"}
	r.problem.Included = map[string][]source.File{"cpp": files}
}
