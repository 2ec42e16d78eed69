package native

import (
	"strings"
	"unicode"

	"queenside/judge/internal/finding"
	"queenside/judge/internal/input"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/yamlfile"
)

// newestFormat is the highest "format" that this build reads.
const newestFormat = 1

// spec is what a spec file says, before any other file has been looked at.
type spec struct {
	title          string
	limits         problem.Limits
	languageLimits map[string]problem.LanguageLimits
	io             problem.IO
	binary         bool
	checker        problem.Checker
	checkerProgram *juryKeys
	interactor     *juryKeys
	validators     []*juryKeys
	juryLimits     problem.Limits
	// input is nil if it has errors, and declaresInput is then still set.
	input         *input.Declaration
	declaresInput bool
	reference     *typedText
	solutions     []solutionKeys
	groups        []problem.Group
	entries       []entry
	// casesPlace is where the cases are listed, or else where the spec starts.
	casesPlace finding.Place
	// flawed means that there were errors, so entries may lack some that were typed.
	flawed bool
}

// typedText is a text of the spec, with its node for errors that show only later.
type typedText struct {
	text string
	node yamlfile.Node
}

func readText(n yamlfile.Node) *typedText { return &typedText{n.Text(), n} }

// readTexts reads one text or a list of them.
func readTexts(n yamlfile.Node) (texts []*typedText) {
	for _, item := range n.OneOrMore() {
		texts = append(texts, readText(item))
	}
	return texts
}

// fields holds a handler for each key that a map may have.
type fields = map[string]func(yamlfile.Node)

func parseSpec(shownAs string, content []byte, findings *finding.List) (*spec, bool) {
	before := len(*findings)
	root, ok := yamlfile.Parse(shownAs, content, findings)
	if !ok || !hasKnownFormat(root) {
		return nil, false
	}
	s := &spec{limits: problem.DefaultLimits, juryLimits: problem.DefaultJuryLimits, checker: problem.Checker{Mode: problem.Tokens}, casesPlace: root.Place()}
	var groups []group
	var checker, io *yamlfile.Node
	root.Fields("the spec", fields{
		"format": func(yamlfile.Node) {}, // already checked
		"title":  func(n yamlfile.Node) { s.title = readTitle(n) },
		"limits": s.readLimits,
		"io":     func(n yamlfile.Node) { s.io, io = readIO(n), &n },
		"binary": func(n yamlfile.Node) { s.binary = n.Bool() },
		"checker": func(n yamlfile.Node) {
			s.checker, s.checkerProgram = readChecker(n)
			checker = &n
		},
		"interactor": func(n yamlfile.Node) { s.interactor = readJury(n, "the interactor", true) },
		"validator": func(n yamlfile.Node) {
			for _, item := range n.OneOrMore() {
				s.validators = append(s.validators, readJury(item, "a validator", false))
			}
		},
		"input":     func(n yamlfile.Node) { s.input, s.declaresInput = readInput(n, findings), true },
		"solutions": func(n yamlfile.Node) { s.solutions = readSolutions(n) },
		"reference": func(n yamlfile.Node) { s.reference = readText(n) },
		"groups":    func(n yamlfile.Node) { groups = readGroups(n) },
		"cases":     func(n yamlfile.Node) { s.entries, s.casesPlace = readEntries(n, findings), n.Place() },
	})
	s.checkInteraction(checker, io)
	s.checkOwnCheckers()
	checkMembership(groups, s.entries)
	s.declareInputs(groups, findings)
	for _, g := range groups {
		s.groups = append(s.groups, g.Group)
	}
	s.flawed = len(*findings) > before
	return s, true
}

// hasKnownFormat comes first, because the keys of a newer format would all look like mistakes.
func hasKnownFormat(root yamlfile.Node) bool {
	for _, key := range root.Entries() {
		if key.Name != "format" {
			continue
		}
		switch format := key.Value.Int(); {
		case format > newestFormat:
			key.Value.Errorf("format %d is newer than this judge, which reads format %d; update the judge", format, newestFormat)
			return false
		case format < 1:
			key.Value.Errorf("there is no format %d; write %d", format, newestFormat)
		}
	}
	return true
}

func readTitle(n yamlfile.Node) string {
	title := strings.TrimSpace(n.Text())
	if strings.ContainsFunc(title, unicode.IsControl) {
		n.Errorf("the title has a line break or a control character; write it as one line")
	}
	return title
}

func readIO(n yamlfile.Node) (io problem.IO) {
	n.Fields("io", fields{
		"input":  func(n yamlfile.Node) { io.Input = readName(n, "file") },
		"output": func(n yamlfile.Node) { io.Output = readName(n, "file") },
	})
	if io.Input != "" && strings.EqualFold(io.Input, io.Output) {
		n.Errorf("the input and the output are both %q; give them different names", io.Input)
	}
	return io
}
