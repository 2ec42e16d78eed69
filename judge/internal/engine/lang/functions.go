package lang

// This file has the key "functions" of a definition, which says how the jury's code calls a submission's.

import (
	"slices"
	"strings"

	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/engine/compare"
	"queenside/judge/internal/model/problem"
)

// CaseFile lies in the working folder of a run, and tells the language's driver which code to run.
const CaseFile = ".case"

// FaultyCodeExit is the exit code of a driver that cannot compile a case's code.
const FaultyCodeExit = 65

// Functions is how a language runs cases that are code. docs/languages.md explains each field.
type Functions struct {
	Kinds []problem.CodeKind
	// Files are the driver's sources. The program starts in the last.
	Files []Template
	// Case is the source of one case, where cases are built into the program. If it is empty, a run reads its case.
	Case string
	// Includes says that the driver includes the submission's source, which is then not compiled by itself.
	Includes bool
	// Notation is how the driver prints the value of a call.
	Notation compare.Notation
	// Hoisted matches the lines of a case that must stand outside a function.
	Hoisted *Pattern
	// Copied matches what the driver must repeat from the submission's source.
	Copied *Pattern
	// Missing find, in their last group, a name that the submission should have defined.
	Missing Patterns
	// Errors find where a build failed: the group "line" in the file with the cases, or the group "case", a number.
	Errors Patterns
	// Malformed matches those of the errors that are in the syntax.
	Malformed *Pattern
	// Clashes find a name that both the submission and one of the driver's headers define.
	Clashes Patterns
	// Imports find the lines of a source that bring in a library's names, and Defines the names that it adds itself.
	Imports, Defines Patterns
}

// Template is a file with placeholders.
type Template struct{ Name, Text string }

func (r definitionReader) readFunctions(n yamlfile.Node) {
	var f Functions
	n.Fields("functions", keys{
		"kinds": func(n yamlfile.Node) {
			for _, item := range n.OneOrMore() {
				f.Kinds = append(f.Kinds, yamlfile.OneOf(item, problem.Call, problem.Statements))
			}
		},
		"files":     into(&f.Files, readTemplates),
		"case":      into(&f.Case, yamlfile.Node.Text),
		"includes":  into(&f.Includes, yamlfile.Node.Bool),
		"notation":  into(&f.Notation, readNotation),
		"hoisted":   into(&f.Hoisted, r.readPattern),
		"copied":    into(&f.Copied, r.readPattern),
		"missing":   into(&f.Missing, r.readPatterns),
		"errors":    into(&f.Errors, r.readPatterns),
		"malformed": into(&f.Malformed, r.readPattern),
		"clashes":   into(&f.Clashes, r.readPatterns),
		"imports":   into(&f.Imports, r.readPatterns),
		"defines":   into(&f.Defines, r.readPatterns),
	})
	if len(f.Kinds) > 0 && len(f.Files) == 0 {
		n.Errorf(`these kinds of case need a driver; add "files"`)
	}
	if f.Case != "" && slices.Contains(f.Kinds, problem.Call) {
		n.Errorf(`a driver with "case" cannot print the value of a call; remove call from "kinds"`)
	}
	r.language.Functions = f
}

func (r definitionReader) readPatterns(n yamlfile.Node) (patterns Patterns) {
	for _, item := range n.OneOrMore() {
		patterns = append(patterns, r.readPattern(item))
	}
	return patterns
}

func readTemplates(n yamlfile.Node) (files []Template) {
	for _, entry := range n.Entries() {
		if strings.HasPrefix(entry.Name, ".") || strings.Contains(entry.Name, "/") {
			entry.Key.Errorf("the name of a driver's file may not start with a dot, or have a slash")
		}
		files = append(files, Template{Name: entry.Name, Text: entry.Value.Text()})
	}
	return files
}

// Runs reports whether the language can run a kind of case.
func (f Functions) Runs(kind problem.CodeKind) bool { return slices.Contains(f.Kinds, kind) }

// BuildsCasesIn reports whether a program holds its cases. A run then picks one by its place in the list.
func (f Functions) BuildsCasesIn() bool { return f.Case != "" }
