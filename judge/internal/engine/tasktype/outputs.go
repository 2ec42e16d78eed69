package tasktype

// This file tells which of the files that were handed in is the output for which case.

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/engine/lang"
	"queenside/judge/internal/model/message"
	"queenside/judge/internal/model/problem"
	"queenside/judge/internal/model/source"
)

// OutputName returns the usual name of a case's output. Cases that have the same one are judged on the same file.
func OutputName(c problem.Case) string { return cmp.Or(c.OutputName, flat(c.TestName())+".out") }

// otherName returns the second name that messages offer.
func otherName(c problem.Case) string {
	stem := flat(c.TestName())
	if asInCMS := "output_" + stem + ".txt"; asInCMS != OutputName(c) {
		return asInCMS
	}
	return stem + ".out"
}

// OutputNames are the names that the outputs of one problem may have.
type OutputNames struct {
	// Usual has each usual name once, in the order of the cases.
	Usual []string
	// other has the second name that goes with each of those.
	other map[string]string
	// usualOf has the usual name for each name that is taken, or "" where that could mean several.
	usualOf map[string]string
}

// OutputNamesOf returns those of a problem.
func OutputNamesOf(p *problem.Problem) OutputNames {
	n := OutputNames{other: map[string]string{}, usualOf: map[string]string{}}
	for _, c := range p.Cases {
		if usual := OutputName(c); n.other[usual] == "" {
			n.Usual = append(n.Usual, usual)
			n.other[usual] = otherName(c)
		}
	}
	// A name of a later kind never takes a file from a case that has it as one of an earlier kind.
	n.allow(p.Cases, OutputName)
	n.allow(p.Cases, func(c problem.Case) string { return folded(OutputName(c)) })
	for _, stemOf := range []func(string) string{flat, path.Base} {
		n.allow(p.Cases, func(c problem.Case) string { return folded(stemOf(c.TestName())) + ".out" })
		n.allow(p.Cases, func(c problem.Case) string {
			return "output_" + folded(stemOf(c.TestName())) + ".txt"
		})
	}
	return n
}

// folded ignores letter case, and whether an accent is stored apart from its letter, as macOS does.
func folded(name string) string { return strings.ToLower(norm.NFC.String(name)) }

func (n OutputNames) allow(cases []problem.Case, nameOf func(problem.Case) string) {
	meant := map[string]string{}
	for _, c := range cases {
		name := nameOf(c)
		usual := OutputName(c)
		if earlier, isMeant := meant[name]; isMeant && earlier != usual {
			usual = ""
		}
		meant[name] = usual
	}
	for name, usual := range meant {
		if _, isTaken := n.usualOf[name]; !isTaken {
			n.usualOf[name] = usual
		}
	}
}

// UsualOf returns the usual name of the output that a file is, or "". The file may lie in any folder.
func (n OutputNames) UsualOf(file string) string {
	for rest := file; rest != ""; _, rest, _ = strings.Cut(rest, "/") {
		name := flat(rest)
		if usual := cmp.Or(n.usualOf[name], n.usualOf[folded(name)]); usual != "" {
			return usual
		}
	}
	return ""
}

// Advice says what the problem takes, to somebody who has handed in no output.
func (n OutputNames) Advice() message.Message {
	return message.New(message.NoOutputs, n.Usual[0], n.other[n.Usual[0]])
}

// Outputs are the files of a submission, by case.
type Outputs struct {
	names OutputNames
	// files are by their usual names.
	files map[string][]source.File
	// Unused are those that are named after no case. The inputs, which often lie beside the outputs, are left out.
	Unused []source.File
}

// Sort gives each file to its case.
func (n OutputNames) Sort(files []source.File) *Outputs {
	o := &Outputs{names: n, files: map[string][]source.File{}}
	for _, file := range files {
		if usual := n.UsualOf(file.Path); usual != "" {
			o.files[usual] = append(o.files[usual], file)
		} else if path.Ext(file.Path) != inputExtension {
			o.Unused = append(o.Unused, file)
		}
	}
	return o
}

// IsEmpty reports whether no file is for any case.
func (o *Outputs) IsEmpty() bool { return len(o.files) == 0 }

// TakeLoneFile lets an only file have any name, if the cases that are judged need only one.
// A source is no output.
func (o *Outputs) TakeLoneFile(judged []problem.Case) {
	if !o.IsEmpty() || len(o.Unused) != 1 || len(judged) == 0 {
		return
	}
	usual := OutputName(judged[0])
	needsOthers := slices.ContainsFunc(judged, func(c problem.Case) bool { return OutputName(c) != usual })
	mayBeOutput := lang.BuiltIn().OfFile(o.Unused[0].Path) == nil
	if mayBeOutput && !needsOthers {
		o.files[usual] = o.Unused
		o.Unused = nil
	}
}

// Named returns the output that has a usual name, or else why there is none. Copies of one file count as one.
func (o *Outputs) Named(usual string) (source.File, message.Message) {
	files := o.files[usual]
	if len(files) == 0 {
		return source.File{}, message.New(message.OutputNotHandedIn, usual, o.names.other[usual])
	}
	for _, other := range files[1:] {
		if other.Content.Digest() != files[0].Content.Digest() {
			return source.File{}, message.New(message.OutputsDiffer, PathsOf(files[0]), PathsOf(other))
		}
	}
	return files[0], message.Message{}
}

// NoteOnUnused names the files that are not judged, if there are any.
func (o *Outputs) NoteOnUnused() message.Message {
	if len(o.Unused) == 0 {
		return message.Message{}
	}
	return message.New(message.OutputsUnused, PathsOf(o.Unused...))
}

// PathsOf names the first few.
func PathsOf(files ...source.File) string {
	const maxShown, maxBytes = 10, 100
	var paths []string
	for _, file := range files[:min(maxShown, len(files))] {
		paths = append(paths, printable.Line(printable.Clip(file.Path, maxBytes)))
	}
	if len(files) > maxShown {
		paths = append(paths, "…")
	}
	return strings.Join(paths, ", ")
}
