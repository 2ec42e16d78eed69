package native

import (
	"fmt"
	"math/big"
	"strings"
	"unicode"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/unit"
	"queenside/judge/internal/base/yamlfile"
	"queenside/judge/internal/model/input"
	"queenside/judge/internal/model/problem"
)

// newestFormat is the highest "format" that this build reads.
const newestFormat = 1

// spec is what a spec file says, before any other file has been looked at.
type spec struct {
	title             string
	points            *big.Rat
	pointsNode        *yamlfile.Node
	data, attachments []*typedText
	graders           []graderKeys
	languages         []*typedText
	defines           []string
	limits            problem.Limits
	languageLimits    map[string]problem.LanguageLimits
	io                problem.IO
	binary            bool
	secretInputs      bool
	outputOnly        bool
	twoSteps          bool
	checker           problem.Checker
	checkerProgram    *juryKeys
	interactor        *juryKeys
	validators        []*juryKeys
	juryLimits        problem.Limits
	// ioNode and checkerNode are for the errors that show only once all keys are known.
	ioNode, checkerNode *yamlfile.Node
	// passes is nil unless there are several.
	passes     *problem.Passes
	passesNode *yamlfile.Node
	// input is nil if it has errors, and declaresInput is then still set.
	input         *input.Declaration
	declaresInput bool
	inputs        inputReader
	// narrowed counts the values of the declarations that "where" has made so far.
	narrowed  int
	reference *typedText
	solutions []solutionKeys
	groups    []problem.Group
	// groupPlaces has where each group is declared, by its name.
	groupPlaces map[string]diagnostic.Place
	entries     []entry
	// casesPlace is where the cases are listed, or else where the spec starts.
	casesPlace diagnostic.Place
	// hasErrors means that there were errors, so entries may lack some that were typed.
	hasErrors bool
}

// typedText is a text of the spec, with its node for errors that show only later.
type typedText struct {
	text string
	node yamlfile.Node
}

func readText(n yamlfile.Node) *typedText { return &typedText{text: n.Text(), node: n} }

// readTexts reads one text or a list of them.
func readTexts(n yamlfile.Node) (texts []*typedText) {
	for _, item := range n.OneOrMore() {
		texts = append(texts, readText(item))
	}
	return texts
}

// fields holds a handler for each key that a map may have.
type fields = map[string]func(yamlfile.Node)

const maxValidators, maxSolutions = 100, 1000

// atMost returns the items, or reports the first one too many and returns none.
func atMost(limit int, what string, items []yamlfile.Node) []yamlfile.Node {
	if len(items) > limit {
		items[limit].Errorf("there are more than %d %s; remove some", limit, what)
		return nil
	}
	return items
}

func parseSpec(shownAs string, content []byte, diagnostics *diagnostic.List) (*spec, bool) {
	before := len(*diagnostics)
	root, ok := yamlfile.Parse(shownAs, content, diagnostics)
	if !ok || !root.HasKnownFormat(newestFormat) {
		return nil, false
	}
	s := &spec{
		limits:      problem.DefaultLimits,
		juryLimits:  problem.DefaultJuryLimits,
		checker:     problem.Checker{Mode: problem.Tokens},
		inputs:      inputReader{diagnostics: diagnostics},
		groupPlaces: map[string]diagnostic.Place{},
		casesPlace:  root.Place(),
	}
	var groups []group
	root.FieldsWithHints("the spec", fields{
		"format":        func(yamlfile.Node) {}, // already checked
		"title":         func(n yamlfile.Node) { s.title = readTitle(n) },
		"points":        s.readPoints,
		"data":          func(n yamlfile.Node) { s.data = readFileList(n) },
		"attachments":   func(n yamlfile.Node) { s.attachments = readFileList(n) },
		"languages":     s.readLanguages,
		"defines":       s.readDefines,
		"grader":        s.readGraders,
		"limits":        s.readLimits,
		"io":            s.readIO,
		"binary":        func(n yamlfile.Node) { s.binary = n.Bool() },
		"checker":       s.readChecker,
		"interactor":    func(n yamlfile.Node) { s.interactor = readInteractor(n) },
		"passes":        s.readPasses,
		"two_steps":     func(n yamlfile.Node) { s.twoSteps = n.Bool() },
		"secret_inputs": func(n yamlfile.Node) { s.secretInputs = n.Bool() },
		"output_only":   func(n yamlfile.Node) { s.outputOnly = n.Bool() },
		"validator":     func(n yamlfile.Node) { s.validators = readInputValidators(n) },
		"input":         s.readInput,
		"solutions":     func(n yamlfile.Node) { s.solutions = readSolutions(n) },
		"reference":     func(n yamlfile.Node) { s.reference = readText(n) },
		"groups":        func(n yamlfile.Node) { groups = readGroups(n) },
		"cases":         func(n yamlfile.Node) { s.readCases(n, diagnostics) },
	}, specHints)
	s.checkInteractor()
	s.checkPasses()
	s.checkTwoSteps(root)
	s.checkOwnCheckers()
	s.checkFunctions(root)
	s.checkOutputOnly(root)
	s.checkData()
	s.checkArgs()
	if s.pointsNode != nil && len(groups) > 0 {
		s.pointsNode.Errorf("a problem with groups is worth the sum of their points; remove points or groups")
	}
	checkMembership(groups, s.entries)
	s.declareInputs(groups)
	for _, g := range groups {
		s.groups = append(s.groups, g.Group)
		s.groupPlaces[g.Name] = g.node.Place()
	}
	s.hasErrors = len(*diagnostics) > before
	return s, true
}

// outline returns as much of the problem as decides its task type, which is needed before any file is read.
func (s *spec) outline() *problem.Problem {
	return &problem.Problem{
		OutputOnly:    s.outputOnly,
		Passes:        s.passes,
		TwoSteps:      s.twoSteps,
		Communication: s.interactor.communication(),
		Interactor:    s.interactor.withoutFiles(),
		Checker:       problem.Checker{Program: s.checkerProgram.withoutFiles()},
	}
}

func (s *spec) readChecker(n yamlfile.Node) {
	s.checker, s.checkerProgram = readChecker(n)
	s.checkerNode = &n
}

func (s *spec) readPoints(n yamlfile.Node) {
	s.points = readDecimal(n, "the problem's points", "20 or 2.5")
	s.pointsNode = &n
}

func (s *spec) readInput(n yamlfile.Node) {
	s.input = s.inputs.read(n)
	s.declaresInput = true
}

func (s *spec) readCases(n yamlfile.Node, diagnostics *diagnostic.List) {
	s.entries = readEntries(n, diagnostics)
	s.casesPlace = n.Place()
}

func (s *spec) readIO(n yamlfile.Node) {
	n.Fields("io", fields{
		"input":  func(n yamlfile.Node) { s.io.Input = readName(n, "file") },
		"output": func(n yamlfile.Node) { s.io.Output = readName(n, "file") },
	})
	if s.io.Input != "" && strings.EqualFold(s.io.Input, s.io.Output) {
		n.Errorf("the input and the output are both %q; give them different names", s.io.Input)
	}
	s.ioNode = &n
}

func readTitle(n yamlfile.Node) string {
	title := strings.TrimSpace(n.Text())
	if strings.ContainsFunc(title, unicode.IsControl) {
		n.Errorf("the title has a line break or a control character; write it as one line")
	}
	return title
}

// readDecimal returns a number that is not negative, exactly: 0.1 is one tenth.
func readDecimal(n yamlfile.Node, what, examples string) *big.Rat {
	return yamlfile.Convert(n, func(text string) (*big.Rat, error) {
		number, err := unit.ParseDecimal(text)
		if err != nil {
			return nil, fmt.Errorf("%.60q cannot be %s; write a number from 0 up, such as %s", text, what, examples)
		}
		return number, nil
	})
}
