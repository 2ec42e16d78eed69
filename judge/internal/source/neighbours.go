package source

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"queenside/judge/internal/blob"
)

// MostLevelsUp is how far above its own folder a lone file's neighbours may lie.
const MostLevelsUp = 4

var (
	cInclude     = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]`)
	pythonImport = regexp.MustCompile(`(?m)^[ \t]*(?:from|import)[ \t]+(\w+)`)
)

// AddNeighbours gives a lone file, read from name in fsys, the headers and modules that it
// asks for. Each is sought beside the file that names it, and then in the shared folders.
// This is for the jury's programs: a contestant's could ask for the answers.
func (p *Program) AddNeighbours(fsys fs.FS, name string, shared ...string) error {
	if p.Folder {
		return nil
	}
	type found struct {
		File
		at string // in fsys
	}
	queue := []found{{p.Files[0], name}}
	for i := 0; i < len(queue) && len(queue) < MostFiles; i++ {
		asker := queue[i]
		for _, wanted := range wantedBy(asker.File) {
			relative := path.Join(path.Dir(asker.Path), wanted)
			if strings.Count(relative, "../") > MostLevelsUp || slices.ContainsFunc(queue, func(f found) bool { return f.Path == relative }) {
				continue
			}
			for _, folder := range append([]string{path.Dir(asker.at)}, shared...) {
				at := path.Join(folder, wanted)
				if info, err := fs.Stat(fsys, at); err != nil || !info.Mode().IsRegular() {
					continue // It may be the system's.
				}
				content, err := blob.Text(fsys, at)
				if err != nil {
					return err
				}
				queue = append(queue, found{File{relative, content}, at})
				p.Neighbours, p.Origins = append(p.Neighbours, File{relative, content}), append(p.Origins, at)
				break
			}
		}
	}
	return nil
}

func wantedBy(file File) (paths []string) {
	const mostScanned = 1 << 20
	text, _ := blob.Head(file.Content, mostScanned) // A file that cannot be read fails its build.
	pattern, suffix := cInclude, ""
	if path.Ext(file.Path) == ".py" {
		pattern, suffix = pythonImport, ".py"
	}
	for _, match := range pattern.FindAllStringSubmatch(strings.TrimPrefix(string(text), "\uFEFF"), -1) {
		if !path.IsAbs(match[1]) {
			paths = append(paths, match[1]+suffix)
		}
	}
	return paths
}
