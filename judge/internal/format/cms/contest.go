package cms

import (
	"io/fs"

	"queenside/judge/internal/format/packagefiles"
)

// ContestFile lists the tasks in the folders beside it.
const ContestFile = "contest.yaml"

// ContestTasks returns the folders of a contest's tasks, or nil if there is no contest of CMS's among the files.
// Nothing else in the file has a say in a verdict, so what is wrong with it is not reported.
func ContestTasks(files fs.FS) (tasks []string) {
	pkg := &packagefiles.Package{FS: files}
	text, _ := pkg.Text(ContestFile)
	root, ok := pkg.ParseYAML(ContestFile, text, &pkg.Diagnostics)
	if !ok {
		return nil
	}
	for _, entry := range root.Entries() {
		if entry.Name == "tasks" || entry.Name == "problemi" {
			tasks = append(tasks, entry.Value.Texts()...)
		}
	}
	return tasks[:min(len(tasks), packagefiles.MaxGroups)]
}
