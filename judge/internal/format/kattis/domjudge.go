package kattis

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"queenside/judge/internal/blob"
	"queenside/judge/internal/printable"
	"queenside/judge/internal/problem"
	"queenside/judge/internal/unit"
)

const (
	iniFile  = "domjudge-problem.ini"
	timeFile = ".timelimit"
	// fallbackTime is DOMjudge's limit for a package that has none.
	fallbackTime = 10 * time.Second
)

var iniLine = regexp.MustCompile(`(?m)^[ \t]*([\w-]+)[ \t]*=[ \t]*(?:"(.*)"|'(.*)'|([^;\n]*))`)

func (r *reader) readDOMjudge() {
	if text, ok := r.Text(timeFile); ok {
		r.stateTime(timeFile, strings.TrimSpace(text))
	}
	text, _ := r.Text(iniFile)
	for _, line := range iniLine.FindAllStringSubmatch(text, -1) {
		key, value := line[1], strings.TrimSpace(line[2]+line[3]+line[4])
		switch {
		case value == "":
		case key == "name":
			r.problem.Title = cmp.Or(r.problem.Title, printable.Line(value))
		case key == "timelimit":
			r.stateTime(iniFile, value)
		case key == "special_run", key == "special_compare":
			// An export names the server's copy of the validator that it also holds.
			if len(r.outputValidators()) == 0 {
				r.Unsupported(iniFile, key+", which names a program on a DOMjudge server,")
			}
		case !slices.Contains([]string{"points", "color", "short-name", "probid", "externalid", "allow_submit", "allow_judge"}, key):
			r.Warnf(iniFile, "the key %.60q is not part of the format, and is ignored", key)
		}
	}
}

func (r *reader) stateTime(file, seconds string) {
	limit, err := parseQuantity(seconds, "s", problem.ParseTimeLimit)
	switch stated := r.problem.Limits.Time; {
	case err != nil:
		r.Errorf(file, "%v; write the time limit in seconds", err)
	case stated != 0 && stated != limit:
		r.Errorf(file, "the time limit is %s here, and %s in another file; keep one", unit.Time(limit), unit.Time(stated))
	default:
		r.problem.Limits.Time = limit
	}
}

var (
	annotation = regexp.MustCompile(`(?i)@EXPECTED_(RESULTS|SCORE)@:[ \t]*(.*)`)
	// annotatedVerdicts has the names with their hyphens as underscores.
	annotatedVerdicts = map[string][]string{
		"CORRECT": {"AC"}, "ACCEPTED": {"AC"}, "WRONG_ANSWER": {"WA"}, "NO_OUTPUT": {"WA"}, "OUTPUT_LIMIT": {"OLE"},
		"TIMELIMIT": {"TLE"}, "TIME_LIMIT_EXCEEDED": {"TLE"}, "RUN_ERROR": {"RE", "MLE"}, "RUN_TIME_ERROR": {"RE", "MLE"}, "COMPILER_ERROR": {"CE"},
	}
)

// readAnnotations takes what a submission's own comments expect. Its folder's verdict prevails.
func (r *reader) readAnnotations(name string, s *problem.Solution) {
	const mostScanned = 1 << 20
	var expected []string
	for _, file := range s.Program.Files {
		text, _ := blob.Head(file.Content, mostScanned) // A file that cannot be read fails its build.
		for _, match := range annotation.FindAllStringSubmatch(string(text), -1) {
			// What closes a comment is no verdict.
			for word := range strings.FieldsFuncSeq(match[2], func(c rune) bool { return strings.ContainsRune(", \t\r*/)}", c) }) {
				score, err := parseNumber(word)
				verdicts, known := annotatedVerdicts[strings.ToUpper(strings.ReplaceAll(word, "-", "_"))]
				switch {
				case err == nil:
					s.Score = score
				case known:
					expected = append(expected, verdicts...)
				default:
					r.Warnf(name, "the expected result %.60q is unknown, and is ignored", word)
				}
			}
		}
	}
	if s.Expect == nil {
		s.Expect = slices.Compact(expected)
	}
}
