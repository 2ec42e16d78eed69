package lang

// This file has the languages that describe inputs. No submission can be written in one, so they are in no catalog.
// A script takes no arguments, and its run follows the Kattis protocol.

import (
	"slices"
	"time"

	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/model/source"
)

var inputFormats = []*Language{
	{
		ID:         "checktestdata",
		Title:      "Checktestdata",
		Extensions: []string{".ctd"},
		// The tool exits with 0 for a valid input, 1 for another, and 2 for a faulty script.
		Tool:        "checktestdata",
		Check:       []string{"sh", "-c", `"$0" "$1" </dev/null || [ $? = 1 ]`, "{tool}", "{main}"},
		BuildTime:   30 * time.Second,
		BuildMemory: 2 * unit.GiB,
		Run:         []string{"sh", "-c", `"$0" "$1" && exit 42`, "{tool}", "{program}/{main}"},
	},
	{
		ID:         "viva",
		Title:      "VIVA",
		Extensions: []string{".viva"},
		// This is problemtools' script, which starts a JVM. It reads the input only from a file.
		Tool:        "viva.sh",
		Expose:      []string{"/etc/java*"},
		Check:       []string{"{tool}", "{main}"},
		BuildTime:   30 * time.Second,
		BuildMemory: 2 * unit.GiB,
		Run: []string{
			"sh", "-c", `cat >.input && "$0" "$1" .input >&2 && exit 42`, "{tool}", "{program}/{main}",
		},
	},
}

// DescribesInput reports whether a program is a script in Checktestdata or VIVA.
func DescribesInput(program *source.Program) bool { return inputFormatOf(program) != nil }

func inputFormatOf(program *source.Program) *Language {
	at := slices.IndexFunc(inputFormats, func(format *Language) bool { return format.IsSource(program.Name) })
	if at < 0 || program.Folder {
		return nil
	}
	return inputFormats[at]
}

// DetectValidator is Detect for an input validator, which may also be such a script.
func (c Catalog) DetectValidator(program *source.Program) (*Language, error) {
	language, err := c.Detect(program)
	if format := inputFormatOf(program); err != nil && format != nil {
		return format, nil
	}
	return language, err
}
