package tps

// This file finds out which tests there are, and which subtasks hold them.

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"queenside/judge/internal/base/diagnostic"
	"queenside/judge/internal/base/printable"
	"queenside/judge/internal/format/packagefiles"
)

const (
	genFolder   = "gen"
	genDataFile = "gen/data"
	testsFolder = "tests"
	mappingFile = "tests/mapping"
	summaryFile = "tests/gen_summary"
)

// plan is a task's tests.
type plan struct {
	// from is the file that says so.
	from string
	// members has the names of each subtask's tests.
	members map[string][]string
	// commands make the inputs, by the names of the tests.
	commands map[string]command
	// isStored says that the tests lie in tests/. Only one that is missing there is made.
	isStored bool
}

// command is a line of gen/data.
type command struct {
	text  string
	place diagnostic.Place
}

func newPlan(from string) plan {
	return plan{from: from, members: map[string][]string{}, commands: map[string]command{}}
}

// contentLines yields the lines that are neither blank nor comments, with their places.
func (r *loader) contentLines(name, text string) iter.Seq2[diagnostic.Place, string] {
	return func(yield func(diagnostic.Place, string) bool) {
		at := r.Place(name)
		for line := range strings.Lines(text) {
			at.Line++
			line = strings.TrimSpace(line)
			if line != "" && !strings.HasPrefix(line, "#") && !yield(at, line) {
				return
			}
		}
	}
}

// storedPlan reads what `tps gen` has left.
func (r *loader) storedPlan() plan {
	stored := newPlan(mappingFile)
	stored.isStored = true
	mapping, _ := r.Text(mappingFile)
	for at, line := range r.contentLines(mappingFile, mapping) {
		words := strings.Fields(line)
		if len(words) != 2 {
			r.Diagnostics.Errorf(at, "a line must have the name of a subtask and that of a test")
			break
		}
		stored.members[words[0]] = append(stored.members[words[0]], words[1])
	}
	summary, _ := r.Text(summaryFile)
	for at, line := range r.contentLines(summaryFile, summary) {
		if columns := strings.SplitN(line, "\t", 3); len(columns) == 3 {
			stored.commands[columns[0]] = command{text: columns[2], place: at}
		}
	}
	return stored
}

// genDataParser goes through gen/data as tps does.
type genDataParser struct {
	plan
	// numbersOnly leaves the testset out of a test's name.
	numbersOnly bool
	testsets    map[string]map[string]bool
	subtasks    []string
	// current is the open testset. Its tests are named by prefix, and it has had count of its own.
	current map[string]bool
	prefix  string
	count   int
	// size counts each test once for each testset that it was put in.
	size int
}

// parseGenData reads the text of gen/data, which the file from holds or has printed.
func (r *loader) parseGenData(from, text string) (_ plan, ok bool) {
	parser := &genDataParser{plan: newPlan(from), numbersOnly: r.problem.OutputOnly}
	parser.testsets = map[string]map[string]bool{}
	for at, line := range r.contentLines(from, text) {
		if from != genDataFile {
			at.Line = 0 // The lines are not the file's own.
		}
		if err := parser.parseLine(at, line); err != nil {
			r.Diagnostics.Errorf(at, "%v", err)
			return plan{}, false
		}
		if !r.WithinLimit(from, parser.size, packagefiles.MaxCases, "cases") {
			return plan{}, false
		}
	}
	for _, name := range parser.subtasks {
		parser.members[name] = slices.Sorted(maps.Keys(parser.testsets[name]))
	}
	return parser.plan, true
}

func (p *genDataParser) parseLine(at diagnostic.Place, line string) error {
	words := strings.Fields(line)
	switch keyword := words[0]; {
	case keyword == "@subtask", keyword == "@testset":
		return p.open(keyword, words[1:])
	case strings.HasPrefix(keyword, "@") && keyword != "@include":
		return fmt.Errorf("%.60q is none of @subtask, @testset and @include", keyword)
	case p.current == nil:
		return fmt.Errorf("%.60q comes before any @subtask or @testset", line)
	case keyword == "@include":
		return p.include(words[1:])
	}
	p.count++
	p.size++
	name := fmt.Sprintf("%s-%02d", p.prefix, p.count)
	if p.numbersOnly {
		name = fmt.Sprintf("%02d", len(p.commands)+1)
	}
	if _, isTaken := p.commands[name]; isTaken {
		return fmt.Errorf("two tests would be named %.60q; rename a testset", name)
	}
	p.commands[name] = command{text: line, place: at}
	p.current[name] = true
	return nil
}

func (p *genDataParser) open(keyword string, names []string) error {
	if len(names) == 0 {
		return fmt.Errorf("%s needs a name", keyword)
	}
	name := names[0]
	if p.testsets[name] != nil {
		return fmt.Errorf("two testsets are named %.60q; rename one", name)
	}
	p.current = map[string]bool{}
	p.testsets[name] = p.current
	p.count = 0
	p.prefix = printable.Line(name)
	if keyword == "@subtask" {
		p.prefix = strconv.Itoa(len(p.subtasks))
		p.subtasks = append(p.subtasks, name)
	}
	return nil
}

func (p *genDataParser) include(names []string) error {
	for _, name := range names {
		included := p.testsets[name]
		if included == nil {
			return fmt.Errorf("no testset %.60q comes before its @include; %s",
				name, diagnostic.Suggest(name, slices.Sorted(maps.Keys(p.testsets))))
		}
		p.size += len(included)
		if p.size > packagefiles.MaxCases {
			break // The caller reports it.
		}
		maps.Copy(p.current, included)
	}
	return nil
}

// placeOf returns where a test is declared.
func (r *loader) placeOf(tests plan, name string) diagnostic.Place {
	return cmp.Or(tests.commands[name].place, r.Place(tests.from))
}
