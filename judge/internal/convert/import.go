package convert

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/format/native"
	"queenside/judge/internal/lang"
	"queenside/judge/internal/memo"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/scaffold"
	"queenside/judge/internal/score"
	"queenside/judge/internal/source"
)

// Import is the writing of a problem into a native set.
type Import struct {
	Root, ID  string
	Force     bool
	Languages lang.Catalog
}

var unfitForID = memo.Regexp(`[^\pL\pM\pN_-]+`)

// IDFor makes an id of a package's name, which may hold dots and blanks.
func IDFor(name string) string { return strings.Trim(unfitForID().ReplaceAllString(name, "-"), "-_") }

// CheckPlace refuses an id that is unsafe, or taken and not to be replaced.
func (im Import) CheckPlace() error {
	// Nothing lies beneath the null device, so this tries the id alone.
	if err := scaffold.CheckID(os.DevNull, im.ID); err != nil {
		return RefusedError{err}
	}
	present := im.present()
	if len(present) > 0 && !im.Force {
		return refusef("%s already exists; choose another --id, or replace the problem with --force", filepath.Join(im.Root, present[0]))
	} else if err := scaffold.CheckID(im.Root, im.ID); err != nil && len(present) == 0 {
		return RefusedError{err}
	}
	return nil
}

// present returns the files and folders of the problem that has the id now, its spec first.
func (im Import) present() (paths []string) {
	entries, _ := os.ReadDir(filepath.Join(im.Root, "problems")) // What is wrong with a folder shows when it is written to.
	for _, entry := range slices.Backward(entries) {
		if ownSuffix().MatchString(strings.TrimPrefix(entry.Name(), im.ID)) && strings.HasPrefix(entry.Name(), im.ID) {
			paths = append(paths, path.Join("problems", entry.Name()))
		}
	}
	return append(paths, slices.DeleteFunc(im.folders(), func(name string) bool { return !exists(filepath.Join(im.Root, name)) })...)
}

var ownSuffix = memo.Regexp(`^(\.(?i:ya?ml)|(\.[A-Za-z]{2,3}([-_][A-Za-z0-9]+)*)?\.md)$`)

func (im Import) folders() []string { return []string{"testcases/" + im.ID, "reference/" + im.ID} }

// Write imports a complete problem. It is written aside, read back and compared, and only then moved into the set.
func (im Import) Write(original *problem.Problem) (notes Notes, err error) {
	if err := im.CheckPlace(); err != nil {
		return nil, err
	}
	p, err := plain(original, im.Languages, &notes)
	if err != nil {
		return nil, err
	}
	w := &specWriter{Import: im, problem: p, notes: &notes, files: files{}, taken: names{}, placed: map[*source.Program]string{}}
	if err := w.write(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(im.Root, 0o777); err != nil {
		return nil, RefusedError{err}
	}
	stage, err := os.MkdirTemp(im.Root, ".import-")
	if err != nil {
		return nil, RefusedError{err}
	}
	var m mover
	err = m.all(stage, func() error {
		made := filepath.Join(stage, "new")
		if err := w.files.writeFolder(made); err != nil {
			return err
		}
		if err := readBack(made, im.ID, p); err != nil {
			return err
		}
		return im.install(&m, stage, Import{Root: made, ID: im.ID})
	})
	return notes, err
}

// install moves the old spec out first and the new one in last, so that no spec ever stands with the other's files.
func (im Import) install(m *mover, stage string, made Import) error {
	root, err := os.OpenRoot(im.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, folder := range []string{"problems", "testcases", "reference"} {
		if err := root.MkdirAll(folder, 0o777); err != nil {
			return refusef("%s is not a folder inside the set: %w", filepath.Join(im.Root, folder), err)
		}
	}
	if err := im.CheckPlace(); err != nil {
		return err
	}
	for _, name := range im.present() {
		if err := m.move(filepath.Join(im.Root, name), filepath.Join(stage, strings.ReplaceAll(name, "/", "-"))); err != nil {
			return err
		}
	}
	for _, name := range slices.Backward(made.present()) {
		if err := m.move(filepath.Join(made.Root, name), filepath.Join(im.Root, name)); err != nil {
			return err
		}
	}
	return nil
}

// readBack holds what was written to what was meant.
func readBack(root, id string, want *problem.Problem) error {
	set, err := native.Open(root)
	if err != nil {
		return err
	}
	got, err := set.Load(id)
	if err != nil {
		return refusef("a spec cannot hold it: %s", strings.ReplaceAll(err.Error(), root+"/", ""))
	}
	if len(got.Cases) != len(want.Cases) {
		return errors.New("the cases that were written are not those that were read")
	}
	wanted, gotten := essence(want), essence(got)
	for what, digest := range wanted {
		if gotten[what] != digest {
			return refusef("%s would not be the same in a spec", what)
		}
	}
	if rehearse(want, got, false).score || !sameWorths(want, got) {
		return refusef("its scores would not be the same in a spec")
	}
	return nil
}

// sameWorths matters where a program gives absolute points, which are measured against a case's worth.
func sameWorths(want, got *problem.Problem) bool {
	if jury := cmp.Or(want.Checker.Program, want.Interactor); jury == nil || jury.Points != problem.Absolute || !givesPoints(want) {
		return true
	}
	wanted, gotten := score.Worth(want), score.Worth(got)
	return slices.EqualFunc(want.Cases, got.Cases, func(a, b problem.Case) bool {
		return wanted(a).Sign() == 0 || wanted(a).FloatString(9) == gotten(b).FloatString(9)
	})
}

// essence is what verdicts depend on, by what people call it.
func essence(p *problem.Problem) map[string]blob.Digest {
	var cases []any
	for _, c := range p.Cases {
		cases = append(cases, c.Input, c.Answer, c.Sample, blob.DigestOf(c.Limits, c.Checker, append([]string{}, c.JuryArgs...)))
	}
	comparison := p.Checker
	comparison.Program = nil
	all := map[string]blob.Digest{
		"the cases": blob.DigestOf(cases), "the limits": blob.DigestOf(p.Limits, p.JuryLimits, p.IO), "the comparison": blob.DigestOf(comparison),
	}
	for role, jury := range map[string]*problem.JuryProgram{"the checker": p.Checker.Program, "the interactor": p.Interactor} {
		if jury == nil {
			continue
		}
		all[role] = blob.DigestOf(contentsOf(jury.Program), append([]string{}, jury.Args...), jury.Protocol)
	}
	return all
}

// contentsOf leaves out a lone file's name, which no build sees.
func contentsOf(program *source.Program) map[string]*blob.Blob {
	contents := map[string]*blob.Blob{}
	for i, file := range slices.Concat(program.Files, program.Neighbours) {
		if i == 0 && !program.Folder {
			file.Path = ""
		}
		contents[file.Path] = file.Content
	}
	return contents
}
